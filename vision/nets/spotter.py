"""A net that compares the table with how it was dealt, and says what lies uppermost at each spot."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import nets
from vision.frames.frame import Image


@dataclass(frozen=True, eq=False)
class Dealt:
    """The playing area from above, in log levels, and what the net is given to compare it with."""

    levels: Image
    planes: Image  # channels first: less twice the levels, the table's and the backs' colour; then the backs

    @classmethod
    def of(cls, levels: Image, backs: Image) -> "Dealt":
        mask = backs.astype(np.float32)
        table_colour = _nearby(levels, 1 - mask, 63, cv2.blur(levels, (63, 63)))
        colours = (levels, table_colour, _nearby(levels, mask, 127, table_colour))
        return cls(levels, np.array([*(-2 * plane for each in colours for plane in cv2.split(each)), mask]))

    def part(self, window: tuple[slice, slice]) -> "Dealt":
        return Dealt(self.levels[window], self.planes[:, *window])


def _nearby(levels: Image, mask: Image, reach: int, otherwise: Image) -> Image:
    weights = cv2.merge([mask] * 3)
    total, weight = (cv2.blur(each, (reach, reach)) for each in (levels * weights, weights))
    colour: Image = (total + 0.002 * otherwise) / (weight + 0.002)
    return colour


@dataclass(frozen=True, eq=False)
class Spotted:
    """At half the picture's size."""

    cores: Image  # probabilities, for backs and for faces
    uppermost: Image


def spotter_input(levels: Image, dealt: Dealt) -> Image:
    planes = dealt.planes.copy()
    gaps = planes[:-1].reshape(3, 3, *levels.shape[:2])
    gaps += 2 * np.ascontiguousarray(levels.transpose(2, 0, 1))
    return planes.transpose(1, 2, 0)


def spot(levels: Image, dealt: Dealt) -> Spotted:
    """`levels` are in the light of the deal."""
    maps = nets.run("spotter", picture=spotter_input(levels, dealt))
    return Spotted(nets.sigmoid(maps[:2]), maps[2:].argmax(axis=0))
