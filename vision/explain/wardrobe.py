"""Tells one arm from another by its colours. Only a number leaves here, so no colour is ever stored."""

from collections.abc import Iterable

import numpy as np

from vision.frames.frame import Image
from vision.likeness import OPPONENTS

SAME_COLOUR = 0.11  # in log levels
_SHADE_COUNTS_LESS = np.array([0.4, 1, 1], np.float32)


class Wardrobe:
    """Of one part of the arm."""

    def __init__(self) -> None:
        self._colours: list[list[Image]] = []  # the latest of each number

    def number(self, sights: Iterable[Image | None]) -> int | None:
        """The same for the same colour. None if the part showed in no sight."""
        shown = [levels for levels in sights if levels is not None]
        if not shown:
            return None
        colour = OPPONENTS @ np.median(shown, axis=0) * _SHADE_COUNTS_LESS
        gaps = [np.linalg.norm(np.mean(latest, axis=0) - colour) for latest in self._colours]
        if min(gaps, default=np.inf) > SAME_COLOUR:
            self._colours.append([colour])
            return len(gaps)
        number = int(np.argmin(gaps))
        self._colours[number] = [*self._colours[number][-5:], colour]
        return number
