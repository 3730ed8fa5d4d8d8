"""Where things have come to rest looking other than they did, as a pile does when a pair is laid on it."""

import cv2
import numpy as np

from vision.evidence import COVER
from vision.frames.frame import Image
from vision.measure.overhead import DEEPEST_SHADOW, apart

AT_REST_AFTER = 0.3  # seconds
# In log levels.
STILL = 0.08
STIRRED = 0.07

_FINGERS = np.ones((5, 5), np.uint8)  # the spotter may miss their tips


class Stirs:
    def __init__(self) -> None:
        self._last: Image | None = None

    def note(self, glance: Image, marks: Image, t: float) -> Image:
        if self._last is None:
            self._last, self._at_rest, self._moved_at = glance, glance.copy(), np.full(marks.shape, t)
        is_covered = cv2.dilate((marks == COVER).view(np.uint8), _FINGERS).view(bool)
        self._moved_at[is_covered | (apart(glance, self._last) > STILL)], self._last = t, glance
        rests, change = t - self._moved_at > AT_REST_AFTER, glance - self._at_rest
        # A median follows the edge of a shadow, but not the print on a card.
        shade = cv2.medianBlur(change[..., 1].copy(), 5).clip(-DEEPEST_SHADOW, DEEPEST_SHADOW)
        cv2.copyTo(glance, rests.view(np.uint8), self._at_rest)
        stirred: Image = rests & (apart(change, shade[..., None]) > STIRRED)
        return stirred
