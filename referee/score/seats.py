"""Where each player's arms come from and where their pairs go, learnt from play.

Positions are measured from the middle of the deal. Odds are against a position drawn at random.
"""

from cmath import phase
from collections.abc import Callable, Sequence
from math import exp, pi, prod, sqrt
from typing import NamedTuple

ARM_SPREAD = 0.17  # radians between two reaches of one arm
PILE_SPREAD = 0.8  # card widths
PILE_BESIDE_SEAT = 0.6  # radians
TABLE_AREA = 200  # square card widths

FADING = 0.8  # what is left of a habit after each try, so that a change of seats is soon learnt
NEW_ARM = 0.3  # the weight of an arm from a new side, against a habit of about 1 a try
NEW_PILE = 0.5
HELPING = 0.6  # the share of new arms that are another player's
STRAY = 0.1  # the share of reports that are nowhere near the truth
HABITS_KEPT = 3

Likeness = Callable[[complex, complex], float]


class Habit(NamedTuple):
    at: complex
    weight: float


class Seat(NamedTuple):
    arms: tuple[Habit, ...] = ()
    piles: tuple[Habit, ...] = ()

    def odds_of_arms(self, arms: Sequence[complex], others: Sequence["Seat"]) -> float:
        """The reaches of one try share their errors, so together they count for little more than one."""
        if not arms:
            return 1.0

        def odds(seat: Seat) -> float:
            return prod(STRAY + _usual(seat.arms, arm, _same_side) for arm in arms) ** (1 / len(arms))

        theirs = [odds(other) for other in others if other.arms]
        helped = sum(theirs) / max(1, len(others))
        if not self.arms:  # anywhere, but hardly in another's chair
            return 1 / (1 + sum(theirs)) + NEW_ARM * HELPING * helped / 2
        weight = sum(habit.weight for habit in self.arms)
        return (weight * odds(self) + NEW_ARM * (HELPING * helped + 1 - HELPING)) / (weight + NEW_ARM)

    def odds_of_pile(self, pile: complex, others: Sequence["Seat"]) -> float:
        beside = _usual(self.arms, pile, _beside) if self.arms else 1.0
        taken = sum(_usual(other.piles, pile, _same_pile) for other in others)
        fresh = STRAY + beside / (1 + taken / 10)
        weight = sum(habit.weight for habit in self.piles)
        return (weight * _usual(self.piles, pile, _same_pile) + NEW_PILE * fresh) / (weight + NEW_PILE)

    def odds_of_way_out(self, spot: complex) -> float:
        """It says little: a hand goes straight from the cards, which may lie at either end of the table."""
        return (1 + _usual(self.arms, spot, _beside)) / 2 if self.arms else 1.0

    def after(self, arms: Sequence[complex], pile: complex | None) -> "Seat":
        return Seat(
            _learnt(self.arms, arms, _same_side), _learnt(self.piles, [pile] if pile else [], _same_pile)
        )


def _same_side(a: complex, b: complex, spread: float = ARM_SPREAD) -> float:
    return sqrt(2 * pi) / spread * exp(-((phase(a * b.conjugate()) / spread) ** 2) / 2)


def _beside(a: complex, b: complex) -> float:
    return _same_side(a, b, PILE_BESIDE_SEAT)


def _same_pile(a: complex, b: complex) -> float:
    return TABLE_AREA / (2 * pi * PILE_SPREAD**2) * exp(-((abs(a - b) / PILE_SPREAD) ** 2) / 2)


def _usual(habits: Sequence[Habit], at: complex, likeness: Likeness) -> float:
    if not habits:
        return 0.0
    return sum(weight * likeness(spot, at) for spot, weight in habits) / sum(weight for _, weight in habits)


def _learnt(habits: tuple[Habit, ...], spots: Sequence[complex], likeness: Likeness) -> tuple[Habit, ...]:
    if not spots:
        return habits
    kept, share = [Habit(at, weight * FADING) for at, weight in habits], 1 / len(spots)
    for spot in spots:
        nearest = max(kept, key=lambda habit: likeness(habit.at, spot), default=None)
        if nearest is None or likeness(nearest.at, spot) < 2:
            kept.append(Habit(spot, share))
        else:
            weight = nearest.weight + share
            kept[kept.index(nearest)] = Habit(nearest.at + (spot - nearest.at) * share / weight, weight)
    return tuple(sorted(kept, key=lambda habit: -habit.weight)[:HABITS_KEPT])
