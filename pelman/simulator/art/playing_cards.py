"""The faces of playing cards."""

import random
from dataclasses import dataclass

import numpy as np

from pelman.simulator.art.brush import Canvas, Colour, arc, box
from pelman.simulator.art.courts import draw_court
from pelman.simulator.art.glyphs import LETTERS, PIPS, SERIFS, SPANISH_PIPS
from pelman.simulator.game import Deck

PAPER = (240, 245, 247)
RED = (42, 30, 200)
BLACK = (30, 26, 26)
CORNER_RADIUS = 0.06

_FOUR = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX = [*_FOUR, (-1, 0), (1, 0)]
_EIGHT_AT_THE_SIDES = [*_FOUR, *((x, y / 3) for x, y in _FOUR)]
LAYOUTS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": [*_FOUR],
    "5": [*_FOUR, (0, 0)],
    "6": [*_SIX],
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT_AT_THE_SIDES, (0, 0)],
    "10": [*_EIGHT_AT_THE_SIDES, (0, -2 / 3), (0, 2 / 3)],
}


@dataclass(frozen=True)
class _Print:
    """One maker's proportions, in card widths."""

    letter: tuple[float, float]  # half its width and height
    weight: float
    serifs: bool
    pip: float  # half its height
    spread: tuple[float, float]  # from the middle to the outer pips
    frame: tuple[float, float]  # half the size of a court's frame


def _proportions(deck: Deck, height: float) -> _Print:
    rng = random.Random(deck.design)
    size, weight, serifs = rng.uniform(0.92, 1.12), rng.uniform(0.021, 0.027), rng.random() < 0.7
    if deck.indices == "jumbo":
        return _Print((0.07, 0.125), 0.04, serifs, 0.068, (0.125, height * 0.215), (0.235, height * 0.3))
    spread = (rng.uniform(0.18, 0.195), height * rng.uniform(0.3, 0.32))
    letter = (0.04 * size, 0.072 * size)
    return _Print(letter, weight, serifs, rng.uniform(0.105, 0.118), spread, (0.315, height / 2 - 0.13))


def blank(height: float, scale: float, colour: Colour = PAPER) -> Canvas:
    canvas = Canvas(1, height, scale)
    canvas.fill(box(0.5, height / 2, CORNER_RADIUS), colour)
    return canvas


def playing_card(face: str, deck: Deck, height: float, scale: float) -> Canvas:
    canvas = blank(height, scale)
    style = _proportions(deck, height)
    if face == "JOKER":
        _joker(canvas)
        return canvas
    rank, suit = face[:-1], face[-1]
    if deck.suits == "Spanish":
        _spanish(canvas, rank, suit, style)
        return canvas
    if rank in LAYOUTS:
        if deck.indices == "jumbo":
            canvas.fill(box(*style.frame), (205, 238, 246), edge=(150, 90, 50))
        for x, y in LAYOUTS[rank]:
            _pip(canvas, suit, (x * style.spread[0], y * style.spread[1]), style.pip * (-1 if y > 0 else 1))
    elif rank == "A":
        _ace(canvas, suit, style)
    else:
        draw_court(canvas, rank, suit, style.frame)
        x, y = style.frame
        for way in (1, -1):
            _pip(canvas, suit, (-way * x * 0.68, -way * y * 0.78), way * x * 0.29)
    letter = dict(zip("AJQK", deck.letters.split(), strict=True)).get(rank, rank)
    for side in (-1, 1) if deck.indices == "four" else (-1,):
        _index(canvas, letter, suit, style, side)
    return canvas


def _ink(suit: str) -> Colour:
    return RED if suit in "HD" else BLACK


def _pip(canvas: Canvas, suit: str, at: tuple[float, float], size: float, ink: Colour | None = None) -> None:
    for shape in PIPS[suit]:
        canvas.fill(shape * size + at, ink or _ink(suit))


def _ace(canvas: Canvas, suit: str, style: _Print) -> None:
    if suit != "S":
        _pip(canvas, suit, (0, 0), style.pip * 1.5)
        return
    size = style.pip * 2.5
    _pip(canvas, suit, (0, 0), size)
    canvas.line(PIPS["S"][0] * size * 0.72 + (0, 0.005), PAPER, 0.009)
    canvas.line(arc((0, 0.01), (size * 0.16, size * 0.2)), PAPER, 0.009)


def _index(canvas: Canvas, rank: str, suit: str, style: _Print, side: int) -> None:
    half_width, half_height = style.letter
    at = np.array((side * (0.5 - 0.052 - half_width * 1.15), 0.075 + half_height - canvas.height / 2))
    pip = half_height * 0.72
    for way in (1, -1):
        for stroke in LETTERS[rank]:
            canvas.line((stroke * style.letter + at) * way, _ink(suit), style.weight)
        for stroke in SERIFS.get(rank, []) if style.serifs else []:
            canvas.line((stroke * style.letter + at) * way, _ink(suit), style.weight * 0.75)
        _pip(canvas, suit, (at[0] * way, (at[1] + half_height + 0.035 + pip) * way), pip * way)


def _spanish(canvas: Canvas, rank: str, suit: str, style: _Print) -> None:
    """Swords, cups, coins or clubs in a frame, with no index."""
    canvas.line(box(0.44, canvas.height / 2 - 0.06), BLACK, 0.008, closed=True)
    if rank in "JQK":
        draw_court(canvas, rank, suit, (0.44, canvas.height / 2 - 0.06))
    size = 0.3 if rank == "A" else 0.12
    for x, y in LAYOUTS.get(rank, [(0, 0)] if rank == "A" else [(-1.2, -1), (1.2, 1)]):
        for shape, colour in SPANISH_PIPS[suit]:
            canvas.fill(shape * size + (x * 0.24, y * style.spread[1]), colour, BLACK)


def _joker(canvas: Canvas) -> None:
    for way in (1, -1):
        for i, letter in enumerate("JOKER"):
            at = (-0.41, 0.11 + i * 0.11 - canvas.height / 2)
            for stroke in LETTERS[letter]:
                canvas.line((stroke * (0.03, 0.038) + at) * way, BLACK, 0.016)
    for x, colour in ((-0.27, RED), (0.27, (150, 80, 30)), (0.0, (40, 180, 235))):
        tip = (x, -0.42 + abs(x) * 0.6)
        canvas.fill([(x / 3 - 0.08, -0.08), tip, (x / 3 + 0.08, -0.08)], colour, BLACK)
        canvas.dot(tip, 0.035, (40, 180, 235), BLACK)
    for x in (-0.2, 0.2, -0.07, 0.07):
        canvas.fill([(-0.12, 0.14), (x * 1.3, 0.42 - abs(x) / 2), (0.12, 0.14)], RED, BLACK)
    canvas.dot((0, 0.04), 0.15, PAPER, BLACK)
    canvas.line(arc((0, 0.05), (0.08, 0.08), 20, 160), RED, 0.014)
    for x in (-0.055, 0.055):
        canvas.dot((x, 0), 0.014, BLACK)
