"""Acts a script out on the stage, and notes what a perfect referee would make of it."""

import math
from dataclasses import dataclass

from pelman.simulator import script
from pelman.simulator.dealing import deal_out, study
from pelman.simulator.game import Game
from pelman.simulator.hands import Hand
from pelman.simulator.motion import Pose, Track
from pelman.simulator.stage import Card, Prop, Showing, Stage, point
from pelman.simulator.tally import Tally
from pelman.simulator.tries import Planted, PlayedTry, act_try
from referee.observations import Dealt, Moved, Place

# Seconds of quiet table before the first card and after the last.
LEAD_IN = 2.0
LEAD_OUT = 3.0
# No try begins this near the buzzer, nor this soon after it, so that each plainly belongs to one turn.
BUZZER_BERTH = 2.0


@dataclass(frozen=True)
class Turn:
    player: str
    matched: bool
    showings: list[Showing]
    looked_at: float  # a moment when its last face shows


class Director:
    def __init__(self, game: Game) -> None:
        self.stage = Stage(game)
        self.tally = Tally(game.rules)
        self.turns: list[Turn] = []
        self.planted: list[Planted] = []
        self.mishaps: list[tuple[float, script.Mishap]] = []
        self.cues: list[tuple[float, script.Action]] = []
        self._game = game
        self._buzzer: float | None = None
        self._last: PlayedTry | None = None
        self._astray: list[tuple[Card, Planted]] = []
        self._swaps: list[tuple[list[Card], Planted]] = []
        self._covering: list[tuple[Prop | None, Hand, Pose]] = []

        actions = list(game.script)
        self.dealt_at = 0.0
        if actions and isinstance(opening := actions[0], script.DealOut):
            self.dealt_at = deal_out(self.stage, opening)
            del actions[0]
        self._announce_deal(self.dealt_at, face_up=bool(game.rules.study))
        self.now = self.dealt_at
        if game.rules.study:
            self.now = study(self.stage, self.dealt_at + game.rules.study)
            self._announce_deal(self.now, face_up=False)
        self.now += LEAD_IN
        for action in actions:
            self.cues.append((self.now, action))
            self._act(action)
        if self._swaps:
            raise ValueError("Nobody can know of a swap unless the script turns one of its cards again.")
        self._rest_hands()
        self.seconds = self.now + LEAD_OUT

    @property
    def _hand(self) -> Hand:
        return self.stage.hands[self.tally.seat][0]

    def _announce_deal(self, t: float, face_up: bool) -> None:
        places = tuple(
            Place(card.number, point(card.place), spot.name, card.reading if face_up else None)
            for spot, card in zip(self._game.deal.spots, self.stage.cards.values(), strict=True)
        )
        if places:
            self.stage.observations.append(Dealt(t, places))

    def _act(self, action: script.Action) -> None:
        match action:
            case script.Try():
                self._try(action)
            case script.PutRight():
                self._put_right()
            case script.Move():
                self._move(self.stage.card(action.card))
            case script.Nudge():
                self._nudge(self.stage.card(action.card), action.lifted)
            case script.Scramble():
                self._scramble([self.stage.card(name) for name in action.cards.split()])
            case script.Sweep():
                self._sweep()
            case script.Wait():
                self._rest_hands()
                self.now += action.seconds
            case script.Cover():
                self._cover(action)
            case script.Uncover():
                self._uncover()
            case script.DealOut():
                raise ValueError("DealOut must be the script's first action.")
            case _:
                self._befall(self.now + action.after, action)

    def _befall(self, t: float, mishap: script.Mishap) -> None:
        self.mishaps.append((t, mishap))
        if self._buzzer and isinstance(mishap, script.Outage) and mishap.loses_the_view and t < self._buzzer:
            self._buzzer += mishap.seconds

    def _rest_hands(self, but: Hand | None = None) -> None:
        busy = [but, *(hand for prop, hand, _ in self._covering if prop is None)]
        for hands in self.stage.hands:
            for hand in hands:
                if hand not in busy and hand.track.last != hand.rest:
                    self.stage.go(hand, hand.track.end, hand.rest)

    def _mind_the_clock(self, cards: int) -> None:
        if self._buzzer and self.now + cards * 2.0 / self._game.pace + BUZZER_BERTH > self._buzzer:
            self._rest_hands()
            self.now = max(self.now + 1, self._buzzer) + BUZZER_BERTH
            self._buzzer, self._last = None, None
            self.tally.pass_turn()

    def _try(self, action: script.Try) -> None:
        self._mind_the_clock(len(action.cards.split()))
        hands = self.stage.hands[(self.tally.seat + action.out_of_turn) % len(self.stage.hands)]
        self._rest_hands(but=None if action.cut else hands[0])
        start = self.now + self.stage.seconds(0.3) + action.cut
        if action.early and self._last:
            start = self._last.showings[-1].t
        played = act_try(self.stage, action, hands, start, self._last.end if self._last else 0.0)
        if action.cut:
            self._rest_hands()
            gap = script.Outage("dropped", hands[0].track.end - start)
            self._befall(start, gap)
        self.now = hands[0].track.end + 1 if action.cut else played.end
        self._last = played
        if self._game.rules.clock and self._buzzer is None and not self.tally.single_card:
            self._buzzer = played.showings[0].t + self._game.rules.clock
        self.turns.append(Turn(self.tally.player, played.taken, played.showings, played.looked_at))
        self.tally.record(played.taken)
        self._note_faults(action, played)

    def _note_faults(self, action: script.Try, played: PlayedTry) -> None:
        for showing in played.showings:
            for cards, swap in list(self._swaps):
                if showing.card in cards:
                    swap.by = showing.t + self.stage.seconds(0.25)
                    self._swaps.remove((cards, swap))
        if played.planted:
            self.planted.append(played.planted)
            if isinstance(action.fault, script.Swap):
                self._swaps.append(([showing.card for showing in played.showings[:2]], played.planted))
            if isinstance(action.fault, script.Misplace):
                self._astray.append((self.stage.card(action.fault.card), played.planted))

    def _slide(self, card: Card, to: Pose) -> float:
        self._rest_hands(but=self._hand)
        landed = self.stage.slide(self._hand, card, self.now + self.stage.seconds(0.3), to)
        self.now = self.stage.withdraw(self._hand, card, landed)
        return self.now

    def _put_right(self) -> None:
        card, planted = self._astray.pop() if self._astray else (None, None)
        if not (card and card.home and planted):
            raise ValueError("PutRight needs a card that lies misplaced or moved.")
        # The players first need to hear of it.
        self._act(script.Wait(max(0.0, planted.by + 2.5 - self.now)))
        self._slide(card, self.stage.spots.honest_return(card.home, 0.06, self.stage.occupied(card)))
        card.home = None
        planted.put_right = True

    def _move(self, card: Card) -> None:
        place = card.home = card.place
        t = self._slide(card, self.stage.spots.free_near(place, self.stage.occupied(card)))
        self.planted.append(Planted("moved", t, t + 0.6, [place], put_right=False))
        self._astray.append((card, self.planted[-1]))
        self._act(script.Wait(1.0))

    def _nudge(self, card: Card, lifted: bool) -> None:
        if lifted:
            t = self.stage.reach(self._hand, card, self.now)
            self.now = self.stage.carry(self._hand, card, t, 0.4, card.place._replace(z=0.35, flip=0.25))
        self._slide(card, self.stage.honest_return(card, 0.08))

    def _scramble(self, cards: list[Card]) -> None:
        stage, hand = self.stage, self._hand
        places = [card.place for card in cards]
        t = stage.reach(hand, cards[0], self.now)
        for card in cards:
            card.home = card.home or card.place
            spun = card.place._replace(angle=card.place.angle + stage.rng.uniform(-0.7, 0.7))
            card.place = stage.spots.free_near(spun, stage.occupied(card) + places)
            card.track.move(t, 0.6, card.place)
            stage.observations.append(Moved(t + 0.6, card.number, point(card.place)))
        hand.track.move(t, 0.6, hand.holding(cards[-1].place))
        self.now = stage.go(hand, t, hand.rest)
        self.planted.append(Planted("disrupted", t, self.now, places))
        self.now += 2.0

    def _sweep(self) -> None:
        self._mind_the_clock(0)
        cards = self.stage.in_play()
        self._rest_hands(but=self._hand)
        t = self.stage.gather(self._hand, cards, self.now + self.stage.seconds(0.5))
        self.now = self.stage.pile_up(self._hand, cards, t)
        showings = [Showing(card, card.place, t) for card in cards]
        self.turns.append(Turn(self.tally.player, True, showings, self.now))
        self.tally.record(True)

    def _cover(self, action: script.Cover) -> None:
        # The waiting player's spare hand, so that play can go on.
        hand = self.stage.hands[self.tally.seat - 1][1]
        over = self.stage.card(action.card).place
        bearing = hand.bearing(over)
        away = hand.shoulder._replace(angle=bearing, z=1.5 if action.by == "head" else 0.12)
        prop = None if action.by == "hand" else Prop(action.by, Track(away))
        self._covering.append((prop, hand, away))
        if prop:
            self.stage.props.append(prop)
        self._bring(prop, hand, away._replace(x=over.x, y=over.y))

    def _uncover(self) -> None:
        if not self._covering:
            raise ValueError("Uncover needs a Cover before it.")
        prop, hand, away = self._covering.pop()
        self._bring(prop, hand, away if prop else hand.rest)

    def _bring(self, prop: Prop | None, hand: Hand, to: Pose) -> None:
        t = self.now
        if prop is None:
            t = self.stage.go(hand, t, to if to is hand.rest else to.shifted(to.angle + math.pi, 1.2))
        elif prop.kind == "mug":
            t = self.stage.go(hand, t, hand.holding(prop.track.last.shifted(to.angle, 0.6)))
            hand.track.move(t, 0.9, hand.holding(to.shifted(to.angle, 0.6)))
            t = self.stage.go(hand, prop.track.move(t, 0.9, to), hand.rest)
        else:
            t = prop.track.move(t, 1.4, to)
        self.now = t
