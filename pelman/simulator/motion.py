"""Where a thing is at each moment. Lengths are in card widths; x runs right and y down the table."""

import math
from bisect import bisect_right
from typing import NamedTuple

import cv2
import numpy as np

from calibration.plane import Points


class Pose(NamedTuple):
    x: float
    y: float
    z: float = 0.0  # above the table
    angle: float = 0.0
    flip: float = 0.0  # a card's turn about its long axis: 0 is face down, pi face up
    grip: float = 0.0  # a hand's fingers: 0 spread, 1 pinching

    def distance(self, other: "Pose") -> float:
        return math.hypot(self.x - other.x, self.y - other.y)

    def shifted(self, direction: float, by: float) -> "Pose":
        return self._replace(x=self.x + by * math.cos(direction), y=self.y + by * math.sin(direction))

    @property
    def face_up(self) -> bool:
        return math.cos(self.flip) < 0


def corners(pose: Pose, width: float, height: float) -> Points:
    """Four x, y, z, clockwise from the top left of whichever side is uppermost."""
    across = abs(math.cos(pose.flip))
    rise = math.sin(pose.flip) * (-1 if pose.face_up else 1)
    cos, sin = math.cos(pose.angle), math.sin(pose.angle)
    w, h = width / 2, height / 2
    return np.array(
        [
            (
                pose.x + u * across * cos - v * sin,
                pose.y + u * across * sin + v * cos,
                pose.z + w * abs(rise) + u * rise,
            )
            for u, v in ((-w, -h), (w, -h), (w, h), (-w, h))
        ]
    )


def overlap(a: Pose, b: Pose, height: float, margin: float = 0.0) -> float:
    """The area that two cards share when each is grown by `margin` all round."""
    size = (1 + 2 * margin, height + 2 * margin)
    if a.distance(b) >= math.hypot(*size):
        return 0.0
    first, second = (corners(pose, *size)[:, :2].astype(np.float32) for pose in (a, b))
    return max(0.0, cv2.intersectConvexConvex(first, second)[0])


class Track:
    """One thing's poses, which are added in order of time. Between two it eases in and out."""

    def __init__(self, pose: Pose, appears: float = -1.0) -> None:
        self._times = [appears]
        self._poses = [pose]

    @property
    def last(self) -> Pose:
        return self._poses[-1]

    @property
    def end(self) -> float:
        return self._times[-1]

    def move(self, start: float, seconds: float, pose: Pose) -> float:
        """Go to `pose`, leaving at `start` or once the last move is over. Returns when it gets there."""
        start = max(start, self.end)
        self._times += [start, start + seconds]
        self._poses += [self.last, pose]
        return self.end

    def at(self, t: float) -> Pose | None:
        i = bisect_right(self._times, t)
        if i == 0:
            return None
        if i == len(self._times) or self._poses[i - 1] is self._poses[i]:
            return self._poses[i - 1]
        share = (t - self._times[i - 1]) / (self._times[i] - self._times[i - 1])
        eased = share * share * (3 - 2 * share)
        return Pose(*(a + (b - a) * eased for a, b in zip(*self._poses[i - 1 : i + 1], strict=True)))

    def resting_since(self, t: float) -> float | None:
        """None while it moves, and before it appears."""
        i = bisect_right(self._times, t)
        resting = i == len(self._times) or (i > 0 and self._poses[i - 1] is self._poses[i])
        return self._times[i - 1] if resting else None
