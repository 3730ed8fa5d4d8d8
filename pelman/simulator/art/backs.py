"""The backs of cards and tiles."""

import numpy as np

from pelman.simulator.art.brush import Canvas, arc, box, mix, star
from pelman.simulator.art.playing_cards import PAPER, blank
from pelman.simulator.art.tables import grain
from pelman.simulator.game import Deck

BORDER = 0.06
BARE_WOOD = (140, 190, 222)
GREY = (150, 150, 148)


def wooden(height: float, scale: float, tile: int) -> Canvas:
    """No two tiles have the same grain."""
    canvas = blank(height, scale, BARE_WOOD)
    rows, columns = canvas.bgra.shape[:2]
    shade = 1 + 0.05 * grain(np.random.default_rng(tile), (columns, rows), scale)
    canvas.bgra[..., :3] = np.clip(canvas.bgra[..., :3] * shade[..., None], 0, 255)
    return canvas


def card_back(deck: Deck, height: float, scale: float, tile: int) -> Canvas:
    if deck.back == "wood":
        return wooden(height, scale, tile)
    if deck.back == "grey":
        return blank(height, scale, GREY)
    pattern = blank(height, scale, deck.colour)
    _PATTERNS[deck.back](pattern, deck)
    canvas = blank(height, scale, PAPER if deck.border else deck.colour)
    inset = BORDER if deck.border else 0.012
    canvas.paste(pattern, box(0.5 - inset, height / 2 - inset, 0.04))
    if deck.border:
        canvas.line(box(0.5 - inset, height / 2 - inset, 0.04), deck.colour, 0.02, closed=True)
    return canvas


def _lattice(canvas: Canvas, deck: Deck) -> None:
    for x in np.arange(-1.5, 1.51, 0.1):
        for slope in (-0.7, 0.7):
            canvas.line([(x - slope, -1), (x + slope, 1)], mix(deck.colour, PAPER, 0.85), 0.012)


def _stripes(canvas: Canvas, deck: Deck) -> None:
    xs = np.linspace(-0.6, 0.6, 13)
    for y in np.arange(-0.9, 0.91, 0.15):
        zigzag = np.column_stack([xs, y + 0.04 * (-1) ** np.arange(13)])
        canvas.line(zigzag, mix(deck.colour, PAPER, 0.6), 0.035)


def _stars(canvas: Canvas, deck: Deck) -> None:
    for row in range(-4, 5):
        for column in range(-4 + row % 2, 5, 2):
            canvas.fill(star(4, 0.4) * 0.075 + (column * 0.125, row * 0.17), mix(deck.colour, PAPER, 0.85))


def _medallion(canvas: Canvas, deck: Deck) -> None:
    faint, bright = mix(deck.colour, PAPER, 0.4), mix(deck.colour, PAPER, 0.9)
    for row in range(-8, 9):
        for column in range(-6 + row % 2, 7, 2):
            canvas.line(arc((column * 0.08, row * 0.08), (0.075, 0.075)), faint, 0.006)
    inner = (0.39, canvas.height / 2 - 0.11)
    canvas.line(box(*inner, 0.03), bright, 0.01, closed=True)
    canvas.dot((0, 0), 0.28, deck.colour)
    for radius in (0.28, 0.245):
        canvas.line(arc((0, 0), (radius, radius)), bright, 0.011)
    canvas.fill(star(8, 0.5) * 0.215, bright)
    canvas.fill(star(8, 0.5) * 0.12, deck.colour)
    canvas.dot((0, 0), 0.028, bright)
    for way in (-1, 1) if canvas.height > 1.2 else ():
        canvas.fill(star(4, 0.38) * 0.1 + (0, way * (inner[1] - 0.15)), bright)


_PATTERNS = {"lattice": _lattice, "stripes": _stripes, "stars": _stars, "medallion": _medallion}
