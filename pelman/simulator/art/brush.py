"""A small canvas that is drawn on in card widths, and the sprites that come of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Points
from vision.frames.frame import Image

Colour = tuple[int, int, int]  # blue, green, red
SUBPIXEL_BITS = 4


@dataclass(frozen=True, eq=False)
class Sprite:
    bgra: Image  # the colours are already multiplied by the alpha
    width: float  # card widths
    height: float


def arc(centre: Sequence[float], radii: Sequence[float], start: float = 0, end: float = 360) -> Points:
    """Part of an ellipse. Degrees run clockwise from the right."""
    angles = np.radians(np.linspace(start, end, 32))
    return np.column_stack([centre[0] + radii[0] * np.cos(angles), centre[1] + radii[1] * np.sin(angles)])


def curve(*points: Sequence[float]) -> Points:
    """Cubic Bezier curves, each starting where the last ended."""
    s = np.linspace(0, 1, 14)[:, None]
    weights = np.hstack([(1 - s) ** 3, 3 * s * (1 - s) ** 2, 3 * s * s * (1 - s), s**3])
    return np.vstack([weights @ np.array(points[i : i + 4]) for i in range(0, len(points) - 1, 3)])


def star(points: int, inner: float) -> Points:
    steps = np.arange(2 * points)
    angles = steps * math.pi / points
    radii = np.where(steps % 2, inner, 1)
    return np.column_stack([radii * np.sin(angles), -radii * np.cos(angles)])


def box(half_width: float, half_height: float, radius: float = 0.0) -> Points:
    x, y = half_width - radius, half_height - radius
    centres = ((x, y), (-x, y), (-x, -y), (x, -y))
    return np.vstack([arc(c, (radius, radius), 90 * i, 90 * i + 90)[::3] for i, c in enumerate(centres)])


def mix(a: Colour, b: Colour, share: float) -> Colour:
    blue, green, red = (round(x + (y - x) * share) for x, y in zip(a, b, strict=True))
    return blue, green, red


class Canvas:
    """Its origin is in the middle. It starts transparent."""

    def __init__(self, width: float, height: float, scale: float) -> None:
        self.width, self.height, self.scale = width, height, scale
        self.bgra = np.zeros((round(height * scale), round(width * scale), 4), np.uint8)

    def fill(self, shape: ArrayLike, colour: Colour, edge: Colour | None = None) -> None:
        cv2.fillPoly(self.bgra, [self._pixels(shape)], (*colour, 255), cv2.LINE_AA, SUBPIXEL_BITS)
        if edge:
            self.line(shape, edge, 0.007, closed=True)

    def line(self, shape: ArrayLike, colour: Colour, width: float, closed: bool = False) -> None:
        thickness = max(1, round(width * self.scale))
        points = [self._pixels(shape)]
        cv2.polylines(self.bgra, points, closed, (*colour, 255), thickness, cv2.LINE_AA, SUBPIXEL_BITS)

    def dot(self, centre: Sequence[float], radius: float, colour: Colour, edge: Colour | None = None) -> None:
        self.fill(arc(centre, (radius, radius)), colour, edge)

    def paste(self, other: "Canvas", within: ArrayLike) -> None:
        """Copy the part of a canvas of the same size that lies within a shape."""
        mask = np.zeros(self.bgra.shape[:2], np.uint8)
        cv2.fillPoly(mask, [self._pixels(within)], (255,), cv2.LINE_8, SUBPIXEL_BITS)
        cv2.copyTo(other.bgra, mask, self.bgra)

    def shine(self, centre: Sequence[float], radius: float) -> None:
        """A reflection: white in its middle and fading outwards."""
        y, x = np.indices(self.bgra.shape[:2], np.float32) / self.scale
        distance = np.hypot(x - self.width / 2 - centre[0], y - self.height / 2 - centre[1])
        share = 0.95 * np.exp(-((distance / radius) ** 4))[..., None]
        self.bgra[:] = self.bgra + (self.bgra[..., 3:] - self.bgra.astype(np.float32)) * share

    def bow(self, by: float) -> None:
        """Curl the long edges up: the ends look hollowed, and one half turns from the light."""
        rows, columns = self.bgra.shape[:2]
        across = np.linspace(-1, 1, columns, dtype=np.float32)[None, :]
        down = np.linspace(-1, 1, rows, dtype=np.float32)[:, None] * (1 + 0.4 * by * (1 - across**2))
        x, y = np.broadcast_arrays((across + 1) * (columns - 1) / 2, (down + 1) * (rows - 1) / 2)
        self.bgra[:] = cv2.remap(self.bgra, x.copy(), y.copy(), cv2.INTER_LINEAR)
        self.bgra[..., :3] = self.bgra[..., :3] * (1 - by * (1 + across[..., None]) ** 2 / 2)

    def sprite(self, scale: float) -> Sprite:
        size = (max(2, round(self.width * scale)), max(2, round(self.height * scale)))
        return Sprite(cv2.resize(self.bgra, size, interpolation=cv2.INTER_AREA), self.width, self.height)

    def _pixels(self, shape: ArrayLike) -> Points:
        middle = (np.array(self.bgra.shape[1::-1]) - 1) / 2
        pixels: Points = np.rint((np.asarray(shape) * self.scale + middle) * 2**SUBPIXEL_BITS)
        return pixels.astype(np.int32)
