"""A net that compares the table with how it was dealt, and says what lies uppermost at each spot."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision import nets
from vision.frames.frame import Image


@dataclass(frozen=True, eq=False)
class Dealt:
    """The playing area from above, in log levels, and where its backs lay."""

    levels: Image
    backs: Image
    table_colour: Image  # near each pixel
    back_colour: Image

    @classmethod
    def of(cls, levels: Image, backs: Image) -> "Dealt":
        mask = backs.astype(np.float32)
        table_colour = _nearby(levels, 1 - mask, 63, cv2.blur(levels, (63, 63)))
        return cls(levels, mask, table_colour, _nearby(levels, mask, 127, table_colour))

    def part(self, window: tuple[slice, slice]) -> "Dealt":
        return Dealt(
            self.levels[window], self.backs[window], self.table_colour[window], self.back_colour[window]
        )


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
    gaps = [
        cv2.addWeighted(levels, 2, then, -2, 0)
        for then in (dealt.levels, dealt.table_colour, dealt.back_colour)
    ]
    return cv2.merge([*gaps, dealt.backs])


def spot(levels: Image, dealt: Dealt) -> Spotted:
    """`levels` are in the light of the deal."""
    maps = nets.run("spotter", picture=spotter_input(levels, dealt))
    return Spotted(nets.sigmoid(maps[:2]), maps[2:].argmax(axis=0))
