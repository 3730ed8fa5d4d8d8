"""Arms, as blots on the spotter's map."""

import numpy as np

from calibration.plane import Points
from vision.area import CELL_AREA, Area
from vision.evidence import BACK, COVER, FACE, TABLE, Arm
from vision.measure.look import Look
from vision.measure.overhead import median

SETTLED_AFTER = 2.5  # seconds: by then it is a mug, a pile or a hand at rest

# In card widths.
HAND = 0.9  # the end of an arm, with the card that it holds
PARTS = ((0.8, 2.4), (4.2, 8.0))  # from the fingertips: the hand, and the sleeve or forearm
LEAST_OF_A_PART = 0.5


class ArmFinder:
    """Whatever has lately come over the table is an arm: a checked sleeve may be marked as a face."""

    def __init__(self, area: Area) -> None:
        self._area = area
        self._last, self._settled = np.full((2, *area.shape()), TABLE, np.uint8)
        self._since = np.full(area.shape(), -np.inf)

    def arms(self, look: Look, lying: list[Points]) -> tuple[Arm, ...]:
        """`lying` are the outlines of cards that have been sighted."""
        t, marks = look.frame.t, look.chart.uppermost[::2, ::2]
        now = np.where(marks == FACE, BACK, marks)  # the spotter may waver over a pile
        self._since[now != self._last], self._last = t, now
        np.copyto(self._settled, now, where=t - self._since > SETTLED_AFTER)
        new = (now != self._settled) & (now != TABLE)
        if not new.any():
            return ()
        new &= (now == COVER) | ~self._area.mask(lying, 1.2)
        return tuple(self._arm(spots, look) for spots in self._area.blots(new))

    def _arm(self, spots: Points, look: Look) -> Arm:
        depths = self._depths(spots, look)
        root = spots[depths < depths.min() + 0.3].mean(axis=0)
        out = np.hypot(*(spots - root).T)
        cells, from_tip = self._area.cells(spots), out.max() - out
        cover, levels = self._last.take(cells) == COVER, look.glance.reshape(-1, 3)[cells]
        parts = [levels[(from_tip > near) & (from_tip < far)] for near, far in PARTS]
        colours = tuple(median(part) if len(part) * CELL_AREA > LEAST_OF_A_PART else None for part in parts)
        hand = from_tip < HAND
        return Arm(spots[hand].mean(axis=0), root, bool(cover.mean() > 0.15), colours)

    def _depths(self, spots: Points, look: Look) -> Points:
        """How far each spot lies inside both the picture and the watched area."""
        first, last = self._area.origin, self._area.to_table(np.array(self._area.size_px))
        pixels, card_px = look.plane.to_pixels(spots), look.plane.scales(spots.mean(axis=0))[0]
        in_frame = np.minimum(pixels, look.frame.bgr.shape[1::-1] - pixels) / card_px
        depths: Points = np.minimum(*np.minimum(np.minimum(spots - first, last - spots), in_frame).T)
        return depths
