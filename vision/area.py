"""The part of the table that is watched, and its picture from straight above."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.plane import Plane, Points
from vision.frames.frame import Image
from vision.nets.crops import grown, halved
from vision.nets.locator import CARD_PX, STRIDE

CELL_PX = 4  # the glance has a cell for every 4 x 4 pixels of the overhead picture
MARK_PX = 2  # and the spotter a mark for every 2 x 2
CELL_AREA = (CELL_PX / CARD_PX) ** 2
MARGIN = 3.2  # card widths beyond the outermost centres: a card that strayed and then rolled is still whole
LEAST_REACH = 8.0  # from the middle, since piles lie by the players however small the deal is
SPECK = 0.12  # square card widths

_GRID = np.mgrid[0:1:60j, 0:1:60j].reshape(2, -1).T
_BRIDGE = np.ones((5, 5), np.uint8)  # the spotter may take a cuff or a stripe for table


@dataclass(frozen=True, eq=False)
class Area:
    origin: Points  # its top left, on the table
    size_px: tuple[int, int]

    @classmethod
    def around(cls, centres: Points, plane: Plane, bgr: Image) -> "Area":
        first, last = centres.min(axis=0), centres.max(axis=0)
        margin = np.maximum(MARGIN, LEAST_REACH - (last - first) / 2)
        spots = first - margin + _GRID * (last - first + 2 * margin)
        pixels = plane.to_pixels(spots)
        in_frame = np.vstack([spots[((pixels > 0) & (pixels < bgr.shape[1::-1])).all(axis=1)], centres])
        # A knock may bring a little more into view.
        first, last = (
            np.maximum(first - margin, in_frame.min(axis=0) - 0.5),
            np.minimum(last + margin, in_frame.max(axis=0) + 0.5),
        )
        width, height = (np.ceil((last - first) * CARD_PX / STRIDE) * STRIDE).astype(int).tolist()
        return cls((first + last - np.array([width, height]) / CARD_PX) / 2, (width, height))

    def to_table(self, pixels: Points) -> Points:
        spots: Points = (pixels + 0.5) / CARD_PX + self.origin
        return spots

    def shape(self, px: int = CELL_PX) -> tuple[int, int]:
        """Of the glance, or of a map with cells of another size."""
        return self.size_px[1] // px, self.size_px[0] // px

    def cells(self, spots: Points, px: int = CELL_PX) -> Image:
        """Those that hold these spots, as indices into the flattened map."""
        columns, rows = ((spots - self.origin) * (CARD_PX / px)).astype(int).T
        return np.asarray(np.ravel_multi_index((rows, columns), self.shape(px), mode="clip"))

    def blots(self, mask: Image) -> list[Points]:
        """The spots of each patch of the mask that is more than a speck."""
        count, patches = cv2.connectedComponents(
            cv2.morphologyEx(mask.view(np.uint8), cv2.MORPH_CLOSE, _BRIDGE)
        )
        labels, spots = patches[mask], self.to_table(np.argwhere(mask)[:, ::-1] * CELL_PX + (CELL_PX - 1) / 2)
        sizes = np.bincount(labels, minlength=count) * CELL_AREA
        return [spots[labels == patch] for patch in np.flatnonzero(sizes > SPECK)]

    def mask(self, outlines: list[Points], times: float = 1.0, px: int = CELL_PX) -> Image:
        mask = np.zeros(self.shape(px), np.uint8)
        cells = (grown(np.array(outlines).reshape(-1, 4, 2), times) - self.origin) * (CARD_PX / px) - 0.5
        for corners in (cells * 16).astype(np.int32):
            cv2.fillConvexPoly(mask, corners, (1,), cv2.LINE_8, 4)
        return mask.view(bool)

    @cached_property
    def homography(self) -> Image:
        """From the overhead picture to the table."""
        to_table: Image = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, CARD_PX]]) / CARD_PX
        to_table[:2, 2] += self.origin
        return to_table

    def overhead(self, bgr: Image, plane: Plane) -> Image:
        warp = plane.homography @ self.homography
        # Warping skips pixels, so a picture of big cards is halved first.
        card_px = plane.scales(self.to_table(np.array(self.size_px) / 2))[0]
        while card_px > 1.7 * CARD_PX and min(bgr.shape[:2]) > 1:
            bgr = halved(bgr)
            warp, card_px = np.array([[0.5, 0, -0.25], [0, 0.5, -0.25], [0, 0, 1]]) @ warp, card_px / 2
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        bgra = cv2.cvtColor(bgr, cv2.COLOR_BGR2BGRA)  # four channels warp twice as fast as three
        return cv2.cvtColor(cv2.warpPerspective(bgra, warp, self.size_px, flags=flags), cv2.COLOR_BGRA2BGR)
