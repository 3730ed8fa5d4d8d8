"""A thing as the camera sees it, with its shadow, ready to be laid over a picture."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.plane import Points
from pelman.simulator.art.brush import Sprite
from pelman.simulator.lens import Lens
from vision.frames.frame import Image

Box = tuple[int, int, int, int]  # left, top, right and bottom, in pixels
CARD_THICKNESS = 0.045  # as its shadow shows it: cards never lie quite flat


@dataclass(frozen=True)
class Shadow:
    # Where it falls and how soft it is, for each card width of height.
    falls: tuple[float, float]
    softness: float
    depth: float


SOFT = Shadow((0.3, 0.42), softness=0.22, depth=0.42)
HARD = Shadow((0.7, 0.9), softness=0.06, depth=0.6)


@dataclass(frozen=True, eq=False)
class Patch:
    box: Box
    bgr: Image
    through: Image  # how much of what lies beneath still shows, out of 255, in three channels

    def lay_on(self, picture: Image, within: Box | None = None) -> None:
        left, top, right, bottom = shared(self.box, within or self.box)
        if left < right and top < bottom:
            x, y = self.box[:2]
            part = np.s_[top - y : bottom - y, left - x : right - x]
            beneath = picture[top:bottom, left:right]
            cv2.multiply(beneath, self.through[part], beneath, scale=1 / 255)
            cv2.add(beneath, self.bgr[part], beneath)


def shared(a: Box, b: Box) -> Box:
    return max(a[0], b[0]), max(a[1], b[1]), min(a[2], b[2]), min(a[3], b[3])


def sprite_to_pixels(sprite: Sprite, pixels: Points) -> Points:
    rows, columns = sprite.bgra.shape[:2]
    edges = np.array([(0, 0), (columns, 0), (columns, rows), (0, rows)], np.float32) - 0.5
    return cv2.getPerspectiveTransform(edges, pixels.astype(np.float32))


@dataclass(frozen=True)
class Painter:
    lens: Lens
    blur_px: float
    shadow: Shadow = SOFT

    def patch(
        self, sprite: Sprite, corners: Points, coarse: int = 1, streak: Points | None = None
    ) -> Patch | None:
        """The sprite stretched over four x, y, z, and smeared over `streak` pixels across and down.

        `coarse` works at a fraction of the resolution.
        """
        lift = float(corners[:, 2].mean()) + CARD_THICKNESS
        fallen = np.zeros((4, 3))
        fallen[:, :2] = corners[:, :2] + (corners[:, 2:] + CARD_THICKNESS) * self.shadow.falls
        pixels, shadow_pixels = self.lens.to_pixels(corners), self.lens.to_pixels(fallen)
        softness = max(0.8, self.shadow.softness * lift * self.lens.card_px())
        smear = 0.0 if streak is None else float(abs(streak).max())
        box = self._box(np.vstack([pixels, shadow_pixels]), 2 * (softness + self.blur_px) + 1 + smear / 2)
        if box is None:
            return None
        bgra = _warp(sprite.bgra, sprite_to_pixels(sprite, pixels), box, coarse)
        if self.blur_px > 0.4 * coarse:
            bgra = cv2.GaussianBlur(bgra, (0, 0), self.blur_px / coarse)
        # A soft shadow needs few pixels.
        step = max(coarse, int(softness / 1.5))
        shadow = _warp(sprite.bgra, sprite_to_pixels(sprite, shadow_pixels), box, step)
        shadow = cv2.GaussianBlur(cv2.extractChannel(shadow, 3), (0, 0), softness / step)
        lit = cv2.resize(cv2.convertScaleAbs(shadow, alpha=-self.shadow.depth, beta=255), bgra.shape[1::-1])
        through = cv2.multiply(lit, cv2.bitwise_not(cv2.extractChannel(bgra, 3)), scale=1 / 255)
        bgr = cv2.cvtColor(bgra, cv2.COLOR_BGRA2BGR)
        if streak is not None and smear > 1:
            bgr, through = _smeared(bgr, streak / coarse), _smeared(through, streak / coarse)
        if coarse > 1:
            size = (box[2] - box[0], box[3] - box[1])
            bgr, through = cv2.resize(bgr, size), cv2.resize(through, size)
        return Patch(box, bgr, cv2.cvtColor(through, cv2.COLOR_GRAY2BGR))

    def _box(self, pixels: Points, margin: float) -> Box | None:
        (left, top), (right, bottom) = pixels.min(axis=0) - margin, pixels.max(axis=0) + margin
        box = shared((int(left), int(top), math.ceil(right), math.ceil(bottom)), (0, 0, *self.lens.size))
        return box if box[0] < box[2] and box[1] < box[3] else None


def _smeared(picture: Image, streak: Points) -> Image:
    x, y = (round(float(each) / 2) for each in streak)
    line = np.zeros((2 * abs(y) + 1, 2 * abs(x) + 1), np.float32)
    cv2.line(line, (abs(x) - x, abs(y) - y), (abs(x) + x, abs(y) + y), (1,))
    return cv2.filter2D(picture, -1, line / line.sum(), borderType=cv2.BORDER_REPLICATE)


def _warp(bgra: Image, to_pixels: Points, box: Box, step: int) -> Image:
    width, height = box[2] - box[0], box[3] - box[1]
    size = (max(1, width // step), max(1, height // step))
    x, y = size[0] / width, size[1] / height
    into_box = np.array([(x, 0, (0.5 - box[0]) * x - 0.5), (0, y, (0.5 - box[1]) * y - 0.5), (0, 0, 1)])
    return cv2.warpPerspective(bgra, into_box @ to_pixels, size)
