"""Arms, as blots on the spotter's map."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.plane import Plane, Points
from vision.evidence import BACK, COVER, FACE, TABLE
from vision.frames.frame import Image
from vision.locator import CARD_PX
from vision.measure.overhead import CELL_PX, Area

SETTLED_AFTER = 2.5  # seconds: by then it is a mug, a pile or a hand at rest

# In card widths.
SMALLEST_AREA = 0.12
HAND = 0.9  # the end of an arm, with the card that it holds
PARTS = ((0.8, 2.4), (4.2, 8.0))  # from the fingertips: the hand, and the sleeve or forearm
LEAST_OF_A_PART = 0.5

_CELL_AREA = (CELL_PX / CARD_PX) ** 2
_BRIDGE = np.ones((5, 5), np.uint8)  # the spotter may take a cuff or a stripe for table


@dataclass(frozen=True, eq=False)
class Marks:
    """One look at the watched area, in the cells of its glance."""

    t: float
    uppermost: Image
    changed: Image
    levels: Image  # in the light of the deal
    plane: Plane
    frame_size: tuple[int, int]


@dataclass(frozen=True, eq=False)
class Arm:
    hand: Points  # on the table
    root: Points  # where it leaves the view
    depth: float  # of the hand, inside the view
    has_hand: bool  # False for what may be only cards
    colours: tuple[Image | None, ...]  # of each of its `PARTS` that shows

    @property
    def length(self) -> float:
        return math.dist(self.hand, self.root)


def blots(area: Area, mask: Image) -> list[Points]:
    """The spots on the table of each patch of the mask that is more than a speck."""
    bridged = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, _BRIDGE)
    count, patches = cv2.connectedComponents(bridged)
    labels, spots = patches[mask], area.to_table(np.argwhere(mask)[:, ::-1] * CELL_PX + (CELL_PX - 1) / 2)
    sizes = np.bincount(labels, minlength=count) * _CELL_AREA
    return [spots[labels == patch] for patch in np.flatnonzero(sizes > SMALLEST_AREA)]


class ArmFinder:
    """Whatever has lately come over the table is an arm: a checked sleeve may be marked as a face."""

    def __init__(self, area: Area) -> None:
        self._area = area
        shape = area.size_px[1] // CELL_PX, area.size_px[0] // CELL_PX
        self._last, self._settled = np.full((2, *shape), TABLE, np.uint8)
        self._since = np.full(shape, -np.inf)

    def arms(self, marks: Marks, lying: list[Points]) -> list[Arm]:
        """`lying` are the outlines of cards that are known to be there."""
        now = np.where(marks.uppermost == FACE, BACK, marks.uppermost)  # the spotter may waver over a pile
        self._since[now != self._last], self._last = marks.t, now
        np.copyto(self._settled, now, where=marks.t - self._since > SETTLED_AFTER)
        new = (now != self._settled) & (now != TABLE)
        if not new.any():
            return []
        new &= (now == COVER) | ~self._area.mask(lying, 1.2)
        return [self._arm(spots, marks) for spots in blots(self._area, new)]

    def _arm(self, spots: Points, marks: Marks) -> Arm:
        depths = self._depths(spots, marks)
        root = spots[depths < depths.min() + 0.3].mean(axis=0)
        out = np.linalg.norm(spots - root, axis=1)
        hand = out > out.max() - HAND
        cells, from_tip = self._area.cells(spots), out.max() - out
        cover, levels = marks.uppermost[cells] == COVER, marks.levels[cells]
        parts = [levels[(from_tip > near) & (from_tip < far)] for near, far in PARTS]
        colours = tuple(
            np.median(part, axis=0) if len(part) * _CELL_AREA > LEAST_OF_A_PART else None for part in parts
        )
        return Arm(
            spots[hand].mean(axis=0), root, float(depths[hand].mean()), bool(cover.mean() > 0.15), colours
        )

    def _depths(self, spots: Points, marks: Marks) -> Points:
        """How far each spot lies inside both the picture and the watched area."""
        first, last = self._area.origin, self._area.to_table(np.array(self._area.size_px))
        pixels, card_px = marks.plane.to_pixels(spots), marks.plane.scales(spots.mean(axis=0))[0]
        in_frame = np.hstack([pixels, marks.frame_size - pixels]) / card_px
        depths: Points = np.hstack([spots - first, last - spots, in_frame]).min(axis=1)
        return depths
