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
from pelman.simulator.truth import Slip
from referee.observations import Dealt, Gone, Moved, Place

# Seconds of quiet table before the first card and after the last.
LEAD_IN = 2.0
LEAD_OUT = 3.0
# No try begins this near the buzzer, nor this soon after it, so that each plainly belongs to one turn.
BUZZER_BERTH = 2.0
MISSED_AFTER = 10.0  # seconds off the table


@dataclass(frozen=True)
class Turn:
    player: str
    matched: bool
    showings: list[Showing]
    looked_at: float  # a moment when its last face shows
    slip: Slip | None = None
    helper: str | None = None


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
        self._missed_at = 0.0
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
            case script.Drop():
                self._drop(self.stage.card(action.card))
            case script.PickUp():
                self._pick_up(self.stage.hole(action.into))
            case script.ChangeSeat():
                self._change_seat(action)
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
        tally = self.tally
        self._mind_the_clock(len(action.cards.split()))
        slip = self._hand_over(action)
        player = tally.seat
        usual, other = self.stage.hands[tally.seat_of(action.helper or tally.player)]
        hands = (other, usual) if action.other_hand else (usual, other)
        played = self._cut_out(action, hands) if action.cut else self._film(action, hands)
        if self._game.rules.clock and self._buzzer is None and not tally.single_card:
            self._buzzer = played.showings[0].t + self._game.rules.clock
        turn = Turn(tally.player, played.taken, played.showings, played.looked_at, slip, action.helper)
        self.turns.append(turn)
        tally.record(played.taken)
        if played.kept:
            tally.carry_on_from(player)
            looked_at = played.kept[-1].t + action.look
            self.turns.append(Turn(turn.player, True, played.kept, looked_at, "third_card", action.helper))
            tally.record(True)
        self._note_faults(action, played)

    def _hand_over(self, action: script.Try) -> Slip | None:
        tally = self.tally
        due = tally.next_seat if action.out_of_turn else tally.seat
        slip = tally.carry_on_from(tally.seat_of(action.by) if action.by else due)
        if slip:
            self._buzzer = None  # a turn is timed from its player's first card
        return slip

    def _film(self, action: script.Try, hands: tuple[Hand, Hand]) -> PlayedTry:
        self._rest_hands(but=hands[0])
        start = self.now + self.stage.seconds(0.3)
        if action.early and self._last:
            start = (self._last.kept or self._last.showings)[-1].t
        others_done = self._last.end if self._last else 0.0
        self._last = act_try(self.stage, action, self.tally.seat, hands, start, others_done)
        self.now = self._last.end
        return self._last

    def _cut_out(self, action: script.Try, hands: tuple[Hand, Hand]) -> PlayedTry:
        """The gap holds the whole of this try, and nothing of its neighbours."""
        self._rest_hands()
        start = self.now + self.stage.seconds(0.3) + 1
        played = act_try(self.stage, action, self.tally.seat, hands, start, 0.0)
        self._rest_hands()
        self._befall(start, script.Outage("dropped", hands[0].track.end - start))
        self.now, self._last = hands[0].track.end + 1, None
        return played

    def _note_faults(self, action: script.Try, played: PlayedTry) -> None:
        for showing in played.showings + played.kept:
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

    def _drop(self, card: Card) -> None:
        stage, hand, place = self.stage, self._hand, card.place
        self._rest_hands(but=hand)
        card.place, card.home = hand.shoulder._replace(angle=place.angle + 0.8), None
        t = stage.carry(hand, card, stage.reach(hand, card, self.now), stage.seconds(0.7), card.place)
        stage.on_the_floor.append(card)
        stage.observations.append(Gone(t, card.number))
        self._missed_at = t + MISSED_AFTER
        self.planted.append(Planted("missing", t, self._missed_at, [place]))
        self.now = stage.go(hand, t, hand.rest)

    def _pick_up(self, hole: Pose) -> None:
        stage, hand = self.stage, self._hand
        if not stage.on_the_floor:
            raise ValueError("PickUp needs a Drop before it.")
        card = stage.on_the_floor.pop()
        self._act(script.Wait(max(0.0, self._missed_at + 2.5 - self.now)))
        t = stage.go(hand, self.now, hand.holding(hand.lap))
        card.track.move(t, 0, hand.lap)
        self.now = stage.withdraw(hand, card, stage.put_down(hand, card, t, hole))

    def _change_seat(self, action: script.ChangeSeat) -> None:
        seats, player = self.stage.seats, self.tally.seat_of(action.player)
        if isinstance(action.to, str):
            other = self.tally.seat_of(action.to)
            moves = {player: seats[other].degrees, other: seats[player].degrees}
        else:
            moves = {player: action.to}
        self._rest_hands()
        self.now, self._last = self.stage.reseat(moves, self.now, action.with_pile), None

    def _sweep(self) -> None:
        self._mind_the_clock(0)
        cards = self.stage.in_play()
        self._rest_hands(but=self._hand)
        t = self.stage.gather(self._hand, cards, self.now + self.stage.seconds(0.5))
        self.now = self.stage.pile_up(self._hand, cards, t, self.tally.seat)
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
