"""The table's plane: how spots on the table, in card widths, appear in the picture."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[Any]  # any shape that ends in 2


def project(homography: NDArray[Any], points: ArrayLike) -> Points:
    mapped = np.asarray(points, np.float64) @ homography[:, :2].T + homography[:, 2]
    flat: Points = mapped[..., :2] / mapped[..., 2:]
    return flat


@dataclass(frozen=True, eq=False)
class Plane:
    homography: NDArray[Any]  # table to pixels
    card_height: float  # in card widths; 1 for square tiles

    @cached_property
    def _inverse(self) -> NDArray[Any]:
        return np.linalg.inv(self.homography)

    def to_pixels(self, spots: ArrayLike) -> Points:
        return project(self.homography, spots)

    def to_table(self, pixels: ArrayLike) -> Points:
        return project(self._inverse, pixels)

    def scales(self, spot: ArrayLike) -> tuple[float, float]:
        """Pixels to a card width at a spot: across the line of sight, and (fewer) along it."""
        step = 0.01
        here, *beside = self.to_pixels(np.asarray(spot) + np.array([(0, 0), (step, 0), (0, step)]))
        most, least = np.linalg.svd((np.array(beside) - here) / step, compute_uv=False)
        return float(most), float(least)

    def tilt_degrees(self, spot: ArrayLike) -> float:
        """How far from straight down the camera looks at a spot."""
        across, along = self.scales(spot)
        return float(np.degrees(np.arccos(along / across)))
