"""Takes a bearing on each card that is turned, and on each that is carried off."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from calibration.plane import Points
from referee.observations import Carried, Gone, Moved, Observation, Point, PutDown, Reached, TurnedUp
from vision.area import Area
from vision.evidence import COVER, TABLE, Arm, Evidence
from vision.explain.costs import HELD_UP_FOR
from vision.explain.piles import Piles
from vision.explain.wardrobe import Wardrobe
from vision.frames.frame import Image

# In seconds.
REMEMBERED = 6.0
TURNING = 0.9  # before a face is reported
CARRYING = 2.4  # at the most
AT_REST = 0.4
LEAVING = 0.15
IN_ONE_HAND = 1.0  # between two cards being lifted

# In card widths.
AT_HAND = 1.3
SHORTEST_ARM = 1.0
SHOULDERS_BEYOND = 8.0  # the deal's furthest card
NEXT_PLACE = 1.0
OFF_ITS_SPOT = 1.6  # further than a card rolls
SWINGING = 15.0  # a second

# The margin over the next likeliest landing. A pile that has not changed falls short of it.
SURE = 4.1

_AROUND = np.mgrid[-0.35:0.35:5j, -0.35:0.35:5j].reshape(2, -1).T

Trail = list[tuple[float, Arm]]


@dataclass(frozen=True, eq=False)
class _Moment:
    t: float
    cards: Image  # where a back or a face shows
    arms: tuple[Arm, ...]


class _Lift(NamedTuple):
    t: float
    card: int
    spot: Points


class Bearings:
    def __init__(self, area: Area, places: Points) -> None:
        self._area = area
        self._hands, self._sleeves = Wardrobe(), Wardrobe()
        self._middle = (places.min(axis=0) + places.max(axis=0)) / 2
        self._radius = float(np.linalg.norm(places - self._middle, axis=1).max()) + SHOULDERS_BEYOND
        self._moments: deque[_Moment] = deque()
        self._piles = Piles(area)
        self._lying: dict[int, Points] = {}
        self._turned_at: dict[int, float] = {}
        self._left_at: dict[int, float] = {}  # when each was reported off its spot
        self._carried: set[int] = set()
        self._lifts: list[_Lift] = []  # of cards that are on their way
        self._told_out: _Lift | None = None

    def take(
        self, evidence: Evidence, lying: dict[int, Points], won: set[int], events: list[Observation]
    ) -> list[Observation]:
        """The events of one look, with the bearings that go with them."""
        self._remember(evidence)
        found: list[Observation] = []
        for event in events:
            found.append(event)
            if isinstance(event, TurnedUp):
                self._turned_at[event.card] = evidence.t
                self._left_at.pop(event.card, None)
                self._carried.discard(event.card)
                if reached := self._reached(event.card, np.array(event.at), evidence.t):
                    found.append(reached)
            elif isinstance(event, Gone | Moved | PutDown):
                self._note_lifting(event)
        self._lying = lying
        return [*found, *self._landings(evidence.t, won)]

    def _landings(self, t: float, won: set[int]) -> Iterator[Carried]:
        """To the likeliest pile, or else out of the view."""
        first = min(self._lifts, key=lambda lift: lift.t, default=None)
        handful = {lift.card: lift for lift in self._lifts if first and lift.t < first.t + IN_ONE_HAND}
        last = max(handful.values(), key=lambda lift: lift.t, default=None)
        if last is None or t < last.t + IN_ONE_HAND:
            return
        # This pair may not count as won yet, and the next may before this one's landing is known.
        piled = {card for card in won if self._turned_at.get(card, 0) < last.t}
        piled |= {card for card, when in self._left_at.items() if when > last.t - IN_ONE_HAND}
        in_play = [corners for card, corners in self._lying.items() if card not in piled]
        trail = self._trail(last.t, last.spot)
        hands = [arm.hand for then, arm in trail if then > last.t + LEAVING]
        landings = self._piles.landings(last.t + AT_REST, hands, in_play)
        best, second, *_ = *(max(0.0, each.log_odds) for each in landings), 0.0, 0.0
        is_sure = best - second > SURE
        is_over = is_sure or t > last.t + CARRYING
        if is_over:
            self._lifts = [lift for lift in self._lifts if lift.card not in handful]
        if is_over and best:
            yield Carried(t, last.card, landings[0].at, by=self._carrier(last), sure=is_sure)
        # Told at once, since the game may be over. A pile at the very edge may yet show a change.
        elif trail and not best and (is_over or trail[-1][0] < t - AT_REST) and self._told_out is not last:
            self._told_out = last
            yield Carried(t, last.card, _point(trail[-1][1].hand), True, self._carrier(last))

    def _carrier(self, lift: _Lift) -> Reached | None:
        return self._reached(lift.card, lift.spot, lift.t + AT_REST)

    def _remember(self, evidence: Evidence) -> None:
        marks = evidence.uppermost.marks
        self._piles.note(evidence)
        self._moments.append(_Moment(evidence.t, (marks != TABLE) & (marks != COVER), evidence.arms))
        while self._moments[0].t < evidence.t - REMEMBERED:
            self._moments.popleft()

    def _reached(self, card: int, spot: Points, by: float) -> Reached | None:
        """By the arm that came closest to the spot just before that time, as each look showed it."""
        lately = [arm for moment in self._moments if by - TURNING < moment.t <= by for arm in moment.arms]
        near = [arm for arm in lately if math.dist(arm.hand, spot) < AT_HAND and arm.length > SHORTEST_ARM]
        if not near:
            return None
        closest = min(near, key=lambda arm: math.dist(arm.hand, spot))
        arms = [arm for arm in near if math.dist(arm.root, closest.root) < 2 * AT_HAND]
        hand = self._hands.number(arm.colours[0] for arm in arms)
        sleeve = self._sleeves.number(arm.colours[1] for arm in arms)
        return Reached(self._moments[-1].t, card, self._shoulder(arms), hand, sleeve)

    def _shoulder(self, arms: list[Arm]) -> Point:
        """The line of the arm, carried on to a circle round the deal."""
        root = np.median([arm.root for arm in arms], axis=0) - self._middle
        way = np.median([arm.root - arm.hand for arm in arms], axis=0)
        way /= np.linalg.norm(way) + 1e-9
        further = math.sqrt(max(0, (root @ way) ** 2 - root @ root + self._radius**2)) - root @ way
        return _point(self._middle + root + way * max(0, further))

    def _note_lifting(self, event: Gone | Moved | PutDown) -> None:
        """A card is reported gone well after it was lifted, so the moments since are looked back over."""
        turned_at = self._turned_at.get(event.card, -math.inf)
        is_laid_down = isinstance(event, Moved) and event.t < turned_at + HELD_UP_FOR
        if event.card not in self._lying or event.card in self._carried or is_laid_down:
            return
        spot = self._lying[event.card].mean(axis=0)
        far = math.inf if isinstance(event, Gone) else math.dist(event.at, spot)
        if far > NEXT_PLACE:  # where its pile may be
            self._left_at[event.card] = event.t
            self._piles.note_lifted(self._lying[event.card])
        if far > OFF_ITS_SPOT:
            self._carried.add(event.card)
            cells, earlier = self._area.cells(spot + _AROUND), list(self._moments)[-2::-1]
            lay_at = next((each.t for each in earlier if each.cards.take(cells).mean() > 0.4), None)
            if lay_at is not None:
                self._lifts.append(_Lift(lay_at, event.card, spot))

    def _trail(self, since: float, spot: Points) -> Trail:
        """The arm that took a card from this spot, until it was lost to view."""
        trail: Trail = []
        for moment in (each for each in self._moments if each.t >= since - AT_REST):
            if moment.t <= since or not trail:
                at_it = [arm for arm in moment.arms if math.dist(arm.hand, spot) < 1.5 * AT_HAND]
                if at_it and moment.t < since + AT_REST:
                    trail = [(moment.t, max(at_it, key=lambda arm: arm.length))]
                continue
            then, last = trail[-1]
            reach = AT_HAND + SWINGING * (moment.t - then)
            same = [arm for arm in moment.arms if arm.has_hand and math.dist(arm.root, last.root) < reach]
            if not same:
                break
            trail.append((moment.t, max(same, key=lambda arm: arm.length)))
        return trail


def _point(spot: Points) -> Point:
    return Point(*spot.round(2).tolist())
