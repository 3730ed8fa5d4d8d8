"""What the spotter makes of the playing area, kept up to date only where the picture has changed."""

import math

import cv2
import numpy as np

from vision.area import CELL_PX, MARK_PX
from vision.evidence import COVER, FACE, TABLE
from vision.frames.frame import Image
from vision.likeness import log_levels
from vision.measure.overhead import CHANGED, apart
from vision.nets.locator import STRIDE
from vision.nets.spotter import Dealt, spot

Window = tuple[int, int, int, int]  # left, top, right and bottom, in the overhead picture
_CONTEXT_PX = 24  # what the net needs around a change
_RUN_PX = 2500  # starting the net costs as much as a window of this many pixels


class Chart:
    def __init__(self, dealt: Dealt) -> None:
        self._dealt = dealt
        height, width = dealt.levels.shape[:2]
        self.cores = np.zeros((2, height // MARK_PX, width // MARK_PX), np.float32)  # of backs, and of faces
        self.uppermost = np.zeros(self.cores.shape[1:], np.uint8)
        self.changed = np.zeros((height // CELL_PX, width // CELL_PX), bool)  # at the latest look
        self._examined = np.full((*self.changed.shape, 3), np.inf, np.float32)  # as the net last saw it

    def update(self, overhead: Image, glance: Image, light: Image) -> None:
        # A hand on a wooden table changes little as it leaves.
        was_covered = self.uppermost[::2, ::2] == COVER
        enough = np.where(was_covered, np.float32(0.7 * CHANGED), np.float32(CHANGED))
        self.changed = cv2.blur((apart(glance, self._examined) > enough).astype(np.float32), (3, 3)) > 0.3
        for window in _windows(self.changed, overhead.shape) if self.changed.any() else ():
            self._examine(overhead, glance, light, window)
        self.changed |= was_covered & (self.uppermost[::2, ::2] == FACE)

    def clear(self, mask: Image) -> None:
        """A closer look has found only table here."""
        self.uppermost[mask & (self.uppermost != COVER)], self.cores[:, mask] = TABLE, 0

    def mark(self, mask: Image, side: int) -> None:
        """A closer look has found a card here that the spotter took for table."""
        self.uppermost[mask & (self.uppermost == TABLE)] = side

    def forget(self) -> None:
        self._examined[:] = np.inf

    def _examine(self, overhead: Image, glance: Image, light: Image, window: Window) -> None:
        left, top, right, bottom = window
        part = _part(window, 1)
        levels = log_levels(overhead[part]) - cv2.resize(
            light[_part(window, CELL_PX)], (right - left, bottom - top)
        )
        spotted = spot(levels, self._dealt.part(part))
        # The net sees too little around a window's own edge.
        x0, y0 = (edge + _CONTEXT_PX // 2 * (edge > 0) for edge in (left, top))
        x1 = right - _CONTEXT_PX // 2 * (right < overhead.shape[1])
        y1 = bottom - _CONTEXT_PX // 2 * (bottom < overhead.shape[0])
        inner, within = (x0, y0, x1, y1), _part((x0 - left, y0 - top, x1 - left, y1 - top), MARK_PX)
        self.cores[:, *_part(inner, MARK_PX)] = spotted.cores[:, *within]
        self.uppermost[_part(inner, MARK_PX)] = spotted.uppermost[within]
        self._examined[_part(inner, CELL_PX)] = glance[_part(inner, CELL_PX)]


def _part(window: Window, px: int) -> tuple[slice, slice]:
    left, top, right, bottom = (edge // px for edge in window)
    return np.s_[top:bottom, left:right]


def _windows(changed: Image, shape: tuple[int, ...]) -> list[Window]:
    reach = 2 * (_CONTEXT_PX // CELL_PX) + 1
    count, blots = cv2.connectedComponents(
        cv2.dilate(changed.astype(np.uint8), np.ones((reach, reach), np.uint8))
    )
    cells, labels = cv2.findNonZero(changed.view(np.uint8)).reshape(-1, 2) * CELL_PX, blots[changed]
    windows = [window for blot in range(1, count) for window in _covering(cells[labels == blot], shape)]
    return windows if _cost(windows) <= shape[0] * shape[1] else [(0, 0, shape[1], shape[0])]


def _covering(cells: Image, shape: tuple[int, ...]) -> list[Window]:
    """An arm that lies aslant is covered by a flight of small windows for less than by one large one."""
    x, y, width, height = cv2.boundingRect(cells)
    (left, right), (top, bottom) = _span(x, width, shape[1]), _span(y, height, shape[0])
    whole = [(left, top, right, bottom)]
    if max(width, height) + CELL_PX <= 4 * _CONTEXT_PX:
        return whole
    before = cells[:, 0] < x + width / 2 if width >= height else cells[:, 1] < y + height / 2
    return min(whole, _covering(cells[before], shape) + _covering(cells[~before], shape), key=_cost)


def _span(first: int, length: int, limit: int) -> tuple[int, int]:
    length += CELL_PX - 1
    size = min(math.ceil((length + 2 * _CONTEXT_PX) / STRIDE) * STRIDE, limit)
    start = min(max((2 * first + length - size) // 2 // CELL_PX * CELL_PX, 0), limit - size)
    return start, start + size


def _cost(windows: list[Window]) -> int:
    return sum((right - left) * (bottom - top) + _RUN_PX for left, top, right, bottom in windows)
