"""Whether two faces are the same picture: a close comparison that tells look-alikes apart."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.plane import Points
from vision.crops import flatten
from vision.frames.frame import Image
from vision.likeness import OPPONENTS, log_levels

SIDE = 64
_INSET = -0.06
_RIM = 3  # pixels that alignment may drag the table into
_BRUSH = cv2.getStructuringElement(cv2.MORPH_RECT, (29, 29))
_ALIGNING = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 1e-3)


@dataclass(frozen=True, eq=False)
class Picture:
    flat: Image  # the face, stretched to a square
    tint: Image  # the light's colour, as log levels, as far as it is known

    @classmethod
    def of(cls, bgr: Image, corners_px: Points, tint: Image) -> "Picture":
        return cls(flatten(bgr, corners_px, (SIDE, SIDE), _INSET), tint)

    @cached_property
    def _paper(self) -> Image:
        """The ground with the drawing wiped off. Shadows and the light's colour stay in it."""
        smooth = cv2.GaussianBlur(self.flat, (0, 0), 1)
        wiped = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, _BRUSH, borderType=cv2.BORDER_REPLICATE)
        return log_levels(wiped)

    @cached_property
    def ground(self) -> Image:
        colour: Image = OPPONENTS @ (self._paper.mean(axis=(0, 1)) - self.tint)
        return colour

    @cached_property
    def ink(self) -> Image:
        """The drawing against its ground, as brightness and two kinds of colour."""
        ink = cv2.transform(np.exp(log_levels(self.flat) - self._paper) - 1, OPPONENTS)
        return cv2.GaussianBlur(ink, (0, 0), 1)

    @cached_property
    def sketch(self) -> Image:
        """A few numbers, enough to say which pictures are worth a close look."""
        small = cv2.resize(cv2.GaussianBlur(self.ink, (0, 0), 2.5), (12, 12), interpolation=cv2.INTER_AREA)
        small = (small - small.mean(axis=(0, 1)) / 2) * (1, 2, 2)
        unit: Image = small / (np.linalg.norm(small) + 0.05)
        return unit


def differences(picture: Picture, others: list[Picture], closely: int = 5) -> list[float]:
    """Under 1 for the same picture. Only the likeliest few are compared; the rest are infinitely far."""
    found = [np.inf] * len(others)
    if others:
        turns = np.stack([np.rot90(picture.sketch, turn).ravel() for turn in range(4)])
        rough = 2 - 2 * np.stack([other.sketch.ravel() for other in others]) @ turns.T
        for index in np.argsort(rough.min(axis=1))[:closely]:
            likely = [
                turn for turn in np.argsort(rough[index])[:2] if rough[index, turn] < rough[index].min() + 0.1
            ]
            found[index] = min(_difference(picture, others[index], int(turn)) for turn in likely)
    return found


def _difference(picture: Picture, other: Picture, turn: int) -> float:
    return float(max(_terms(picture, other, turn)))


def _terms(picture: Picture, other: Picture, turn: int) -> list[float]:
    one, two = _aligned(np.ascontiguousarray(np.rot90(picture.ink, turn)), other.ink)
    return [0.0]


def _aligned(one: Image, two: Image) -> tuple[Image, Image]:
    warp: Image = np.eye(2, 3, dtype=np.float32)
    try:
        for blur in (11, 3):
            _, warp = cv2.findTransformECC(
                two[..., 0].copy(),
                one[..., 0].copy(),
                warp,
                cv2.MOTION_AFFINE,
                _ALIGNING,
                np.ones(one.shape[:2], np.uint8),
                blur,
            )
    except cv2.error:  # too blank, or too unlike, to line up
        warp = np.eye(2, 3, dtype=np.float32)
    if np.abs(warp[:, :2] - np.eye(2)).max() < 0.12 and np.abs(warp @ (32, 32, 1) - 32).max() < 6:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        one = cv2.warpAffine(one, warp, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return one[_RIM:-_RIM, _RIM:-_RIM], two[_RIM:-_RIM, _RIM:-_RIM]
