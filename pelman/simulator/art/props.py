"""Things that are not cards, seen from above. Those that come from a seat have it on their right."""

import math
import random
from collections.abc import Callable

import numpy as np

from pelman.simulator.art.brush import Canvas, arc, box, curve, mix


def _mug(scale: float) -> Canvas:
    canvas = Canvas(2.1, 1.4, scale)
    glaze = (165, 150, 70)
    canvas.fill(box(0.25, 0.1, 0.09) + np.array((0.76, 0)), mix(glaze, (0, 0, 0), 0.12))
    canvas.dot((0, 0), 0.67, glaze)
    canvas.dot((0, 0), 0.61, (226, 234, 238))
    canvas.dot((0.01, 0.01), 0.55, (180, 194, 204))
    canvas.dot((0.02, 0.03), 0.49, (74, 116, 162))
    canvas.dot((0.02, 0.03), 0.46, (42, 78, 126))
    canvas.line(arc((0.02, 0.03), (0.37, 0.37), 200, 250), (130, 160, 196), 0.04)
    return canvas


def _phone(scale: float) -> Canvas:
    canvas = Canvas(1.2, 2.4, scale)
    canvas.fill(box(0.58, 1.17, 0.17), (105, 100, 98))
    canvas.fill(box(0.55, 1.14, 0.15), (26, 22, 21))
    canvas.fill([(-0.52, -0.3), (0.52, -0.95), (0.52, -0.5), (-0.52, 0.15)], (38, 33, 31))
    canvas.line([(-0.1, -1.04), (0.1, -1.04)], (8, 8, 8), 0.06)
    return canvas


def _notepad(scale: float) -> Canvas:
    canvas = Canvas(1.7, 2.2, scale)
    canvas.fill(box(0.8, 1.03, 0.03), (214, 236, 243))
    for y in np.arange(-0.66, 1, 0.18):
        canvas.line([(-0.76, y), (0.76, y)], (210, 195, 170), 0.01)
    for x in np.arange(-0.66, 0.7, 0.165):
        canvas.line([(x, -1.07), (x, -0.92)], (80, 78, 78), 0.03)
    xs = np.linspace(-0.6, 0.1, 40)
    for y, speed in ((-0.55, 47), (-0.37, 59)):
        canvas.line(
            np.column_stack([xs, y + 0.04 * np.sin(xs * speed) * np.cos(xs * 11)]), (120, 70, 50), 0.014
        )
    canvas.line([(0.62, -0.55), (0.25, 0.8)], (40, 165, 230), 0.1)
    canvas.fill([(0.2, 0.8), (0.3, 0.83), (0.2, 1.0)], (70, 80, 90))
    return canvas


def _cat(scale: float) -> Canvas:
    canvas = Canvas(5.6, 3.0, scale)
    fur, stripe = (70, 135, 205), (42, 92, 160)
    canvas.line(curve((1.7, 0), (2.9, 0.1), (2.7, 1.3), (1.3, 1.25)), stripe, 0.32)
    canvas.fill(arc((0.3, 0), (1.7, 1.0)), fur)
    for x in np.arange(-0.7, 1.7, 0.36):
        half = 0.9 * math.sqrt(1 - ((x - 0.3) / 1.7) ** 2)
        canvas.line(arc((x - 0.2, 0), (0.25, half), -75, 75), stripe, 0.11)
    for side in (-1, 1):
        canvas.fill([(-1.3, side * 0.4), (-1.75, side * 1.0), (-2.0, side * 0.35)], stripe)
    canvas.dot((-1.7, 0), 0.66, mix(fur, (255, 255, 255), 0.08))
    for y in (-0.2, 0, 0.2):
        canvas.line([(-1.9, y), (-1.3, y * 1.3)], stripe, 0.07)
    return canvas


def _head(scale: float) -> Canvas:
    canvas = Canvas(3.2, 2.6, scale)
    _hair(canvas)
    return canvas


def _hair(canvas: Canvas) -> None:
    canvas.fill(arc((0, 0), (1.5, 1.2)), (28, 42, 66))
    rng = random.Random(0)
    for _ in range(160):
        x, y = arc((0, 0), (1.48, 1.18))[rng.randrange(32)] * rng.uniform(0.8, 1)
        strand = curve((0.5, 0), (0.5, y * 0.5), (x, y * 0.7), (x, y))
        canvas.line(strand, mix((22, 32, 50), (58, 86, 122), rng.random()), 0.025)


def _leaner(scale: float) -> Canvas:
    canvas = Canvas(14, 5.4, scale)
    jumper = (104, 96, 122)
    canvas.fill(box(2.7, 2.6, 1.3) + np.array((4.2, 0)), jumper)
    canvas.fill(box(0.7, 0.6, 0.3) + np.array((1.5, 0)), (122, 160, 208))
    canvas.line(arc((1.5, 0), (0.75, 0.75), -85, 85), mix(jumper, (0, 0, 0), 0.25), 0.2)
    _hair(canvas)
    return canvas


PROPS: dict[str, Callable[[float], Canvas]] = {
    "mug": _mug,
    "phone": _phone,
    "notepad": _notepad,
    "cat": _cat,
    "head": _head,
    "leaner": _leaner,
}
