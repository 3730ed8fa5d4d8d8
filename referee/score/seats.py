"""Where each player's arms come from and where their pairs go, learnt from play.

Positions are measured from the middle of the deal. Odds are against a position drawn at random.
"""

from cmath import phase
from collections.abc import Callable, Sequence
from functools import lru_cache
from math import exp, pi, prod, sqrt
from typing import NamedTuple

from referee.score.weights import WEIGHTS as W

TABLE_AREA = 200  # square card widths
HABITS_KEPT = 4

Likeness = Callable[[complex, complex], float]


class Habit(NamedTuple):
    at: complex
    weight: float


class Seat(NamedTuple):
    arms: tuple[Habit, ...] = ()
    piles: tuple[Habit, ...] = ()

    def odds_of_arms(self, arms: Sequence[complex], others: Sequence["Seat"]) -> float:
        """The player's usual arm, their other arm, a helper's, or theirs from a new seat."""
        if not arms:
            return 1.0
        theirs = [other._odds(arms, _same_arm) for other in others if other.arms]
        helped = W.helped * sum(theirs) / max(1, len(others))
        if not self.arms:  # anywhere, but hardly in another's chair
            crowding = sum(other._odds(arms, _other_arm) for other in others if other.arms)
            return 1 / (1 + W.crowding * crowding + sum(theirs)) + helped
        new = W.other_arm * self._odds(arms, _other_arm) + helped + W.new_seat
        weight = sum(habit.weight for habit in self.arms)
        return (weight * self._odds(arms, _same_arm) + new) / (weight + W.other_arm + W.helped + W.new_seat)

    def odds_of_pile(self, pile: complex, others: Sequence["Seat"]) -> float:
        """One of the player's piles, or a new one, which is likely to be on their side."""
        beside = _usual(self.arms, pile, _beside) if self.arms else 1.0
        taken = sum(_usual(other.piles, pile, _same_pile) for other in others)
        new = (W.pile_anywhere + beside) / (1 + W.pile_anywhere) / (1 + W.crowding * taken)
        weight = sum(habit.weight for habit in self.piles)
        odds = (weight * _usual(self.piles, pile, _same_pile) + W.new_pile * new) / (weight + W.new_pile)
        return odds + W.stray_pile * (1 + taken / max(1, len(others)))

    def odds_of_way_out(self, spot: complex) -> float:
        """It says little: a hand goes straight from the cards, which may lie at either end of the table."""
        return (1 + _usual(self.arms, spot, _beside)) / 2 if self.arms else 1.0

    def after(self, arms: Sequence[complex], pile: complex | None) -> "Seat":
        return Seat(
            _learnt(self.arms, arms, _same_arm), _learnt(self.piles, [pile] if pile else [], _same_pile)
        )

    def _odds(self, arms: Sequence[complex], likeness: Likeness) -> float:
        """The reaches of one try share their errors, so together they count for one."""
        return float(prod(W.stray_arm + _usual(self.arms, arm, likeness) for arm in arms) ** (1 / len(arms)))


def cost_of_seating(seats: Sequence[Seat]) -> float:
    """The players are named clockwise, though a camera may mirror them."""
    sides = [phase(seat.arms[0].at) for seat in seats if seat.arms]
    if len(sides) < 3:
        return 0.0
    turns_back = sum(after < before for before, after in zip(sides, sides[1:] + sides[:1], strict=True))
    return 0.0 if turns_back == 1 else W.mirrored if turns_back == len(sides) - 1 else W.jumbled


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
