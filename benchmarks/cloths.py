"""Patterned table tops, in the simulator's brush. Training shares neither code nor motifs with them."""

import colorsys
import math
from collections.abc import Callable, Iterator
from random import Random

import cv2
import numpy as np

from calibration.plane import Points
from pelman.simulator.art.brush import Canvas, Colour, arc, box, mix, star
from pelman.simulator.art.tables import grain
from pelman.simulator.art.tiles import DRAWINGS

WHITE, BLACK = (235, 240, 242), (25, 25, 28)


def cloth(kind: str, rng: Random, side: float, scale: float) -> Canvas:
    canvas = Canvas(side, side, scale)
    CLOTHS[kind](canvas, rng)
    shade = 1 + rng.uniform(0.005, 0.04) * grain(np.random.default_rng(0), canvas.bgra.shape[:2], scale)
    cv2.multiply(canvas.bgra, cv2.merge([shade] * 4), canvas.bgra, dtype=cv2.CV_8U)
    return canvas


def _dye(rng: Random, least: float = 0.25, most: float = 0.9) -> Colour:
    shares = colorsys.hsv_to_rgb(rng.random(), rng.uniform(0.1, 0.8), rng.uniform(least, most))
    blue, green, red = (round(255 * share) for share in shares)
    return blue, green, red


def _cells(
    canvas: Canvas, ground: Colour, across: float, down: float, stagger: float = 0
) -> Iterator[tuple[Points, int]]:
    """Paints the ground, and gives each cell's middle and whether it is odd."""
    canvas.bgra[:] = (*ground, 255)
    columns, rows = (math.ceil(canvas.width / 2 / step) + 1 for step in (across, down))
    for row in range(-rows, rows):
        for column in range(-columns, columns):
            yield np.array(((column + stagger * (row % 2)) * across, row * down)), (row + column) % 2


def _lozenges(canvas: Canvas, rng: Random) -> None:
    ground, wide = _dye(rng, 0.12, 0.6), rng.uniform(1.3, 2.4)
    ink, tall = mix(ground, rng.choice((WHITE, BLACK)), rng.uniform(0.15, 0.5)), wide * rng.uniform(1, 1.6)
    lozenge, motif = star(2, 1) * (wide / 2, tall / 2), star(rng.choice((4, 6, 8)), rng.uniform(0.3, 0.7))
    fills, pen = rng.choice(((0, 0), (0, 0.6), (0.3, 0.3))), rng.uniform(0.02, 0.07)
    for at, _ in _cells(canvas, ground, wide, tall / 2, 0.5):
        canvas.fill(lozenge * 0.94 + at, mix(ground, ink, fills[round(at[1] / tall * 2) % 2]))
        canvas.line(lozenge + at, ink, pen, closed=True)
        canvas.fill(motif * wide * 0.17 + at, ink)


def _ogees(canvas: Canvas, rng: Random) -> None:
    ground, wide = _dye(rng), rng.uniform(1.1, 2)
    ink, y = mix(ground, rng.choice((WHITE, BLACK)), rng.uniform(0.2, 0.7)), np.linspace(-1, 1, 24)
    half = np.column_stack([(1 + np.cos(y * np.pi)) / 4, y * 0.8]) * wide
    for at, _ in _cells(canvas, ground, wide, 0.8 * wide, 0.5):
        canvas.line(np.vstack([half, -half]) + at, ink, 0.05, closed=True)
        canvas.fill(star(7, 0.5) * (0.25 * wide, 0.4 * wide) + at, ink)


def _glazed(canvas: Canvas, rng: Random) -> None:
    side, ink, heart = rng.uniform(0.9, 1.8), _dye(rng), _dye(rng)
    glaze, petals = mix(WHITE, _dye(rng), rng.uniform(0, 0.4)), star(rng.choice((4, 5, 8)), 1)
    tile = box(*(side * rng.uniform(0.465, 0.49),) * 2, 0.04)
    for at, _ in _cells(canvas, mix(glaze, BLACK, rng.uniform(0.2, 0.7)), side, side):
        canvas.fill(tile + at, mix(glaze, BLACK, rng.uniform(0, 0.05)))
        for petal in petals[::2]:
            canvas.dot(tuple(at + petal * side * 0.22), side * 0.1, ink)
        canvas.dot(tuple(at), side * 0.09, heart)


