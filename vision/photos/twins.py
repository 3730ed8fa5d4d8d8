"""Everywhere in a picture that something shows again, the same size and the same way round."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.plane import Points
from vision.frames.frame import Image
from vision.likeness import OPPONENTS, log_levels
from vision.nets.crops import grown, halved, size_px

_SIDE_PX = 13  # what is sought is shrunk to about this
_SCALE_STEP = 1.26
_SAME_HUE = 0.1
_LEAST_IN_PICTURE = 0.4


@dataclass(frozen=True, eq=False)
class Twins:
    centres_px: Points
    cut: Image  # which of them the picture's edge runs through

    def crookedness(self) -> float:
        """How far the middle one of three in a row usually lies from their line, as a share of the step."""
        whole = self.centres_px[~self.cut] @ (1, 1j)
        if len(whole) < 5:
            return math.inf
        steps = whole - whole[:, None]
        near = np.take_along_axis(steps, np.argsort(np.abs(steps))[:, 1:9], axis=1)
        turns = np.log(-near[:, :, None] / near[:, None])
        in_rows = turns[(np.abs(turns.real) < 0.2) & (np.abs(turns.imag) < 0.3)]
        return float(np.median(np.abs(in_rows.imag))) / 2 if len(in_rows) >= 6 else math.inf


class Likenesses:
    """One picture, made ready for seeking twins in."""

    def __init__(self, bgr: Image) -> None:
        self._halves = [bgr]
        self._details: dict[int, tuple[Image, Image]] = {}

    def twins(self, corners_px: Points, least_likeness: float) -> Twins:
        """The thing itself is among them."""
        side = size_px(corners_px)
        detail, hues = self._layers(max(0, round(math.log(side / _SIDE_PX, _SCALE_STEP))))
        size = np.array(detail.shape[1::-1])
        scale = size / self._halves[0].shape[1::-1]
        outline = grown(corners_px, 1.25) * scale
        first = outline.min(axis=0).round().clip(0, size - 1).astype(int)
        last = outline.max(axis=0).round().clip(first + 1, size).astype(int)
        shape = cv2.fillConvexPoly(
            np.zeros((last - first)[::-1], np.float32), (outline - first - 0.5).round().astype(np.int32), (1,)
        )
        likeness, in_picture = _likeness(detail, detail[first[1] : last[1], first[0] : last[0]], shape)
        best = cv2.dilate(likeness, np.ones((_SIDE_PX,) * 2, np.uint8))
        middle = first + (last - first) // 2
        y, x = np.nonzero((likeness == best) & (likeness > least_likeness))
        y, x = np.compress(np.abs(hues[y, x] - hues[middle[1], middle[0]]).max(axis=1) < _SAME_HUE, [y, x], 1)
        around, peak = np.pad(likeness, 1), likeness[y, x]
        at = np.column_stack(
            [
                x + _apex(around[y + 1, x], peak, around[y + 1, x + 2]),
                y + _apex(around[y, x + 1], peak, around[y + 2, x + 1]),
            ]
        )
        moved = at - middle
        return Twins(corners_px.mean(axis=0) + moved / scale, in_picture[y, x] < 0.8)

    def _layers(self, steps: int) -> tuple[Image, Image]:
        """Edges and marks, without the light that falls on them, and the hues that they lie on."""
        if steps not in self._details:
            while len(self._halves) <= steps // 3 and min(self._halves[-1].shape[:2]) > 1:
                self._halves.append(halved(self._halves[-1]))
            size = np.ceil(np.array(self._halves[0].shape[1::-1]) / _SCALE_STEP**steps).astype(int)
            small = cv2.resize(
                self._halves[: steps // 3 + 1][-1], size.tolist(), interpolation=cv2.INTER_AREA
            )
            levels = log_levels(small)
            sharp, soft = (cv2.GaussianBlur(levels, (0, 0), blur) for blur in (0.8, 2.2))
            self._details[steps] = sharp - soft, cv2.transform(soft, OPPONENTS[1:])
        return self._details[steps]


def _likeness(detail: Image, sought: Image, shape: Image) -> tuple[Image, Image]:
    """At each pixel: 1 for the same marks as strong, and how much of the shape is in the picture."""

    def summed(layer: Image, weights: Image) -> Image:
        return cv2.filter2D(layer, -1, weights, borderType=cv2.BORDER_CONSTANT)

    whole = np.ones(detail.shape[:2], np.float32)
    shared = sum(summed(layer, sought[..., n] * shape) for n, layer in enumerate(cv2.split(detail)))
    ours, theirs = summed(whole, (sought**2).sum(axis=2) * shape), summed((detail**2).sum(axis=2), shape)
    in_picture = summed(whole, shape / max(1, shape.sum()))
    return 2 * shared / (ours + theirs + 1e-4) * (in_picture > _LEAST_IN_PICTURE), in_picture


def _apex(before: Image, peak: Image, after: Image) -> Image:
    offsets: Image = (after - before) / (4 * peak - 2 * (before + after) + 1e-6)
    return offsets
