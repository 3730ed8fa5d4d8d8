"""What can be told from the overhead picture without a net: the light, and the bare table."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.plane import Plane, Points
from vision.area import Area
from vision.frames.frame import Image
from vision.likeness import OPPONENTS, log_levels
from vision.nets.crops import halved
from vision.nets.locator import mark

CHANGED = 0.13  # in log levels: above noise and flicker, below a pale card on a pale table
DEEPEST_SHADOW = 0.5
BEYOND_THE_FRAME = 2.6  # darker than any table


def glance_at(overhead: Image) -> Image:
    """A small, smooth picture in log levels, in which noise and fine patterns have averaged out."""
    return cv2.GaussianBlur(log_levels(halved(halved(overhead))), (3, 3), 0.7)


def apart(levels: Image, others: Image) -> Image:
    """How far colours differ, in the channel where they differ most."""
    gap = np.abs(levels - others)
    most: Image = np.maximum(np.maximum(gap[..., 0], gap[..., 1]), gap[..., 2])
    return most


def median(colours: Image) -> Image:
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
        in_frame = area.overhead(np.full_like(bgr, 255), plane)[1::4, 1::4, 0] == 255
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
        fit = np.vstack([median(change), np.zeros((2, 3))])
        for allowed in (0.2, 0.1, 0.05):
            weighted = slopes * (1 / (1 + (apart(change, slopes @ fit) / allowed) ** 2) ** 2)[:, None]
            fit = np.linalg.solve(weighted.T @ slopes + 1e-3 * np.eye(3), weighted.T @ change)
        return cv2.transform(self._slopes, fit.T.astype(np.float32))

    def share_of_ground(self, levels: Image, near: Points) -> float:
        """How much of a picture has the table's usual colour."""
        return float(_is_shade_of(levels - median(self._colours(near)), 0.12).mean())

    def _colours(self, near: Points) -> Image:
        row, column = divmod(self.area.cells(near), self.known.shape[1])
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
