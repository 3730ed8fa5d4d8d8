"""The table, with the gestures of which all play is made. It keeps a record of each."""

import math
import random
from dataclasses import dataclass, field, replace

from pelman.simulator.deals import face_of
from pelman.simulator.game import Game, Seat
from pelman.simulator.hands import Hand, seat_hands, seats_of
from pelman.simulator.lens import Lens, aim
from pelman.simulator.motion import Pose, Track
from pelman.simulator.spots import Spots, honest_stray
from referee.observations import Carried, Gone, Moved, Observation, Point, PutDown, Reached, Reading, TurnedUp

# Seconds at an ordinary pace.
FLIP = 0.42
WITHDRAW = 0.25
WALK = 3.0
HELD_UP = 0.4
CARRY_HEIGHT = 0.3
CLUTTER_SIZE = 2.1
SHARED_SIDE_DEGREES = 58


@dataclass(eq=False)
class Card:
    name: str
    number: int  # as a camera would count: two cards swapped unseen exchange numbers
    track: Track
    place: Pose  # where it last lay face down
    home: Pose | None = None  # where it belongs, while it lies misplaced
    won_at: float = math.inf
    shown: bool = False
    numbered: list[tuple[float, int]] = field(default_factory=list)  # each earlier number, and until when

    def number_at(self, t: float) -> int:
        return next((number for until, number in self.numbered if t < until), self.number)

    def pass_for(self, other: "Card", t: float) -> None:
        for card in (self, other):
            card.numbered.append((t, card.number))
        self.number, other.number = other.number, self.number

    @property
    def in_play(self) -> bool:
        return self.won_at == math.inf

    @property
    def reading(self) -> Reading:
        return Reading(((face_of(self.name), 1.0),))


@dataclass(frozen=True)
class Showing:
    card: Card
    place: Pose
    t: float  # when the face has landed


@dataclass(eq=False)
class Prop:
    kind: str
    track: Track


def point(pose: Pose) -> Point:
    return Point(pose.x, pose.y)


