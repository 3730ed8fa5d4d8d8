"""Where each player's arms come from and where their pairs go, learnt from play.

Positions are measured from the middle of the deal. Odds are against a position drawn at random.
"""

from cmath import phase
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import exp, log, pi, prod, sqrt
from typing import NamedTuple

from referee.score.weights import WEIGHTS as W

TABLE_AREA = 200  # square card widths
HABITS_KEPT = 4
LOOKS_KEPT = 20

Look = tuple[str, int]  # a part of the arm, and the number that stands for its colour
Likeness = Callable[[complex, complex], float]


class Habit(NamedTuple):
    at: complex
    weight: float


class Arms(NamedTuple):
    """Those that turned the cards of one try."""

    shoulders: tuple[complex, ...] = ()
    looks: tuple[Look, ...] = ()


class Seat(NamedTuple):
    arms: tuple[Habit, ...] = ()
    piles: tuple[Habit, ...] = ()
    looks: tuple[Look, ...] = ()  # the latest
    is_helped: bool = False

    def odds_of_arms(self, arms: Arms, others: Sequence["Seat"]) -> tuple[float, float]:
        """That they are the player's own, on either side or from a new seat, and that they are a helper's."""
        if not arms.shoulders:
            return 1.0, 0.0
        seated = [other for other in others if other.arms]
        known = {look for seat in (self, *seated) for look in seat.looks}
        theirs = sum(seat.odds_of_side(arms) * seat._odds_of_looks(arms, known) for seat in seated)
        if self.arms:
            weight = sum(habit.weight for habit in self.arms)
            side = weight * self.odds_of_side(arms) + W.other_arm * self._odds(arms, _other_arm)
            side = (side + W.new_seat) / (weight + W.other_arm + W.new_seat)
        else:  # anywhere, but hardly in another's chair
            side = 1 / (1 + W.crowding * sum(seat.odds_of_side(arms) for seat in seated))
        helped = W.helped_again if self.is_helped else W.helped
        return (1 - helped) * side * self._odds_of_looks(arms, known), helped * theirs / max(1, len(others))

    def odds_of_pile(self, pile: complex, in_the_deal: bool, others: Sequence["Seat"]) -> float:
        """One of the player's piles, or a new one, which is likely to be on their side."""
        beside = _usual(self.arms, pile, _beside) if self.arms else 1.0
        taken = sum(_usual(other.piles, pile, _same_pile) for other in others)
        anywhere = W.any_square if in_the_deal else W.any_side
        new = (anywhere + beside) / (1 + anywhere) / (1 + W.crowding * taken)
        weight = sum(habit.weight for habit in self.piles)
        odds = (weight * _usual(self.piles, pile, _same_pile) + W.new_pile * new) / (weight + W.new_pile)
        return odds + W.stray_pile * (1 + taken / max(1, len(others)))

    def odds_of_way_out(self, spot: complex) -> float:
        """It says little: a hand goes straight from the cards, which may lie at either end of the table."""
        return (1 + _usual(self.arms, spot, _beside)) / 2 if self.arms else 1.0

    def odds_of_side(self, arms: Arms) -> float:
        return self._odds(arms, _same_arm)

    def owns(self, pile: complex) -> bool:
        """One sight of a pile may have been a slip of the camera's."""
        return any(weight > 1 and abs(at - pile) < W.pile_spread for at, weight in self.piles)

    def reached(self, arms: Arms) -> "Seat":
        looks = (*self.looks, *arms.looks)[-LOOKS_KEPT:]
        return self._replace(arms=_learnt(self.arms, arms.shoulders, _same_arm), looks=looks)

    def piled(self, pile: complex) -> "Seat":
        return self._replace(piles=_learnt(self.piles, [pile], _same_pile))

    def _odds(self, arms: Arms, likeness: Likeness) -> float:
        """The reaches of one try share their errors, so together they count for one."""
        odds = prod(W.stray_arm + _usual(self.arms, each, likeness) for each in arms.shoulders)
        return float(odds ** (1 / len(arms.shoulders)))

    def _odds_of_looks(self, arms: Arms, known: set[Look]) -> float:
        """Where everyone is dressed alike, these are the same for all."""
        odds = 1.0
        for look in arms.looks:
            usual = _usual_look(self.looks, look[0])
            unusual = W.other_hand if look[0] == "hand" else W.other_sleeve
            as_new = W.anothers_look if look in known else 1 - W.anothers_look
            if usual is None:
                odds *= as_new
            else:
                odds *= 1 - unusual if look == usual else unusual * (1 if look in self.looks else as_new)
        return float(odds ** (1 / len(arms.shoulders)))


def cost_of_seating(seats: Sequence[Seat]) -> float:
    """The players are named clockwise, though a camera may mirror them, and sit more or less evenly."""
    sides = [(chair, phase(seat.arms[0].at)) for chair, seat in enumerate(seats) if seat.arms]
    if len(sides) < 3:
        return 0.0
    neighbours = list(zip(sides, sides[1:] + sides[:1], strict=True))
    turns_back = sum(after < before for (_, before), (_, after) in neighbours)
    if turns_back not in (1, len(sides) - 1):
        return W.jumbled
    way, cost = (1, 0.0) if turns_back == 1 else (-1, W.mirrored)
    for (first, before), (second, after) in neighbours:
        chairs, share = (second - first) % len(seats), way * (after - before) % (2 * pi) / (2 * pi)
        cost -= (W.evenly * chairs - 1) * log(max(share, 0.05) * len(seats) / chairs)
    return min(cost, W.jumbled)


def _same_side(a: complex, b: complex, spread: float) -> float:
    return sqrt(2 * pi) / spread * exp(-((phase(a * b.conjugate()) / spread) ** 2) / 2)


def _same_arm(a: complex, b: complex) -> float:
    return _same_side(a, b, W.arm_spread)


def _other_arm(a: complex, b: complex) -> float:
    return _same_side(a, b, W.shoulders_apart)


def _beside(a: complex, b: complex) -> float:
    return _same_side(a, b, W.pile_beside_seat)


def _same_pile(a: complex, b: complex) -> float:
    return TABLE_AREA / (2 * pi * W.pile_spread**2) * exp(-((abs(a - b) / W.pile_spread) ** 2) / 2)


@lru_cache(maxsize=256)  # each seat is asked the same for every player who may have played
def _usual(habits: tuple[Habit, ...], at: complex, likeness: Likeness) -> float:
    total = weights = 0.0
    for spot, weight in habits:
        total, weights = total + weight * likeness(spot, at), weights + weight
    return total / weights if habits else 0.0


@lru_cache(maxsize=256)
def _usual_look(looks: tuple[Look, ...], part: str) -> Look | None:
    return max((look for look in looks if look[0] == part), key=looks.count, default=None)


def _learnt(habits: tuple[Habit, ...], spots: Sequence[complex], likeness: Likeness) -> tuple[Habit, ...]:
    if not spots:
        return habits
    kept, share = [Habit(at, weight * W.fading) for at, weight in habits], 1 / len(spots)
    for spot in spots:
        nearest = max(kept, key=lambda habit: likeness(habit.at, spot), default=None)
        if nearest is None or likeness(nearest.at, spot) < 2:
            kept.append(Habit(spot, share))
        else:
            weight = nearest.weight + share
            kept[kept.index(nearest)] = Habit(nearest.at + (spot - nearest.at) * share / weight, weight)
    return tuple(sorted(kept, key=lambda habit: -habit.weight)[:HABITS_KEPT])
