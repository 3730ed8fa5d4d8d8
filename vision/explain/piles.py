"""Piles: whatever shows as cards, and is no card in play. One need not be plain enough to sight."""

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.plane import Points
from referee.observations import Point
from vision.area import CELL_AREA, CELL_PX, Area
from vision.evidence import COVER, TABLE, Evidence
from vision.frames.frame import Image

AT_REST = 0.4  # seconds
A_CARD = (9, 9)  # cells
# In card widths.
REACH = 0.85  # from a pile's middle, short of the next pile's
LEAST_AREA = 0.3
LEAST_CHANGE = 0.17  # of a card's cells. A back laid on a back changes about twice as many.
UNVISITED = 0.45

_WITHIN_REACH = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * 2.0


class Piles:
    def __init__(self, area: Area) -> None:
        self._area = area
        self._stirred_at = np.full(area.shape(), -np.inf)
        self._card_for = np.zeros(area.shape())  # seconds since it was table
        self._t: float | None = None

    def note(self, evidence: Evidence) -> None:
        marks = evidence.uppermost.marks
        self._card_for[(marks != TABLE) & (marks != COVER)] += 0 if self._t is None else evidence.t - self._t
        self._card_for[marks == TABLE], self._t = 0, evidence.t
        if evidence.stirred is not None:
            self._stirred_at[evidence.stirred] = evidence.t

    def note_lifted(self, corners: Points) -> None:
        """A hand may hide that its place is bare."""
        self._card_for[self._area.mask([corners], 1.2)] = 0

    def changed(self, since: float, hands: list[Points], in_play: list[Points]) -> tuple[Point | None, bool]:
        """The one that has changed most, and whether plainly. A change counts for less where no hand went."""
        piled = self._piled(in_play)
        changed = piled & (self._stirred_at > since)
        visited = self._area.mask([hand + _WITHIN_REACH for hand in hands]) | (not hands)
        _, most, _, cell = cv2.minMaxLoc(cv2.blur(np.where(visited, 1, UNVISITED) * changed, A_CARD))
        if most < LEAST_CHANGE:
            return None, False
        return self._middle(self._spots(np.array(cell)), piled + 3 * changed), most > 2 * LEAST_CHANGE

    def under(self, hands: Iterable[Points], in_play: list[Points]) -> Point | None:
        """The first that is at one of these spots."""
        piled = self._piled(in_play)
        return next(filter(None, (self._middle(hand, piled) for hand in hands)), None)

    def _piled(self, in_play: list[Points]) -> Image:
        return (self._card_for > AT_REST) & ~self._area.mask(in_play, 1.2)

    def _middle(self, at: Points, weights: Image) -> Point | None:
        spots, weights = self._spots(np.argwhere(weights)[:, ::-1]), weights[weights > 0]
        for _ in range(3):
            near = np.linalg.norm(spots - at, axis=1) < REACH
            if near.sum() * CELL_AREA < LEAST_AREA:
                return None
            at = np.average(spots[near], axis=0, weights=weights[near])
        return Point(*at.round(2).tolist())

    def _spots(self, cells: Image) -> Points:
        return self._area.to_table(cells * CELL_PX + (CELL_PX - 1) / 2)