class Stage:
    """Each gesture starts at `t`, or once its hand and its card are free, and returns when it ends."""

    def __init__(self, game: Game, room: "Stage | None" = None) -> None:
        """`room` lends its view and its clutter, which then stay the same from game to game."""
        self.game = game
        self.room = room or self
        self.rng = random.Random(game.seed)
        self.lens: Lens = room.lens if room else aim(game.camera, game.deal)
        self.spots = Spots(game.deal, self.lens, self.rng)
        self.cards = {
            spot.card: Card(spot.card, number, Track(spot.pose), spot.pose)
            for number, spot in enumerate(game.deal.spots)
        }
        self.seats = seats_of(game)
        self.hands = [seat_hands(*seated, game.deal, self.lens) for seated in enumerate(self.seats)]
        self.arms = [hand for hands in self.hands for hand in hands]  # at every seat that was ever taken
        self.busy: list[Hand] = []  # resting on the cards
        self.observations: list[Observation] = []
        self.won: list[list[Card]] = [[] for _ in self.seats]
        self.on_the_floor: list[Card] = []
        lent: list[Prop] = list(room.props) if room else []
        for prop in lent:
            self.spots.reserve(prop.track.last)
        self._piles_by_seat = [self._beside(seat) for seat in self.seats]
        self._piles_in_holes: dict[int, Pose] = {}
        self._holes: list[Pose] = []
        self.props: list[Prop] = lent or [
            Prop(kind, Track(self.spots.outside(way, CLUTTER_SIZE)._replace(angle=self.rng.uniform(-1, 1))))
            for kind, way in zip(game.table.clutter, (0.42, -2.65, 1.9), strict=False)
        ]

    def card(self, name: str) -> Card:
        if name not in self.cards:
            raise ValueError(f"The script names {name}, which was not dealt.")
        if not self.cards[name].in_play:
            raise ValueError(f"The script names {name}, which has been won.")
        if self.cards[name] in self.on_the_floor:
            raise ValueError(f"The script names {name}, which is on the floor.")
        return self.cards[name]

    def hole(self, name: str) -> Pose:
        """The place that a won card left."""
        if name not in self.cards:
            raise ValueError(f"The script names {name}, which was not dealt.")
        if self.cards[name].in_play:
            raise ValueError(f"{name} still lies in its place.")
        return self.cards[name].place

    def in_play(self) -> list[Card]:
        return [card for card in self.cards.values() if card.in_play]

    def occupied(self, *but: Card) -> list[Pose]:
        others = [card for card in self.in_play() if card not in but]
        homes = [card.home for card in others if card.home]
        # A card put under a resting hand could not be seen to be misplaced.
        hands = [
            hand.rest.shifted(hand.bearing(hand.rest), by) for hand, _ in self.hands for by in (0.5, 1.5)
        ]
        return [card.place for card in others] + homes + hands + list(self._piles_in_holes.values())

    def seconds(self, ordinary: float) -> float:
        return ordinary / self.game.pace * self.rng.uniform(0.9, 1.1)

    def travel(self, a: Pose, b: Pose) -> float:
        return self.seconds(0.25 + 0.055 * a.distance(b))

    def go(self, hand: Hand, t: float, pose: Pose) -> float:
        return hand.track.move(t, self.travel(hand.track.last, pose), pose)

    def rest_hands(self, *but: Hand) -> None:
        for hands in self.hands:
            for hand in hands:
                if hand not in (*but, *self.busy) and hand.track.last != hand.rest:
                    self.go(hand, hand.track.end, hand.rest)

    def reach(self, hand: Hand, card: Card, t: float) -> float:
        return self.go(hand, max(t, card.track.end), hand.holding(card.track.last))

    def carry(self, hand: Hand, card: Card, t: float, seconds: float, to: Pose) -> float:
        hand.track.move(t, seconds, hand.holding(to))
        return card.track.move(t, seconds, to)

    def withdraw(self, hand: Hand, card: Card, t: float) -> float:
        return hand.track.move(t, self.seconds(WITHDRAW), hand.clear_of(card.track.last))

    def turn_up(
        self, hand: Hand, card: Card, t: float, to: Pose | None = None, held_up: bool = False
    ) -> Showing:
        t = self.reach(hand, card, t)
        if to is None:
            to = card.place.shifted(self.rng.uniform(0, math.tau), self.rng.uniform(0.02, 0.14))
            to = to._replace(angle=to.angle + self.rng.gauss(0, 0.05), flip=math.pi)
        if held_up:
            aloft = to.shifted(hand.bearing(to), 0.3)._replace(
                z=1.1, flip=to.flip - math.copysign(0.3, to.flip)
            )
            t = self.carry(hand, card, t, self.seconds(FLIP), aloft)
            t = hand.track.move(t, 0.1, hand.clear_of(aloft, 0.5)._replace(z=aloft.z, grip=1.0)) + HELD_UP
        t = self.carry(hand, card, t, self.seconds(FLIP), to)
        self.observations.append(TurnedUp(t, card.number, point(to), card.reading))
        self.observations.append(Reached(t, card.number, point(hand.shoulder)))
        card.home, card.shown = None, True
        return Showing(card, card.place, t)

    def honest_return(self, card: Card, stray: float | None = None) -> Pose:
        distance = honest_stray(self.rng) if stray is None else stray
        return self.spots.honest_return(card.place, distance, self.occupied(card))

    def put_down(self, hand: Hand, card: Card, t: float, to: Pose) -> float:
        t = self.reach(hand, card, t)
        lying = card.track.last
        to = _least_turn(lying, to)
        far = lying.distance(to) > 1
        t = self.carry(hand, card, t, self.seconds(FLIP) + far * self.travel(lying, to), to)
        card.place = to
        self.observations.append(PutDown(t, card.number, point(to)))
        return t

    def slide(self, hand: Hand, card: Card, t: float, to: Pose) -> float:
        t = self.reach(hand, card, t)
        to = _least_turn(card.place, to)
        t = self.carry(hand, card, t, self.seconds(0.2) + self.travel(card.place, to), to)
        card.place = to
        self.observations.append(Moved(t, card.number, point(to)))
        return t

    def pass_by(self, hand: Hand, card: Card, t: float, seconds: float, to: Pose) -> None:
        """Slide a card in a curve, so that one coming the other way gets past."""
        start = card.place
        card.place = _least_turn(start, to)
        half = Pose((start.x + to.x) / 2, (start.y + to.y) / 2, 0.1, (start.angle + card.place.angle) / 2)
        half = half.shifted(math.atan2(to.y - start.y, to.x - start.x) + math.pi / 2, 0.55)
        self.carry(hand, card, self.carry(hand, card, t, seconds / 2, half), seconds / 2, card.place)

    def gather(self, hand: Hand, cards: list[Card], t: float) -> float:
        """Pick the cards up, the last first, each on to the next."""
        held: list[Card] = []
        for card in reversed(cards):
            lying = card.track.last
            if held:
                seconds = self.travel(held[0].track.last, lying)
                self.carry_all(hand, held, t, seconds, lying._replace(z=0.05))
                t += seconds
            elif hand.track.last != hand.holding(lying):
                t = self.reach(hand, card, t)
            t = max(t, card.track.end)
            card.won_at = t
            self.observations.append(Gone(t + 0.2, card.number))
            held.append(card)
        return t

    def pile_up(self, hand: Hand, cards: list[Card], t: float, player: int) -> float:
        pile = self.pile(player)
        self._holes += [card.place for card in cards]
        self.won[player] += cards
        top = pile._replace(z=CARRY_HEIGHT, flip=cards[0].track.last.flip)
        t = self.carry_all(hand, cards, t, self.travel(cards[0].track.last, top) + self.seconds(0.1), top)
        flip = math.pi if self.game.table.piles.endswith("up") else 0.0
        t = self.carry_all(hand, cards, t, self.seconds(0.3), pile._replace(flip=flip))
        self.observations.append(Carried(t, cards[0].number, point(pile)))
        return t

    def carry_all(self, hand: Hand, cards: list[Card], t: float, seconds: float, to: Pose) -> float:
        for card in cards:
            fanned = to.shifted(self.rng.uniform(0, math.tau), 0.07)
            fanned = fanned._replace(angle=to.angle + self.rng.uniform(-0.13, 0.13))
            card.track.move(t, seconds, _least_turn(card.track.last, fanned))
        return hand.track.move(t, seconds, hand.holding(to))

    def sit_down(self, t: float) -> None:
        for hand in self.arms:
            hand.track = Track(hand.lap)
            self.go(hand, t, hand.rest)

    def reseat(self, moves: dict[int, float], t: float, with_piles: bool) -> float:
        """Players get up, walk round, and sit down at so many degrees."""
        piles_go = [player for player in moves if with_piles or not self.won[player]]
        carried = [player for player in piles_go if self.won[player] and self.game.table.piles != "away"]
        for player in carried:
            hand, pile = self.hands[player][0], self.won[player]
            lifted = self.reach(hand, pile[-1], t)
            self.carry_all(hand, pile, lifted, 0.8, hand.shoulder._replace(flip=pile[-1].track.last.flip))
        for player in moves:
            for hand in self.hands[player]:
                t = max(t, self.go(hand, t, hand.lap))
            self.seats[player] = replace(self.seats[player], degrees=moves[player])
        for player in piles_go:
            self.spots.vacate(self._piles_by_seat[player])
            self._piles_in_holes.pop(player, None)
        sat = t = t + WALK
        for player in moves:
            self.hands[player] = seat_hands(player, self.seats[player], self.game.deal, self.lens)
            self.arms += self.hands[player]
            hand = self.hands[player][0]
            hand.track = Track(hand.lap)
            if player in piles_go:
                self._piles_by_seat[player] = self._beside(self.seats[player])
            if player in carried:
                self._bring_pile(hand, self.won[player], sat)
            t = max(t, self.go(hand, sat, hand.rest))
        return t

    def _bring_pile(self, hand: Hand, cards: list[Card], t: float) -> None:
        flip = cards[-1].track.last.flip
        # Nothing is seen of the way round the table.
        t = self.carry_all(hand, cards, t, 0, hand.shoulder._replace(flip=flip))
        self.carry_all(hand, cards, t, 0.8, self._piles_by_seat[hand.player]._replace(flip=flip))

    def _beside(self, seat: Seat) -> Pose:
        """A spot for a pile: on the player's left, unless a neighbour sits close on that side."""
        crowded = any(0 < (other.degrees - seat.degrees) % 360 < SHARED_SIDE_DEGREES for other in self.seats)
        way = math.radians(seat.degrees) + min(0.36, 2.4 / len(self.seats)) * (-1 if crowded else 1)
        return self.spots.outside(way, 1.4)._replace(angle=way)

    def pile(self, player: int) -> Pose:
        piles, hand = self.game.table.piles, self.hands[player][0]
        if piles == "away":
            return hand.shoulder.shifted(hand.bearing(Pose(0, 0)), -2.5)
        if piles.startswith("holes") and player not in self._piles_in_holes:
            free = [hole for hole in self._holes if not self.spots.crowding(hole, self.occupied(), 0.03)]
            if free:
                self._piles_in_holes[player] = min(free, key=hand.rest.distance)
        return self._piles_in_holes.get(player, self._piles_by_seat[player])


def _least_turn(start: Pose, end: Pose) -> Pose:
    """The same outline as `end`, reached without spinning the card round."""
    return end._replace(angle=start.angle + (end.angle - start.angle + math.pi / 2) % math.pi - math.pi / 2)
