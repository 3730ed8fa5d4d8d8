"""Takes a bearing on each card that is turned, and on each that is carried off."""

import math
from collections import deque
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from calibration.plane import Plane, Points
from referee.observations import Carried, Gone, Moved, Observation, Point, PutDown, Reached, TurnedUp
from vision.bearings.arms import Arm, ArmFinder, blots
from vision.frames.frame import Image
from vision.spotter import BACK, FACE
from vision.tracking.overhead import Area

# In seconds.
REMEMBERED = 6.0
TURNING = 0.9  # before a face is reported
CARRYING = 2.0
AT_REST = 0.3

# In card widths.
AT_HAND = 1.3
SHORTEST_ARM = 1.0
SHOULDERS_BEYOND = 5.5  # the deal's furthest card
OFF_ITS_SPOT = 1.6  # further than a card rolls
LEAVING_VIEW = 1.5

_AROUND = np.mgrid[-0.35:0.35:5j, -0.35:0.35:5j].reshape(2, -1).T


@dataclass(frozen=True, eq=False)
class _Moment:
    t: float
    cards: Image  # where a back or a face shows
    arms: list[Arm]


class Bearings:
    def __init__(self, area: Area, places: Points) -> None:
        self._area, self._finder = area, ArmFinder(area)
        self._middle = (places.min(axis=0) + places.max(axis=0)) / 2
        self._radius = float(np.linalg.norm(places - self._middle, axis=1).max()) + SHOULDERS_BEYOND
        self._moments: deque[_Moment] = deque()
        self._lying: dict[int, Points] = {}
        self._carried: set[int] = set()
        self._lifted: tuple[float, int] | None = None  # the latest card to leave, and when it last lay there

    def take(
        self,
        t: float,
        marks: Image,
        lying: dict[int, Points],
        won: set[int],
        view: tuple[Plane, tuple[int, int]],
        events: list[Observation],
    ) -> list[Observation]:
        """The events of one look, with the bearings that go with them."""
        arms = self._finder.arms(t, marks, list(lying.values()), *view)
        self._moments.append(_Moment(t, (marks == BACK) | (marks == FACE), arms))
        while self._moments[0].t < t - REMEMBERED:
            self._moments.popleft()
        found: list[Observation] = []
        for event in events:
            found.append(event)
            if isinstance(event, TurnedUp):
                self._carried.discard(event.card)
                if shoulder := self._shoulder(np.array(event.at), t):
                    found.append(Reached(t, event.card, shoulder))
            elif isinstance(event, Gone | Moved | PutDown):
                self._note_lifting(event)
        self._lying = lying
        in_play = [corners for card, corners in lying.items() if card not in won & self._carried]
        return found + self._landing(t, in_play)

    def _shoulder(self, card: Points, t: float) -> Point | None:
        """The line of the arm, carried on to a circle round the deal."""
        lately = [arm for moment in self._moments if moment.t > t - TURNING for arm in moment.arms]
        arms = [arm for arm in lately if math.dist(arm.hand, card) < AT_HAND and arm.length > SHORTEST_ARM]
        if not arms:
            return None
        root = np.median([arm.root for arm in arms], axis=0) - self._middle
        way = np.median([arm.root - arm.hand for arm in arms], axis=0)
        way /= np.linalg.norm(way) + 1e-9
        further = math.sqrt(max(0, (root @ way) ** 2 - root @ root + self._radius**2)) - root @ way
        return _point(self._middle + root + way * max(0, further))

    def _note_lifting(self, event: Gone | Moved | PutDown) -> None:
        if event.card not in self._lying or event.card in self._carried:
            return
        spot = self._lying[event.card].mean(axis=0)
        if isinstance(event, Gone) or math.dist(event.at, spot) > OFF_ITS_SPOT:
            self._carried.add(event.card)
            cells, earlier = self._area.cells(spot + _AROUND), list(self._moments)[-2::-1]
            lay_at = next((each.t for each in earlier if each.cards[cells].mean() > 0.4), None)
            if lay_at is not None and (self._lifted is None or lay_at >= self._lifted[0]):
                self._lifted = lay_at, event.card

    def _landing(self, t: float, in_play: list[Points]) -> list[Observation]:
        """The first pile at which a hand has stopped since a card was lifted, or else where it left view."""
        if self._lifted is None:
            return []
        since, card = self._lifted
        moments = [moment for moment in self._moments if since <= moment.t < since + CARRYING]
        piles = self._piles(t, in_play)
        for pair in pairwise(moments):
            for pile in piles:
                if all(any(math.dist(arm.hand, pile) < AT_HAND for arm in each.arms) for each in pair):
                    self._lifted = None
                    return [Carried(t, card, _point(pile))]
        if t < since + CARRYING + AT_REST:
            return []
        self._lifted = None
        for moment, after in pairwise(moments):
            hands = [arm for arm in moment.arms if arm.depth < LEAVING_VIEW]
            if len(hands) == 1 and not after.arms:
                return [Carried(t, card, _point(hands[0].hand), out_of_view=True)]
        return []

    def _piles(self, t: float, in_play: list[Points]) -> list[Points]:
        still = self._moments[-1].cards & (self._finder.still_for(t) > AT_REST)
        return [spots.mean(axis=0) for spots in blots(self._area, still & ~self._area.mask(in_play, 1.3))]


def _point(spot: Points) -> Point:
    return Point(*spot.round(2).tolist())