def _bricks(canvas: Canvas, rng: Random) -> None:
    tall, glaze = rng.uniform(0.8, 1.3), rng.choice((WHITE, _dye(rng)))
    wide, joint = tall * rng.choice((1, 1.5, 2)), rng.uniform(0.015, 0.04)
    for at, _ in _cells(
        canvas, rng.choice(((190, 195, 198), (80, 85, 90))), wide, tall, rng.choice((0, 0.5))
    ):
        canvas.fill(
            box(wide / 2 - joint, tall / 2 - joint, 0.03) + at, mix(glaze, BLACK, rng.uniform(0, 0.12))
        )


def _quilt(canvas: Canvas, rng: Random) -> None:
    side, dyes = rng.uniform(0.9, 1.9), [_dye(rng, 0.4, 1) for _ in range(7)]
    patch = box(*(side * rng.choice((0.5, 0.5, 0.46)),) * 2)
    for at, _ in _cells(canvas, WHITE, side, side):
        ground, ink = rng.sample(dyes, 2)
        canvas.fill(patch + at, ground, mix(ground, BLACK, 0.3))
        style, steps = rng.randrange(4), np.linspace(-0.36, 0.36, 5) * side
        for step in steps if style < 2 else ():
            if style:
                canvas.line(at + np.array([(step, -0.44 * side), (step, 0.44 * side)]), ink, 0.05)
            for other in () if style else steps:
                canvas.dot((at[0] + step, at[1] + other), 0.04, ink)
        if style == 2:
            canvas.fill(star(8, 0.55) * side * 0.36 + at, ink)


def _board(canvas: Canvas, rng: Random) -> None:
    side, dark = rng.uniform(0.8, 1.4), rng.choice(((50, 80, 130), BLACK, _dye(rng)))
    for at, odd in _cells(canvas, (70, 115, 160), side, side):
        if np.abs(at / side + 0.5).max() < 4:
            canvas.fill(box(side / 2, side / 2) + at, dark if odd else (185, 215, 230))


def _tartan(canvas: Canvas, rng: Random) -> None:
    threads = np.array([_dye(rng, 0.2, 1) for _ in range(3)], np.float32)
    along = np.arange(len(canvas.bgra)) / canvas.scale / rng.uniform(1.2, 2.4) % 1
    warp = threads[np.array([0, 1, 2, 1])[np.digitize(along, (rng.uniform(0.5, 0.7), 0.82, 0.87))]]
    canvas.bgra[..., :3] = (warp[:, None] + warp) / 2


def _places(canvas: Canvas, rng: Random) -> None:
    ground, ink, pen = _dye(rng, 0.2, 0.6), rng.choice((WHITE, (60, 190, 220))), rng.uniform(0.02, 0.05)
    place, crest = box(0.55, 0.76, 0.1), rng.random() < 0.5
    for at, _ in _cells(canvas, ground, 1.35, 1.75):
        if np.abs(at).max() < 4.2:
            canvas.line(place + at, ink, pen, closed=True)
            if crest:
                canvas.line(arc(tuple(at), (0.2, 0.2)), ink, pen)


def _nursery(canvas: Canvas, rng: Random) -> None:
    """An oilcloth of squares, each with a picture."""
    side, grounds = rng.uniform(1, 1.8), [mix(WHITE, _dye(rng), share) for share in (0.1, 0.6)]
    squares = [Canvas(1, 1, canvas.scale * side) for _ in range(6)]
    for number, square in enumerate(squares):
        square.bgra[:] = (*grounds[number % 2], 255)
        rng.choice(DRAWINGS)(square, _dye(rng))
    rows = [np.hstack([each.bgra for each in squares[shift:] + squares[:shift]]) for shift in (0, 3)]
    spare = [(0, len(canvas.bgra))] * 2 + [(0, 0)]
    canvas.bgra[:] = np.pad(np.vstack(rows), spare, "wrap")[: len(canvas.bgra), : len(canvas.bgra)]


def _honeycomb(canvas: Canvas, rng: Random) -> None:
    radius, glazes = rng.uniform(0.5, 0.9), (WHITE, WHITE, _dye(rng))
    for at, _ in _cells(canvas, (110, 112, 115), radius * 3**0.5, radius * 1.5, 0.5):
        canvas.fill(star(3, 1) * radius * 0.95 + at, rng.choice(glazes))


CLOTHS: dict[str, Callable[[Canvas, Random], None]] = {
    draw.__name__[1:]: draw
    for draw in (_lozenges, _ogees, _glazed, _bricks, _quilt, _board, _tartan, _places, _nursery, _honeycomb)
}
