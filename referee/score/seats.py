"""Where each player's arms come from and where their pairs go, learnt from play.

Positions are measured from the middle of the deal. Odds are against a position drawn at random.
"""

from cmath import phase, rect
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from math import exp, log, pi, prod, sqrt
from statistics import fmean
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


class Pile(NamedTuple):
    at: complex
    in_the_deal: bool  # it lies in an emptied square
    sure: bool


class Seat(NamedTuple):
    arms: tuple[Habit, ...] = ()
    piles: tuple[Habit, ...] = ()
    looks: tuple[Look, ...] = ()  # the latest
    out_of_view: float = 0.0  # as a habit, of the pairs
    helper: str | None = None

    def odds_of_arms(self, arms: Arms, others: Mapping[str, "Seat"]) -> dict[str | None, float]:
        """That each of the others is helping, and that nobody is: the player may have taken a new seat."""
        if not arms.shoulders:
            return {None: 1.0}
        seated = {name: other for name, other in others.items() if other.arms}
        known = {look for seat in (self, *seated.values()) for look in seat.looks}
        # For one who has yet to show a seat: anywhere, but hardly in another's chair.
        anywhere = 1 / (1 + W.crowding * sum(seat.odds_of_side(arms) for seat in (self, *seated.values())))
        if self.arms:
            weight = _weight(self.arms)
            side = weight * self.odds_of_side(arms) + W.other_arm * self._odds(arms, _other_arm)
            side = (side + W.new_seat) / (weight + W.other_arm + W.new_seat)
        else:
            side = anywhere
        odds: dict[str | None, float] = {None: side * self._odds_of_looks(arms, known)}
        # One who needs help will have it soon.
        is_soon = 0 if self.helper else W.managing ** abs(_weight(self.arms) - 1)
        first_help = W.helped + W.helped_at_once * is_soon
        odds[None] *= 1 - (W.helped_again if self.helper else first_help)
        for name, seat in others.items() if self.arms else seated.items():
            helps = W.helped_again if name == self.helper else first_help / len(others)
            side = seat.odds_of_side(arms) if seat.arms else anywhere
            odds[name] = helps * side * seat._odds_of_looks(arms, known)
        return odds

    def odds_of_pile(self, pile: Pile, others: Collection["Seat"]) -> tuple[float, float]:
        """That it is the player's, old or new, and that the camera has picked the wrong one."""
        beside = _usual(self.arms, pile.at, _beside) if self.arms else 1.0
        taken = sum(min(1, _weight(each.piles)) * _usual(each.piles, pile.at, _same_pile) for each in others)
        anywhere = W.any_square if pile.in_the_deal else W.any_side
        new = (anywhere + beside) / (1 + anywhere) / (1 + W.crowding * taken)
        new *= 1 if pile.in_the_deal else W.second_pile ** min(1, _weight(self.piles))
        weight, in_view = _weight(self.piles), 1 - self._chance_out_of_view(others)
        own = (weight * _usual(self.piles, pile.at, _same_pile) + W.new_pile * new) / (weight + W.new_pile)
        stray = W.stray_sure_pile if pile.sure else W.stray_pile
        return in_view * own, stray * (1 + taken / max(1, len(others)))

    def odds_of_way_out(self, spot: complex, others: Collection["Seat"]) -> float:
        """The spot says little: a hand goes straight from the cards, which may lie at either end."""
        beside = _usual(self.arms, spot, _beside) if self.arms else 1.0
        missed = W.pile_missed * (1 + _usual(self.piles, spot, _at_hand))  # unless it ends at a pile
        return (missed + self._chance_out_of_view(others)) * (W.any_way + beside) / (W.any_way + 1)

    def odds_of_side(self, arms: Arms) -> float:
        return self._odds(arms, _same_arm)

    def reached(self, arms: Arms) -> "Seat":
        looks = (*self.looks, *arms.looks)[-LOOKS_KEPT:]
        return self._replace(arms=_learnt(self.arms, arms.shoulders, _same_arm), looks=looks)

    def piled(self, pile: Pile, belief: float) -> "Seat":
        piles = _learnt(self.piles, [pile.at], _same_pile, belief)
        return self._replace(piles=piles, out_of_view=self.out_of_view * W.fading)

    def carried_off(self) -> "Seat":
        return self._replace(out_of_view=self.out_of_view * W.fading + 1)

    def _chance_out_of_view(self, others: Collection["Seat"]) -> float:
        """Until the player has won a pair, as for the others."""
        out, seen = sum(each.out_of_view for each in others), sum(_weight(each.piles) for each in others)
        usual = (min(out, 3) + W.first_out_of_view) / (min(out, 3) + min(seen, 3) + 1)
        return (self.out_of_view + W.new_pile * usual) / (self.out_of_view + _weight(self.piles) + W.new_pile)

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
    return fmean(
        _same_side(a * rect(1, way * W.shoulders_apart), b, W.other_arm_spread) for way in (-1, 0, 1)
    )


def _beside(a: complex, b: complex) -> float:
    return _same_side(a, b, W.pile_beside_seat)


def _same_pile(a: complex, b: complex) -> float:
    """A pair lands on the last, or is laid beside it."""
    return (1 - W.fanned) * _same_spot(a, b, W.pile_spread) + W.fanned * _same_spot(a, b, W.fan_spread)


def _at_hand(a: complex, b: complex) -> float:
    return _same_spot(a, b, W.fan_spread)


def _same_spot(a: complex, b: complex, spread: float) -> float:
    return TABLE_AREA / (2 * pi * spread**2) * exp(-((abs(a - b) / spread) ** 2) / 2)


@lru_cache(maxsize=256)  # each seat is asked the same for every player who may have played
def _usual(habits: tuple[Habit, ...], at: complex, likeness: Likeness) -> float:
    total = weights = 0.0
    for spot, weight in habits:
        total, weights = total + weight * likeness(spot, at), weights + weight
    return total / weights if habits else 0.0


@lru_cache(maxsize=256)
def _usual_look(looks: tuple[Look, ...], part: str) -> Look | None:
    return max((look for look in looks if look[0] == part), key=looks.count, default=None)


def _weight(habits: tuple[Habit, ...]) -> float:
    return sum(habit.weight for habit in habits)


def _learnt(
    habits: tuple[Habit, ...], spots: Sequence[complex], likeness: Likeness, belief: float = 1.0
) -> tuple[Habit, ...]:
    if not spots:
        return habits
    kept, share = [Habit(at, weight * W.fading) for at, weight in habits], belief / len(spots)
    for spot in spots:
        nearest = max(kept, key=lambda habit: likeness(habit.at, spot), default=None)
        if nearest is None or likeness(nearest.at, spot) < 2:
            kept.append(Habit(spot, share))
        else:
            weight = nearest.weight + share
            kept[kept.index(nearest)] = Habit(nearest.at + (spot - nearest.at) * share / weight, weight)
    return tuple(sorted(kept, key=lambda habit: -habit.weight)[:HABITS_KEPT])
