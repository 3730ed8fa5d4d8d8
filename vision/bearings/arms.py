"""Arms, as blots on the spotter's map."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.plane import Plane, Points
from vision.frames.frame import Image
from vision.locator import CARD_PX
from vision.spotter import COVER, TABLE
from vision.tracking.overhead import CELL_PX, Area

SETTLED_AFTER = 2.5  # seconds: by then it is a mug, a pile or a hand at rest

# In card widths.
SMALLEST_AREA = 0.12
HAND_REACH = 0.45  # from the very end of an arm to the middle of the card that it holds

_BRIDGE = np.ones((5, 5), np.uint8)  # the spotter may take a cuff or a stripe for table


@dataclass(frozen=True, eq=False)
class Arm:
    hand: Points  # on the table
    root: Points  # where it leaves the view
    depth: float  # of the hand, inside the view

    @property
    def length(self) -> float:
        return math.dist(self.hand.tolist(), self.root.tolist())


def blots(area: Area, mask: Image) -> list[Points]:
    """The spots on the table of each patch of the mask that is more than a speck."""
    count, patches = cv2.connectedComponents(cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, _BRIDGE))
    labels, spots = patches[mask], area.to_table(np.argwhere(mask)[:, ::-1] * CELL_PX + (CELL_PX - 1) / 2)
    sizes = np.bincount(labels, minlength=count) * (CELL_PX / CARD_PX) ** 2
    return [spots[labels == patch] for patch in np.flatnonzero(sizes > SMALLEST_AREA)]


class ArmFinder:
    """Whatever has lately come over the table is an arm: a checked sleeve may be marked as a face."""

    def __init__(self, area: Area) -> None:
        self._area = area
        shape = area.size_px[1] // CELL_PX, area.size_px[0] // CELL_PX
        self._marks, self._settled = np.full((2, *shape), TABLE, np.uint8)
        self._since = np.full(shape, -np.inf)

    def arms(self, t: float, marks: Image, cards: list[Points], plane: Plane, size: tuple[int, int]) -> list[Arm]:
        """`marks` has the glance's cells, `cards` are known to lie there, and `size` is the frame's."""
        self._since[marks != self._marks], self._marks = t, marks
        np.copyto(self._settled, marks, where=t - self._since > SETTLED_AFTER)
        new = (marks != self._settled) & (marks != TABLE)
        if not new.any():
            return []
        new &= (marks == COVER) | ~self._area.mask(cards, 1.2)
        return [self._arm(spots, plane, size) for spots in blots(self._area, new)]

    def still_for(self, t: float) -> Image:
        """How long each mark has been as it is."""
        seconds: Image = t - self._since
        return seconds

    def _arm(self, spots: Points, plane: Plane, size: tuple[int, int]) -> Arm:
        depths = self._depths(spots, plane, size)
        root = spots[depths < depths.min() + 0.3].mean(axis=0)
        out = np.linalg.norm(spots - root, axis=1)
        hand = out > out.max() - 2 * HAND_REACH
        return Arm(spots[hand].mean(axis=0), root, float(depths[hand].mean()))

    def _depths(self, spots: Points, plane: Plane, size: tuple[int, int]) -> Points:
        """How far each spot lies inside both the picture and the watched area."""
        first, last = self._area.origin, self._area.to_table(np.array(self._area.size_px))
        pixels, card_px = plane.to_pixels(spots), plane.scales(spots.mean(axis=0))[0]
        inside = np.hstack([spots - first, last - spots, pixels / card_px, (size - pixels) / card_px])
        depths: Points = inside.min(axis=1)
        return depths
