"""The colours that a table or a back is known to have, in light or in shadow."""

import cv2
import numpy as np

from vision.frames.frame import Image
from vision.likeness import OPPONENTS

# Colours are counted in bins of brightness and of two kinds of hue, in log levels.
_BINS = 64
_WIDTHS = np.array([0.08, 0.04, 0.04])
_LEAST = np.array([1.3, -1.28, -1.28])
_TO_BINS = np.column_stack([OPPONENTS, -_LEAST]) / _WIDTHS[:, None]
_BINS_DARKER = range(-2, 10)
_RAREST = 1 / 2000


def bins_of(levels: Image) -> Image:
    light, red, blue = cv2.split(cv2.transform(levels, _TO_BINS).clip(0, _BINS - 1).astype(np.int32))
    return (light * _BINS + red) * _BINS + blue


class Palette:
    def __init__(self, bins: Image) -> None:
        common = np.bincount(bins, minlength=_BINS**3).reshape((_BINS,) * 3) > len(bins) * _RAREST
        near = np.stack([cv2.dilate(hues.view(np.uint8), np.ones((3, 3), np.uint8)) for hues in common])
        self._holds = np.any([np.roll(near, -darker, axis=0) for darker in _BINS_DARKER], axis=0).ravel()

    def holds(self, bins: Image) -> Image:
        holds: Image = self._holds[bins]
        return holds
