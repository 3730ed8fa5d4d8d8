"""What the spotter makes of the playing area, kept up to date only where the picture has changed."""

import cv2
import numpy as np

from vision.frames.frame import Image
from vision.likeness import log_levels
from vision.locator import STRIDE
from vision.spotter import BACK, COVER, FACE, TABLE, Dealt, spot
from vision.tracking.overhead import CELL_PX, CHANGED, MARK_PX, apart

Window = tuple[int, int, int, int]  # left, top, right and bottom, in the overhead picture
_CONTEXT_PX = 24  # what the net needs around a change


class Chart:
    def __init__(self, dealt: Dealt) -> None:
        self._dealt = dealt
        height, width = dealt.backs.shape
        self.cores = np.zeros((2, height // MARK_PX, width // MARK_PX), np.float32)  # of backs, and of faces
        self.uppermost = np.zeros(self.cores.shape[1:], np.uint8)
        self.changed_at = np.zeros((height // CELL_PX, width // CELL_PX))
        self.bare_at = np.full(self.changed_at.shape, -np.inf)  # or under a face
        self.back_since = np.full(self.changed_at.shape, np.inf)  # arms aside
        self._examined = np.full((*self.changed_at.shape, 3), np.inf, np.float32)  # as the net last saw it

    def update(self, t: float, overhead: Image, glance: Image, light: Image) -> bool:
        """Whether anything had changed."""
        # A hand on a wooden table changes little as it leaves.
        enough = np.where(self.uppermost[::2, ::2] == COVER, 0.7 * CHANGED, CHANGED)
        changed = cv2.blur((apart(glance, self._examined) > enough).astype(np.float32), (3, 3)) > 0.3
        self.changed_at[changed] = t
        windows = _windows(changed, overhead.shape)
        for window in windows:
            self._examine(overhead, glance, light, window)
        uppermost = self.uppermost[::2, ::2]
        no_back = (uppermost == TABLE) | (uppermost == FACE)
        self.bare_at[no_back], self.back_since[no_back] = t, np.inf
        self.back_since[(uppermost == BACK) & (self.back_since > t)] = t
        return bool(windows)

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
    _, _, boxes, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(changed.astype(np.uint8), np.ones((reach, reach), np.uint8))
    )
    windows = []
    for x, y, width, height in (boxes[1:, :4] * CELL_PX).tolist():
        wide, tall = (
            min(-(-width // STRIDE) * STRIDE, shape[1]),
            min(-(-height // STRIDE) * STRIDE, shape[0]),
        )
        left = min(max(0, (x - (wide - width) // 2) // CELL_PX * CELL_PX), shape[1] - wide)
        top = min(max(0, (y - (tall - height) // 2) // CELL_PX * CELL_PX), shape[0] - tall)
        windows.append((left, top, left + wide, top + tall))
    if sum((right - left) * (bottom - top) for left, top, right, bottom in windows) > shape[0] * shape[1]:
        return [(0, 0, shape[1], shape[0])]
    return windows
