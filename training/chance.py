"""Seeded random choices in the words that the drawing code uses."""

import colorsys
import math
import random

import numpy as np

Colour = tuple[float, float, float]  # blue, green, red


class Chance(random.Random):
    def __init__(self, seed: int) -> None:
        super().__init__(seed)
        self.arrays = np.random.default_rng(seed)

    def happens(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, least: float, most: float) -> float:
        return math.exp(self.uniform(math.log(least), math.log(most)))

    def hsv(self, hue: float, saturation: float, value: float) -> Colour:
        red, green, blue = colorsys.hsv_to_rgb(hue % 1, saturation, value)
        return 255 * blue, 255 * green, 255 * red

    def colour(self) -> Colour:
        saturation = self.uniform(0, 0.15) if self.happens(0.25) else self.uniform(0.15, 1)
        return self.hsv(self.random(), saturation, self.uniform(0.08, 1))

    def ink(self) -> Colour:
        hue = self.choice([0, 0, 0.62, 0.58, self.random(), self.random(), self.random()])
        return self.hsv(hue + self.gauss(0, 0.02), self.uniform(0.5, 1), self.uniform(0.2, 0.95))

    def paper(self) -> Colour:
        return self.hsv(self.uniform(0.08, 0.17), self.random() ** 3 * 0.2, self.uniform(0.92, 1))

    def timber(self) -> Colour:
        return self.hsv(self.uniform(0.04, 0.12), self.uniform(0.2, 0.8), self.uniform(0.25, 0.95))
