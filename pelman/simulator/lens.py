"""A pinhole camera over the table."""

import math
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from calibration.plane import Points, project
from pelman.simulator.deals import Deal
from pelman.simulator.game import Camera

# A focal length of one picture width is a view 53 degrees across, as on a webcam.
FOCAL_LENGTH_IN_WIDTHS = 1.0
NEAREST_DEPTH = 0.5  # card widths; anything nearer is as good as behind the camera


@dataclass(frozen=True, eq=False)
class Lens:
    matrix: Points  # 3 x 4, from the table's x, y, z to pixels
    size: tuple[int, int]

    def homography(self, z: float = 0.0) -> Points:
        """From the level at height `z` to pixels."""
        return np.column_stack([self.matrix[:, :2], self.matrix[:, 3] + z * self.matrix[:, 2]])

    def to_pixels(self, points: Points) -> Points:
        mapped = points @ self.matrix[:, :3].T + self.matrix[:, 3]
        pixels: Points = mapped[..., :2] / np.maximum(mapped[..., 2:], NEAREST_DEPTH)
        return pixels

    def to_table(self, pixels: ArrayLike) -> Points:
        return project(np.linalg.inv(self.homography()), pixels)

    def sees(self, points: Points, inset_px: float = 0.0) -> bool:
        pixels = self.to_pixels(points)
        return bool(np.all(pixels >= inset_px) and np.all(pixels <= np.array(self.size) - inset_px))

    def edge(self, direction: float, z: float = 0.0) -> float:
        """How far from the middle of the deal the view ends in a direction."""
        steps = np.arange(0, 60, 0.1)
        line = np.column_stack([steps * math.cos(direction), steps * math.sin(direction), steps * 0 + z])
        pixels = self.to_pixels(line)
        return float(steps[np.argmax(np.any((pixels < 0) | (pixels > self.size), axis=1))])

    def card_px(self, x: float = 0.0, y: float = 0.0) -> float:
        left, right = self.to_pixels(np.array([(x - 0.5, y, 0), (x + 0.5, y, 0)]))
        return math.dist(left, right)

    def knocked(self, px: tuple[float, float], degrees: float) -> "Lens":
        turn = cv2.getRotationMatrix2D((self.size[0] / 2, self.size[1] / 2), -degrees, 1)
        turn[:, 2] += np.array(px)
        return Lens(np.vstack([turn, (0, 0, 1)]) @ self.matrix, self.size)

    def quarter_turned(self) -> "Lens":
        width, height = self.size
        return Lens(np.array([(0, -1, height - 1), (1, 0, 0), (0, 0, 1)]) @ self.matrix, (height, width))


@lru_cache(maxsize=8)
def aim(camera: Camera, deal: Deal) -> Lens:
    """As close as the deal and its margin allow, unless the camera asks for a size of card."""
    focal_px = FOCAL_LENGTH_IN_WIDTHS * max(camera.size)
    if camera.card_px:
        return _lens(camera, focal_px / camera.card_px)
    x, y = (reach + camera.margin for reach in deal.reach)
    area = np.array([(-x, -y, 0), (x, -y, 0), (x, y, 0), (-x, y, 0)])
    distance = 3.0
    while True:
        lens = _lens(camera, distance)
        pixels = lens.to_pixels(area)
        off_centre = (np.array(camera.size) - pixels.min(axis=0) - pixels.max(axis=0)) / 2
        lens = lens.knocked((off_centre[0], off_centre[1]), 0)
        if lens.sees(area):
            return lens
        distance *= 1.01


def _lens(camera: Camera, distance: float) -> Lens:
    width, height = camera.size
    focal_px = FOCAL_LENGTH_IN_WIDTHS * max(camera.size)
    cos, sin = math.cos(math.radians(camera.tilt)), math.sin(math.radians(camera.tilt))
    placed = np.array([(1, 0, 0, 0), (0, cos, -sin, 0), (0, -sin, -cos, distance)])
    across = -focal_px if camera.mirrored else focal_px
    inside = np.array([(across, 0, width / 2), (0, focal_px, height / 2), (0, 0, 1)])
    return Lens(inside @ placed, camera.size).knocked((0, 0), camera.roll)
