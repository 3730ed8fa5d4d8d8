"""Acting out what is done to the cards between tries."""

import math
from dataclasses import dataclass

from pelman.simulator import script
from pelman.simulator.deals import face_of
from pelman.simulator.hands import Hand
from pelman.simulator.motion import Pose, Track
from pelman.simulator.stage import Card, Prop, Showing, Stage, point
from pelman.simulator.tries import Planted
from pelman.simulator.truth import TrueHandling
from referee.observations import Gone, Moved

MISSED_AFTER = 10.0  # seconds off the table
HEARD_AFTER = 2.5  # the players put nothing right before they have heard of it


@dataclass
class Hiding:
    cards: list[int]
    start: float
    end: float = math.inf


@dataclass(frozen=True)
class _Covering:
    prop: Prop | None  # or else the hand itself
    hand: Hand
    away: Pose
    hiding: Hiding


class Handler:
    def __init__(self, stage: Stage, planted: list[Planted]) -> None:
        self.astray: list[tuple[Card, Planted]] = []
        self.handlings: list[TrueHandling] = []
        self.hidings: list[Hiding] = []
        self.mishaps: list[tuple[float, script.Mishap]] = []
        self._stage = stage
        self._planted = planted
        self._exchanges: list[tuple[list[Card], Planted]] = []  # with the cards whose faces would tell
        self._coverings: list[_Covering] = []
        self._missed_at = 0.0

    def act(self, action: script.Handling, player: int, t: float) -> float:
        stage = self._stage
        hand, spare = stage.hands[player]
        match action:
            case script.PutRight():
                return self._put_right(hand, t)
            case script.Move():
                return self._move(hand, stage.card(action.card), t)
            case script.Nudge():
                return self._nudge(hand, stage.card(action.card), action.lifted, t)
            case script.Peek():
                return self._peek(hand, action, t)
            case script.Exchange():
                return self._exchange([hand, spare], action, t)
            case script.Scramble():
                return self._scramble(hand, [stage.card(name) for name in action.cards.split()], t)
            case script.Drop():
                return self._drop(hand, stage.card(action.card), t)
            case script.PickUp():
                return self._pick_up(hand, stage.hole(action.into), t)
            case script.Cover():
                # The waiting player's spare hand, so that play can go on.
                return self._cover(stage.hands[player - 1][1], action, t)
            case script.Uncover():
                return self._uncover(t)

    def note(self, showing: Showing) -> None:
        """An exchange becomes a fault when a face gives it away."""
        for telling, planted in list(self._exchanges):
            if showing.card in telling:
                planted.by = showing.t + 0.3
                self._planted.append(planted)
                self._exchanges.remove((telling, planted))

    def _slide(self, hand: Hand, card: Card, to: Pose, t: float) -> float:
        stage = self._stage
        stage.rest_hands(hand)
        return stage.withdraw(hand, card, stage.slide(hand, card, t + stage.seconds(0.3), to))

    def _put_right(self, hand: Hand, t: float) -> float:
        stage = self._stage
        card, planted = self.astray.pop() if self.astray else (None, None)
        if not (card and card.home and planted):
            raise ValueError("PutRight needs a card that lies misplaced or moved.")
        stage.rest_hands()
        t += max(0.0, planted.by + HEARD_AFTER - t)
        t = self._slide(hand, card, stage.spots.honest_return(card.home, 0.06, stage.occupied(card)), t)
        card.home, planted.put_right = None, True
        return t

    def _move(self, hand: Hand, card: Card, start: float) -> float:
        stage = self._stage
        place = card.home = card.place
        t = self._slide(hand, card, stage.spots.free_near(place, stage.occupied(card)), start)
        self._planted.append(Planted("moved", t, t + 0.6, [place], put_right=False))
        self.astray.append((card, self._planted[-1]))
        self.handlings.append(TrueHandling("moved", (card.name,), start, t))
        stage.rest_hands()
        return t + 1.0

    def _nudge(self, hand: Hand, card: Card, lifted: bool, t: float) -> float:
        stage = self._stage
        if not lifted:
            return self._slide(hand, card, stage.honest_return(card, 0.08), t)
        start = stage.reach(hand, card, t)
        t = stage.carry(hand, card, start, 0.4, card.place._replace(z=0.35, flip=0.25))
        t = self._slide(hand, card, stage.honest_return(card, 0.08), t)
        self.handlings.append(TrueHandling("lifted", (card.name,), start, card.track.end))
        self.hidings.append(Hiding([card.number], start, t))
        return t

    def _peek(self, hand: Hand, action: script.Peek, t: float) -> float:
        stage = self._stage
        card = stage.card(action.card)
        place = card.place
        side = math.copysign(1, math.cos(place.angle - hand.bearing(place)))
        tilted = place._replace(flip=side * math.radians(action.degrees))
        edge = place.shifted(place.angle, side * 0.4)._replace(z=abs(math.sin(tilted.flip)) * 0.8)
        stage.rest_hands(hand)
        start = stage.reach(hand, card, t + 0.3)
        hand.track.move(start, 0.3, hand.holding(edge))
        t = card.track.move(start, 0.3, tilted) + action.seconds
        down = stage.carry(hand, card, t, 0.3, place)
        t = stage.withdraw(hand, card, down)
        self.handlings.append(TrueHandling("peeked", (card.name,), start, down))
        self.hidings.append(Hiding([card.number], start, t))
        return t

    def _exchange(self, hands: list[Hand], action: script.Exchange, t: float) -> float:
        stage = self._stage
        cards = [stage.card(name) for name in action.cards.split()]
        if len(set(cards)) != 2 or len(cards) != 2:
            raise ValueError(f"Exchange needs two cards, not {action.cards}.")
        first, second = cards
        places = [first.place, second.place]
        stage.rest_hands(*hands)
        began = t + 1.0
        start = max(stage.reach(hand, card, began) for hand, card in zip(hands, cards, strict=True))
        seconds = stage.travel(*places) + stage.seconds(0.7)
        for hand, card, to in zip(hands, cards, reversed(places), strict=True):
            stage.pass_by(hand, card, start, seconds, to)
        landed = start + seconds
        t = max(stage.go(hand, landed, hand.rest) for hand in hands)
        first.home, second.home = second.home, first.home
        self.handlings.append(TrueHandling("exchanged", (first.name, second.name), start, landed))
        planted = Planted("swapped", start, t, places)
        if action.view == "followed":
            stage.observations += [Moved(landed, card.number, point(card.place)) for card in cards]
            self._planted.append(planted)
            return t + 1.0
        first.pass_for(second, landed)
        self._exchanges.append((self._telling(first, second) + self._telling(second, first), planted))
        if action.view == "unseen":
            self.mishaps.append((began, script.Outage("covered", t - began)))
        else:
            self.hidings.append(Hiding([first.number, second.number], start, landed + 0.2))
        return t + 1.0

    def _telling(self, card: Card, other: Card) -> list[Card]:
        """The card, if its place showed another face before, or if its own was seen only elsewhere."""
        copies = [face_of(name) for name in self._stage.cards].count(face_of(card.name))
        differs = face_of(card.name) != face_of(other.name)
        return [card] if differs and (other.shown or (card.shown and copies == 1)) else []

    def _scramble(self, hand: Hand, cards: list[Card], t: float) -> float:
        stage = self._stage
        places = [card.place for card in cards]
        t = stage.reach(hand, cards[0], t)
        for card in cards:
            card.home = card.home or card.place
            spun = card.place._replace(angle=card.place.angle + stage.rng.uniform(-0.7, 0.7))
            card.place = stage.spots.free_near(spun, stage.occupied(card) + places)
            card.track.move(t, 0.6, card.place)
            stage.observations.append(Moved(t + 0.6, card.number, point(card.place)))
        hand.track.move(t, 0.6, hand.holding(cards[-1].place))
        end = stage.go(hand, t, hand.rest)
        self._planted.append(Planted("disrupted", t, end, places))
        self.handlings.append(TrueHandling("moved", tuple(card.name for card in cards), t, t + 0.6))
        return end + 2.0

    def _drop(self, hand: Hand, card: Card, t: float) -> float:
        stage, place = self._stage, card.place
        stage.rest_hands(hand)
        card.place, card.home = hand.shoulder._replace(angle=place.angle + 0.8), None
        t = stage.carry(hand, card, stage.reach(hand, card, t), stage.seconds(0.7), card.place)
        stage.on_the_floor.append(card)
        stage.observations.append(Gone(t, card.number))
        self._missed_at = t + MISSED_AFTER
        self._planted.append(Planted("missing", t, self._missed_at, [place]))
        return stage.go(hand, t, hand.rest)

    def _pick_up(self, hand: Hand, hole: Pose, t: float) -> float:
        stage = self._stage
        if not stage.on_the_floor:
            raise ValueError("PickUp needs a Drop before it.")
        card = stage.on_the_floor.pop()
        stage.rest_hands()
        t = stage.go(hand, max(t, self._missed_at + HEARD_AFTER), hand.holding(hand.lap))
        card.track.move(t, 0, hand.lap)
        return stage.withdraw(hand, card, stage.put_down(hand, card, t, hole))

    def _cover(self, hand: Hand, action: script.Cover, t: float) -> float:
        card = self._stage.card(action.card)
        away = hand.shoulder._replace(angle=hand.bearing(card.place), z=1.5 if action.by == "head" else 0.12)
        prop = None if action.by == "hand" else Prop(action.by, Track(away))
        if prop:
            self._stage.props.append(prop)
        else:
            self._stage.busy.append(hand)
        t = self._bring(prop, hand, away._replace(x=card.place.x, y=card.place.y), t)
        self.hidings.append(Hiding([card.number], prop.track.end if prop else t))
        self._coverings.append(_Covering(prop, hand, away, self.hidings[-1]))
        return t

    def _uncover(self, t: float) -> float:
        if not self._coverings:
            raise ValueError("Uncover needs a Cover before it.")
        last = self._coverings.pop()
        if not last.prop:
            self._stage.busy.remove(last.hand)
        last.hiding.end = self._bring(last.prop, last.hand, last.away if last.prop else last.hand.rest, t)
        return last.hiding.end

    def _bring(self, prop: Prop | None, hand: Hand, to: Pose, t: float) -> float:
        stage = self._stage
        if prop is None:
            return stage.go(hand, t, to if to is hand.rest else to.shifted(to.angle + math.pi, 1.2))
        if prop.kind != "mug":
            return prop.track.move(t, 1.4, to)
        t = stage.go(hand, t, hand.holding(prop.track.last.shifted(to.angle, 0.6)))
        hand.track.move(t, 0.9, hand.holding(to.shifted(to.angle, 0.6)))
        return stage.go(hand, prop.track.move(t, 0.9, to), hand.rest)
