"""Measures how a swaying stand has shifted the picture, against one picture, so that errors do not add up."""

import cv2
import numpy as np

from calibration.knocks import Homography
from vision.frames.frame import Image
from vision.likeness import log_levels
from vision.nets.locator import CARD_PX

CORNERS = 70
FEWEST = 10
LEAST_SPREAD_PX = 1.2 * CARD_PX  # corners closer together may all be on one card, and move with it
UNSTIRRED = 0.15  # of a corner's contrast: about a fifth of a pixel
_AROUND = np.mgrid[-2:3, -2:3].reshape(2, -1)
_ENOUGH = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.03)


class Sway:
    def __init__(self, overhead: Image, still: Image) -> None:
        """`still` marks the pixels that show no arm, and lie well inside the camera's picture."""
        self._detail = _detail(overhead)
        corners = cv2.goodFeaturesToTrack(
            self._detail, CORNERS, 0.02, CARD_PX / 2, mask=still.astype(np.uint8)
        )
        self._corners = np.empty((0, 1, 2), np.float32) if corners is None else corners
        columns, rows = self._corners.astype(int).T
        self._contrast = cv2.blur(cv2.absdiff(self._detail, np.full_like(self._detail, 128)), (11, 11))[
            rows, columns
        ].T
        self.found = 0.0  # the share of the corners that agreed, at the latest look
        self._around = (rows.T + _AROUND[0]) * overhead.shape[1] + columns.T + _AROUND[1]
        self._last_seen = np.zeros(self._around.shape)

    def has_stirred(self, overhead: Image) -> bool:
        """Since the last time that it had. A firm stand seldom does, and this is far quicker than `shift`."""
        seen = np.log(overhead.take(3 * self._around + 1, mode="clip") + 10.0)
        if self.found and np.median((seen - self._last_seen).std(axis=1) - UNSTIRRED * seen.std(axis=1)) < 0:
            return False
        self._last_seen = seen
        return True

    def shift(self, overhead: Image) -> Homography | None:
        """From that overhead picture to this one."""
        self.found = 0.0
        if len(self._corners) < FEWEST:
            return None
        moved, followed, errors = cv2.calcOpticalFlowPyrLK(
            self._detail,
            _detail(overhead),
            self._corners,
            self._corners.copy(),
            winSize=(11, 11),
            maxLevel=1,
            criteria=_ENOUGH,
        )
        good = (followed == 1) & (
            errors < 0.7 * self._contrast
        )  # noise has corners too, but never twice alike
        if good.sum() < FEWEST:
            return None
        before = self._corners[good]
        motion, agree = cv2.estimateAffinePartial2D(
            before, moved[good], ransacReprojThreshold=0.7, maxIters=60
        )
        if motion is None or agree.sum() < max(FEWEST, 0.4 * good.sum()):
            return None
        if np.linalg.norm(before[agree[:, 0] == 1].std(axis=0)) < LEAST_SPREAD_PX:
            return None
        self.found = float(agree.sum() / len(self._corners))
        return np.vstack([motion, (0, 0, 1)])


def _detail(overhead: Image) -> Image:
    """Without the light, which optical flow would take for movement."""
    levels = log_levels(cv2.cvtColor(overhead, cv2.COLOR_BGR2GRAY))
    return cv2.addWeighted(levels, 150, cv2.blur(levels, (15, 15)), -150, 128, dtype=cv2.CV_8U)
