"""The playing area as seen from straight above, and what can be told from it without a net."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.plane import Plane, Points
from vision.crops import grown, halved
from vision.frames.frame import Image
from vision.likeness import OPPONENTS, log_levels
from vision.locator import CARD_PX, STRIDE, mark

CELL_PX = 4  # the glance has a cell for every 4 x 4 pixels of the overhead picture
MARK_PX = 2  # and the spotter a mark for every 2 x 2
MARGIN = 3.2  # card widths beyond the outermost centres: a card that strayed and then rolled is still whole
CHANGED = 0.13  # in log levels: above noise and flicker, below a pale card on a pale table
DEEPEST_SHADOW = 0.5
BEYOND_THE_FRAME = 2.6  # darker than any table

_GRID = np.mgrid[0:1:60j, 0:1:60j].reshape(2, -1).T


@dataclass(frozen=True, eq=False)
class Area:
    """The part of the table that is watched."""

    origin: Points  # its top left, on the table
    size_px: tuple[int, int]

    @classmethod
    def around(cls, centres: Points, plane: Plane, bgr: Image) -> "Area":
        first, last = centres.min(axis=0), centres.max(axis=0)
        spots = first - MARGIN + _GRID * (last - first + 2 * MARGIN)
        pixels = plane.to_pixels(spots)
        in_frame = np.vstack([spots[((pixels > 0) & (pixels < bgr.shape[1::-1])).all(axis=1)], centres])
        # A knock may bring a little more into view.
        first, last = (
            np.maximum(first - MARGIN, in_frame.min(axis=0) - 0.5),
            np.minimum(last + MARGIN, in_frame.max(axis=0) + 0.5),
        )
        width, height = (np.ceil((last - first) * CARD_PX / STRIDE) * STRIDE).astype(int).tolist()
        return cls((first + last - np.array([width, height]) / CARD_PX) / 2, (width, height))

    def to_table(self, pixels: Points) -> Points:
        spots: Points = (pixels + 0.5) / CARD_PX + self.origin
        return spots

    def cells(self, spots: Points, px: int = CELL_PX) -> tuple[Image, Image]:
        """The rows and columns that hold these spots, in the glance or a map with cells of another size."""
        cells = ((spots - self.origin) * (CARD_PX / px)).astype(int)
        cells = np.minimum(np.maximum(cells, 0), np.array(self.size_px) // px - 1)
        return cells[..., 1], cells[..., 0]

    def flat_cells(self, spots: Points, px: int = CELL_PX) -> Image:
        """The same, as indices into the flattened map."""
        columns, rows = ((spots - self.origin) * (CARD_PX / px)).astype(int).T
        shape = self.size_px[1] // px, self.size_px[0] // px
        return np.asarray(np.ravel_multi_index((rows, columns), shape, mode="clip"))

    def mask(self, outlines: list[Points], times: float = 1.0, px: int = CELL_PX) -> Image:
        mask = np.zeros((self.size_px[1] // px, self.size_px[0] // px), np.uint8)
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
        return cv2.warpPerspective(bgr, warp, self.size_px, flags=flags, borderMode=cv2.BORDER_CONSTANT)


def glance_at(overhead: Image) -> Image:
    """A small, smooth picture in log levels, in which noise and fine patterns have averaged out."""
    return cv2.GaussianBlur(log_levels(halved(halved(overhead))), (3, 3), 0.7)


def apart(levels: Image, others: Image) -> Image:
    """How far colours differ, in the channel where they differ most."""
    gap = np.abs(levels - others)
    most: Image = np.maximum(np.maximum(gap[..., 0], gap[..., 1]), gap[..., 2])
    return most


def _median(colours: Image) -> Image:
    """NumPy's own takes several times as long, over so few."""
    middle: Image = np.sort(colours, axis=0)[len(colours) // 2]
    return middle


def _is_shade_of(gaps: Image, brighter: float) -> Image:
    light, red, blue = np.moveaxis(gaps @ OPPONENTS.T, -1, 0)
    shade: Image = (light > -DEEPEST_SHADOW) & (light < brighter) & (np.maximum(abs(red), abs(blue)) < 0.08)
    return shade


@dataclass(frozen=True, eq=False)
class Tabletop:
    """The bare table as it showed between the cards at the deal. It measures the light ever after."""

    area: Area
    levels: Image
    known: Image  # where nothing lay on it

    @classmethod
    def between(cls, area: Area, glance: Image, open_table: Image, cards: list[Points]) -> "Tabletop":
        known = cv2.erode(open_table.astype(np.uint8), np.ones((5, 5), np.uint8)) > 0
        return cls(area, glance, known & ~area.mask(cards, 1.25))

    @classmethod
    def around(cls, cards: list[Points], plane: Plane, bgr: Image) -> "Tabletop":
        area = Area.around(np.mean(cards, axis=1), plane, bgr)
        overhead = area.overhead(bgr, plane)
        marks = mark(overhead)
        in_frame = area.overhead(np.full((*bgr.shape[:2], 1), 255, np.uint8), plane)[1::4, 1::4] == 255
        free, arms = in_frame & (marks.cores[::2, ::2] < 0.4), marks.arms[::2, ::2] > 0.4
        if arms[free].sum() < 0.15 * free.sum():  # more than that is a cloth that looks like a sleeve
            free &= ~arms
        return cls.between(area, glance_at(overhead), free, cards)

    @cached_property
    def _samples(self) -> tuple[Image, Image]:
        rows, columns = np.nonzero(self.known if self.known.sum() > 20 else np.ones_like(self.known))
        chosen = np.random.default_rng(0).permutation(len(rows))[:400]
        return rows[chosen], columns[chosen]

    @cached_property
    def _slopes(self) -> Image:
        y, x = np.mgrid[-1 : 1 : self.known.shape[0] * 1j, -1 : 1 : self.known.shape[1] * 1j]
        return np.dstack([np.ones_like(x), x, y]).astype(np.float32)

    def light(self, glance: Image) -> Image:
        """How the light has changed since the deal, as a slope across the table that arms do not sway."""
        change, slopes = glance[self._samples] - self.levels[self._samples], self._slopes[self._samples]
        fit = np.vstack([_median(change), np.zeros((2, 3))])
        for allowed in (0.2, 0.1, 0.05):
            weighted = slopes * (1 / (1 + (apart(change, slopes @ fit) / allowed) ** 2) ** 2)[:, None]
            fit = np.linalg.solve(weighted.T @ slopes + 1e-3 * np.eye(3), weighted.T @ change)
        return cv2.transform(self._slopes, fit.T.astype(np.float32))

    def share_of_ground(self, levels: Image, near: Points) -> float:
        """How much of a picture has the table's usual colour."""
        return float(_is_shade_of(levels - _median(self._colours(near)), 0.12).mean())

    def _colours(self, near: Points) -> Image:
        row, column = self.area.cells(near)
        rows, columns = self._samples
        nearest = np.argsort((rows - row) ** 2 + (columns - column) ** 2)[:60]
        colours: Image = self.levels[rows[nearest], columns[nearest]]
        return colours

    def shows_in(self, glance: Image) -> bool:
        """It looks as it did or, if a knock has shifted its pattern, is as boldly patterned."""
        now, then = glance[self._samples], self.levels[self._samples]
        ours, theirs = (np.ptp(np.percentile(each, (30, 85), axis=0), axis=0) + 0.05 for each in (now, then))
        is_as_bold = np.abs(np.log(ours / theirs)).max() < 0.35
        return bool(is_as_bold or (apart(now, then) < CHANGED).mean() > 0.5)
