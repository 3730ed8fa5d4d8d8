"""Piles: whatever stays on the table, and is no card in play. One need not be plain enough to sight."""

import math
from typing import NamedTuple

import cv2
import numpy as np

from calibration.plane import Points
from referee.observations import Point
from vision.area import CELL_AREA, CELL_PX, Area
from vision.evidence import COVER, TABLE, Evidence
from vision.explain import weights
from vision.frames.frame import Image

# In seconds.
AT_REST = 0.4
STAYING = 1.0  # the spotter may take a pile for a hand

# In card widths.
REACH = 0.85  # from a pile's middle, short of the next pile's
LEAST_AREA = 0.3
SAME_PILE = 0.6
AT_HAND = 0.7

A_CARD = (9, 9)  # cells
_TOP_CARD = np.mgrid[-0.5:0.5:7j, -0.5:0.5:7j].reshape(2, -1).T


class Landing(NamedTuple):
    log_odds: float  # against the pair having left the view
    at: Point


class Piles:
    def __init__(self, area: Area) -> None:
        self._area = area
        self._stirred_at = np.full(area.shape(), -np.inf)
        # Seconds since it was table: as a card, and as anything.
        self._card_for, self._taken_for = np.zeros((2, *area.shape()))
        self._t: float | None = None

    def note(self, evidence: Evidence) -> None:
        marks, interval = evidence.uppermost.marks, 0 if self._t is None else evidence.t - self._t
        self._card_for[marks != COVER] += interval
        self._taken_for += interval
        self._clear(marks == TABLE)
        self._t = evidence.t
        if evidence.stirred is not None:
            self._stirred_at[evidence.stirred] = evidence.t

    def note_lifted(self, corners: Points) -> None:
        """A hand may hide that its place is bare."""
        self._clear(self._area.mask([corners], 1.2))

    def landings(self, since: float, hands: list[Points], in_play: list[Points]) -> list[Landing]:
        """Where a pair that was carried by way of these spots may have gone, the likeliest first."""
        free = ~self._area.mask(in_play, 1.2)
        cards = free & (self._card_for > AT_REST)
        things = cards | (free & (self._taken_for > STAYING))
        changed = things & (self._stirred_at > since)
        _, most, _, cell = cv2.minMaxLoc(cv2.blur(1.0 * changed, A_CARD))
        found: list[Landing] = []
        for spot in [self._spots(np.array(cell))] * (most > 0) + hands:
            at = self._middle(spot, things + 3 * changed)
            if at and all(math.dist(at, each.at) > SAME_PILE for each in found):
                top = self._area.cells(_TOP_CARD + at)
                passed = min((math.dist(hand, at) for hand in hands), default=math.inf)
                log_odds = (
                    weights.PILE_OF_CARDS * cards.take(top).mean()
                    + weights.PILE_CHANGED * math.sqrt(changed.take(top).mean())
                    + weights.PILE_VISITED * math.exp(-((passed / AT_HAND) ** 2) / 2)
                )
                found.append(Landing(float(log_odds) - weights.LANDING, at))
        return sorted(found, reverse=True)

    def _clear(self, cells: Image) -> None:
        self._card_for[cells] = self._taken_for[cells] = 0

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
