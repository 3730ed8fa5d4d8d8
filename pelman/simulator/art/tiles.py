"""Picture tiles. Pictures 2n and 2n + 1 are look-alikes: one drawing in two colours or two scenes."""

import random

import numpy as np

from pelman.simulator.art.backs import wooden
from pelman.simulator.art.brush import Canvas, Colour, arc, box, curve, mix, star
from pelman.simulator.art.glyphs import PIPS
from pelman.simulator.art.playing_cards import PAPER, blank
from pelman.simulator.game import Deck

DARK = (50, 42, 42)
LEAF = (70, 150, 60)
BROWN = (45, 85, 135)
YELLOW = (50, 205, 248)
COLOURS = [(50, 55, 215), (200, 120, 40), (35, 145, 245), (160, 70, 135), (90, 170, 60), (170, 130, 245)]


def _fish(c: Canvas, colour: Colour) -> None:
    c.fill([(0.12, 0), (0.36, -0.17), (0.36, 0.17)], mix(colour, DARK, 0.3), DARK)
    c.fill(arc((-0.06, 0), (0.27, 0.18)), colour, DARK)
    c.line(arc((-0.14, 0), (0.12, 0.15), -60, 60), PAPER, 0.025)
    c.dot((-0.21, -0.04), 0.028, DARK)


def _house(c: Canvas, colour: Colour) -> None:
    c.fill(box(0.23, 0.17) + np.array((0, 0.13)), (190, 228, 245), DARK)
    c.fill([(-0.32, -0.04), (0, -0.33), (0.32, -0.04)], colour, DARK)
    c.fill(box(0.055, 0.1) + np.array((-0.09, 0.2)), colour, DARK)
    c.fill(box(0.055, 0.055) + np.array((0.1, 0.1)), (230, 190, 120), DARK)


def _flower(c: Canvas, colour: Colour) -> None:
    c.line([(0, 0), (0, 0.36)], LEAF, 0.035)
    c.fill(arc((0.11, 0.25), (0.1, 0.04)), LEAF)
    for x, y in star(3, 1) * 0.15:
        c.dot((x, y - 0.1), 0.09, colour, DARK)
    c.dot((0, -0.1), 0.08, YELLOW, DARK)


def _boat(c: Canvas, colour: Colour) -> None:
    c.fill([(-0.33, 0.14), (0.33, 0.14), (0.2, 0.29), (-0.2, 0.29)], BROWN, DARK)
    c.fill([(0.02, -0.35), (0.29, 0.09), (0.02, 0.09)], colour, DARK)
    c.fill([(-0.03, -0.24), (-0.24, 0.09), (-0.03, 0.09)], mix(colour, PAPER, 0.5), DARK)


def _balloon(c: Canvas, colour: Colour) -> None:
    c.line(curve((0, 0.1), (0.12, 0.2), (-0.12, 0.26), (0.03, 0.38)), DARK, 0.014)
    c.fill(arc((0, -0.11), (0.2, 0.24)), colour, DARK)
    c.line(arc((0, -0.11), (0.13, 0.17), 200, 250), PAPER, 0.03)


def _car(c: Canvas, colour: Colour) -> None:
    c.fill(box(0.19, 0.13, 0.08) + np.array((0.02, -0.08)), colour, DARK)
    c.fill(box(0.13, 0.05, 0.03) + np.array((0.02, -0.11)), (240, 220, 180), DARK)
    c.fill(box(0.35, 0.09, 0.05) + np.array((0, 0.06)), colour, DARK)
    for x in (-0.19, 0.19):
        c.dot((x, 0.16), 0.085, DARK)
        c.dot((x, 0.16), 0.035, PAPER)


def _toadstool(c: Canvas, colour: Colour) -> None:
    c.fill(box(0.085, 0.17, 0.05) + np.array((0, 0.15)), (200, 228, 240), DARK)
    c.fill(arc((0, 0.02), (0.33, 0.32), 180, 360), colour, DARK)
    for spot in ((-0.17, -0.08), (0, -0.19), (0.16, -0.07)):
        c.dot(spot, 0.05, PAPER)


def _cat(c: Canvas, colour: Colour) -> None:
    for side in (-1, 1):
        c.fill([(side * 0.25, -0.02), (side * 0.25, -0.32), (side * 0.03, -0.14)], colour, DARK)
    c.fill(arc((0, 0.05), (0.28, 0.24)), colour, DARK)
    for side in (-1, 1):
        c.dot((side * 0.11, 0), 0.05, PAPER)
        c.dot((side * 0.11, 0), 0.025, DARK)
        c.line([(side * 0.36, 0.09), (0, 0.13), (side * 0.35, 0.2)], DARK, 0.01)


def _butterfly(c: Canvas, colour: Colour) -> None:
    for side in (-1, 1):
        c.dot((side * 0.14, 0.15), 0.12, mix(colour, PAPER, 0.35), DARK)
        c.dot((side * 0.18, -0.1), 0.165, colour, DARK)
        c.dot((side * 0.2, -0.11), 0.06, YELLOW)
    c.fill(arc((0, 0.01), (0.035, 0.23)), DARK)


def _umbrella(c: Canvas, colour: Colour) -> None:
    c.line(np.vstack([(0, -0.33), arc((-0.07, 0.26), (0.07, 0.07), 0, 180)]), BROWN, 0.03)
    c.fill(arc((0, 0), (0.34, 0.29), 180, 360), colour, DARK)
    c.fill(arc((0, 0), (0.12, 0.29), 180, 360), mix(colour, PAPER, 0.6), DARK)


def _apple(c: Canvas, colour: Colour) -> None:
    c.line([(0, -0.1), (0.03, -0.31)], BROWN, 0.03)
    c.fill(arc((0.14, -0.26), (0.1, 0.045)), LEAF, DARK)
    for x in (-0.08, 0.08):
        c.fill(arc((x, 0.06), (0.2, 0.24)), colour)


def _star(c: Canvas, colour: Colour) -> None:
    c.fill(star(5, 0.45) * 0.36, colour, DARK)
    c.fill(star(5, 0.45) * 0.14, YELLOW)


def _heart(c: Canvas, colour: Colour) -> None:
    c.fill(PIPS["H"][0] * (0.35, 0.3), colour, DARK)


DRAWINGS = [
    *(_fish, _house, _flower, _boat, _balloon, _car, _toadstool),
    *(_cat, _butterfly, _umbrella, _apple, _star, _heart),
]


def picture_tile(face: str, deck: Deck, height: float, scale: float, tile: int) -> Canvas:
    pair, second = divmod(int(face[1:]), 2)
    lap, subject = divmod(pair + deck.design, len(DRAWINGS))
    rng = random.Random(f"{deck.design} {subject}")
    colours = rng.sample(COLOURS, len(COLOURS))
    in_a_scene = deck.back != "wood" and rng.random() < 0.4
    colour = colours[(2 * lap + (0 if in_a_scene else second)) % len(colours)]
    canvas = wooden(height, scale, 1000 + tile) if deck.back == "wood" else blank(height, scale)
    if in_a_scene:
        sky, ground = ((248, 225, 185), (130, 205, 150)) if second else ((120, 70, 60), (150, 205, 230))
        canvas.fill(box(0.45, height / 2 - 0.05, 0.03), sky)
        canvas.fill(box(0.45, 0.12, 0.03) + np.array((0, height / 2 - 0.17)), ground)
        canvas.dot((0.33 if second else -0.33, 0.16 - height / 2), 0.07, YELLOW)
    DRAWINGS[subject](canvas, colour)
    return canvas
