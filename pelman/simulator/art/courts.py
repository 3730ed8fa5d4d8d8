"""Double-headed kings, queens and jacks. A figure is drawn in its frame's upper half: y from -1 to 0."""

import random

import numpy as np
from numpy.typing import ArrayLike

from pelman.simulator.art.brush import Canvas, Colour, arc, box, curve, star

WHITE = (240, 245, 247)
RED = (45, 38, 200)
GOLD = (50, 195, 240)
BLUE = (145, 75, 35)
INK = (60, 35, 28)


class _Figure:
    """Draws every shape twice, the second time head to foot."""

    def __init__(self, canvas: Canvas, frame: tuple[float, float], facing: int) -> None:
        self._canvas = canvas
        self._frame = np.array(frame)
        self._facing = facing

    def fill(self, shape: ArrayLike, colour: Colour) -> None:
        for way in (1, -1):
            self._canvas.fill(np.asarray(shape) * self._frame * way, colour, INK)

    def line(self, shape: ArrayLike, colour: Colour = INK, width: float = 0.007) -> None:
        for way in (1, -1):
            self._canvas.line(np.asarray(shape) * self._frame * way, colour, width)

    def dot(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.fill(arc((x, y), (radius, radius * 0.56)), colour)

    def robe(self, rng: random.Random) -> None:
        main, trim = rng.sample((RED, BLUE), 2)
        shoulders = curve((-1, 0), (-1, -0.3), (-0.8, -0.42), (-0.2, -0.48))
        self.fill(np.vstack([shoulders, (shoulders * (-1, 1))[::-1]]), main)
        for side in (-1, 1):
            self.fill([(side * 0.62, -0.4), (side * 0.8, -0.33), (side * 0.66, 0), (side * 0.48, 0)], INK)
            for y in (-0.3, -0.19, -0.08):
                self.dot(side * (0.56 - y * 0.4), y, 0.045, WHITE)
                self.line([(side * 0.82, y + 0.05), (side * 0.96, y + 0.07)], GOLD, 0.012)
        self.fill([(-0.3, -0.47), (0.3, -0.47), (0.2, 0), (-0.2, 0)], trim)
        for y in (-0.27, -0.1):
            self.fill(star(rng.choice((2, 4)), 0.5) * (0.15, 0.085) + (0, y), WHITE)
        for side in (-1, 1):
            self.fill([(side * 0.28, -0.48), (side * 0.5, -0.44), (side * 0.38, 0), (side * 0.18, 0)], GOLD)
            for y in np.arange(-0.4, 0, 0.07):
                self.line([(side * (0.2 - y * 0.2), y), (side * (0.37 - y * 0.27), y + 0.035)])
        self.fill(np.vstack([arc((0.05, -0.47), (0.42, 0.13), 0, 180)]), WHITE)
        self.line(arc((0.05, -0.47), (0.33, 0.09), 10, 170), main, 0.014)

    def head(self, rank: str, hair: Colour) -> None:
        x = 0.08
        foot = -0.42 if rank == "Q" else -0.5
        self.fill([(x - 0.29, -0.8), (x + 0.29, -0.8), (x + 0.4, foot), (x - 0.4, foot)], hair)
        for side in (-1, 1):
            self.line([(x + side * 0.26, -0.76), (x + side * 0.32, foot)])
            self.dot(x + side * 0.35, foot, 0.075, hair)
        self.fill(arc((x, -0.655), (0.23, 0.185)), WHITE)
        if rank == "K":
            self.fill(
                [
                    (x - 0.21, -0.58),
                    (x, -0.54),
                    (x + 0.21, -0.58),
                    (x + 0.13, -0.42),
                    (x, -0.38),
                    (x - 0.13, -0.42),
                ],
                hair,
            )
        x += 0.045 * self._facing
        for side in (-1, 1):
            self.line(arc((x + side * 0.095, -0.705), (0.06, 0.02), 190, 350))
            self.dot(x + side * 0.095, -0.688, 0.018, INK)
        self.line([(x, -0.7), (x + 0.05 * self._facing, -0.615), (x - 0.01 * self._facing, -0.61)])
        self.line([(x - 0.05, -0.562), (x + 0.05, -0.562)], RED, 0.011)

    def crown(self, rank: str) -> None:
        x = 0.08
        if rank == "J":
            self.fill([(x - 0.28, -0.78), (x - 0.42, -0.94), (x + 0.45, -0.96), (x + 0.28, -0.78)], RED)
        else:
            top = -0.99 if rank == "K" else -0.95
            teeth = [(x - 0.42 + 0.105 * i, top + 0.09 * (i % 2)) for i in range(9)]
            self.fill([(x - 0.27, -0.78), *teeth, (x + 0.27, -0.78)], GOLD)
        band = [(x - 0.28, -0.77), (x - 0.32, -0.83), (x + 0.32, -0.83), (x + 0.28, -0.77)]
        self.fill(band, {"K": RED, "Q": BLUE, "J": GOLD}[rank])

    def emblem(self, rank: str) -> None:
        x = 0.76
        if rank == "Q":
            self.line([(x, -0.25), (x, -0.6)], INK, 0.012)
            self.fill(star(6, 0.6) * (0.19, 0.105) + (x, -0.63), RED)
            self.dot(x, -0.63, 0.06, GOLD)
        elif rank == "K":
            self.fill(
                [(x - 0.06, -0.4), (x - 0.06, -0.88), (x, -0.97), (x + 0.06, -0.88), (x + 0.06, -0.4)], WHITE
            )
            self.fill(box(0.19, 0.025) + np.array((x, -0.4)), GOLD)
        else:
            self.fill(box(0.03, 0.35) + np.array((x, -0.6)), GOLD)
            self.fill([(x, -0.85), (x + 0.2, -0.92), (x + 0.2, -0.7), (x, -0.77)], BLUE)
        self.dot(x, -0.29, 0.11, WHITE)


def draw_court(canvas: Canvas, rank: str, suit: str, frame: tuple[float, float]) -> None:
    rng = random.Random(rank + suit)
    figure = _Figure(canvas, frame, rng.choice((-1, 1)))
    figure.robe(rng)
    figure.head(rank, GOLD if rank == "J" else rng.choice((GOLD, (215, 205, 200))))
    figure.crown(rank)
    figure.emblem(rank)
    canvas.line(box(*frame), BLUE, 0.008, closed=True)
