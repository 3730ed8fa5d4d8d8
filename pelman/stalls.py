"""Notices when play may have gone unseen: no frame was looked at, or the picture stuck and then jumped."""

import cv2
import numpy as np

from vision.frames.frame import Frame, Image

SHORTEST_STALL_S = 2.0  # nobody plays a whole try in less
STEADY_RATE_S = 0.7  # frames that always come further apart than this are a time-lapse
SAMPLES = (96, 54)
# In grey levels. A codec goes on polishing a stuck picture, so its frames are not quite the same.
STUCK_WITHIN = 0.5
JUMP = 20
# A quiet table also sticks, but the arm that ends the quiet comes in by degrees.
JUMPED_SHARE = 0.015


class Stalls:
    def __init__(self) -> None:
        self._samples: Image | None = None
        self._t = self._interval = self._moved_at = 0.0

    def ended_by(self, frame: Frame) -> float | None:
        """When the stall began, if this is the first frame after one."""
        samples = cv2.resize(frame.bgr, SAMPLES, interpolation=cv2.INTER_NEAREST)
        before, last, usual = self._samples, self._t, self._interval
        self._samples, self._t = samples, frame.t
        if before is None:
            self._moved_at = frame.t
            return None
        self._interval = frame.t - last
        change = cv2.absdiff(samples, before)
        stuck_since = self._moved_at
        if change.mean() > STUCK_WITHIN:
            self._moved_at = frame.t
        if usual > STEADY_RATE_S:
            return None
        if self._interval >= SHORTEST_STALL_S:
            self._moved_at = frame.t
            return last
        was_stuck = last - stuck_since >= SHORTEST_STALL_S
        return stuck_since if was_stuck and np.mean(change.max(axis=2) > JUMP) > JUMPED_SHARE else None
