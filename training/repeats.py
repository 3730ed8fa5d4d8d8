"""Table tops that repeat at about a card's size: damasks, tiles, patchwork, boards and printed mats."""

import itertools
from dataclasses import dataclass

import cv2
import numpy as np

from training.art import Art
from training.chance import Chance, Colour
from training.paint import blend, clouds, outline, plain, shaded, stamp
from training.patterns import doodle, mottled, scrolled, sign, strewn, wood, woven
from vision.frames.frame import Image

CELL_PX = 64
CELLS = 4  # along each side, after which the top wraps round
_CELL = (CELL_PX, CELL_PX)
_SIDE = CELL_PX * CELLS


@dataclass(frozen=True)
class Repeat:
    top: Image
    inner: float  # the share of a cell's side that lies within its joints or its outline
    stagger: float = 0.0  # of a cell, by which every second row is shifted


def repeat(chance: Chance, art: Art) -> Repeat:
    if chance.happens(0.13):
        return _places(chance, art)
    kind = chance.choices(["damask", "tiles", "checks", "patchwork"], [3, 3, 2, 2.5])[0]
    ground = chance.choice([chance.paper(), chance.colour(), chance.colour(), _dark(chance)])
    ink = _toned(chance, ground) if kind == "damask" or chance.happens(0.2) else chance.colour()
    if kind == "patchwork":
        cells = [_fabric(chance, art) for _ in range(chance.choice([3, 6, 16]))]
    elif kind == "checks" and chance.happens(0.4):
        pale = cv2.addWeighted(wood(chance, _CELL), 0.4, plain(_CELL, chance.paper()), 0.6, 0)
        cells = [wood(chance, _CELL), pale]
    elif kind == "checks":
        cells = [_cell(chance, art, *colours, 0.25) for colours in ((ground, ink), (ink, ground))]
    else:
        cells = [_cell(chance, art, ground, ink, 0.75) for _ in range(chance.choice([1, 1, 1, 2, 5]))]
    top, uneven = plain((_SIDE, _SIDE), ground), chance.choice([0, 0, 0.02, 0.08])
    for row, column in itertools.product(range(CELLS), repeat=2):
        cell = cells[(row + column) % len(cells)] if len(cells) < 3 else chance.choice(cells)
        cell = cv2.convertScaleAbs(cell, alpha=chance.gauss(1, uneven))
        stamp(top, cell, ((column + 0.5) * CELL_PX, (row + 0.5) * CELL_PX, *_CELL))
    inner, stagger = 1.0, 0.5 * (kind != "checks" and chance.happens(0.15))
    if chance.happens(0.25 if kind == "checks" else 0.5 if kind == "patchwork" else 0.92):
        joint = (
            ink
            if kind == "damask"
            else chance.choice([ink, chance.paper(), _toned(chance, ground), _dark(chance)])
        )
        mask, inner = _joints(chance)
        top = blend(top, plain((_SIDE, _SIDE), joint), np.tile(mask, (CELLS, CELLS)))
    if chance.happens(0.3):  # quilting, or the rounded edge of a glaze
        swell = np.abs(np.sin(np.arange(_SIDE) * np.pi / CELL_PX + chance.uniform(0, 0.15))) ** 0.4
        top = shaded(top, 1 + chance.uniform(0.1, 0.45) * (np.outer(swell, swell) - 0.9))
    for row in top.reshape(CELLS, CELL_PX, _SIDE, 3)[1::2]:
        row[:] = np.roll(row, round(stagger * CELL_PX), axis=1)
    return Repeat(_textured(chance, top), inner, stagger)


def _textured(chance: Chance, top: Image) -> Image:
    return shaded(top, 1 + clouds(chance, (_SIDE, _SIDE), (128, 128)) * chance.scale(0.003, 0.05))


def _places(chance: Chance, art: Art) -> Repeat:
    """Outlines for cards to lie in, some with a crest."""
    ground, ink = (
        chance.choice([chance.colour(), _dark(chance)]),
        chance.choice([chance.paper(), chance.colour()]),
    )
    half, radius = CELL_PX * chance.uniform(0.34, 0.47), chance.uniform(0, 8)
    y, x = (np.abs(np.mgrid[:CELL_PX, :CELL_PX] + 0.5 - CELL_PX / 2) - half + radius).clip(0)
    line = np.clip(chance.scale(0.4, 1.8) + 0.5 - np.abs(np.hypot(x, y) - radius - 2), 0, 1)
    cell = blend(plain(_CELL, ground), plain(_CELL, ink), line * 255)
    if chance.happens(0.4):
        crest, side = (
            chance.choice([sign(chance), doodle(chance, art)[..., 3].copy()]),
            chance.uniform(12, 36),
        )
        stamp(cell, crest, (CELL_PX / 2, CELL_PX / 2, side, side), ink)
    return Repeat(_textured(chance, np.tile(cell, (CELLS, CELLS, 1))), 2 * (half + 2) / CELL_PX)


def _dark(chance: Chance) -> Colour:
    return chance.hsv(chance.random(), chance.uniform(0, 0.7), chance.uniform(0.08, 0.4))


def _toned(chance: Chance, colour: Colour) -> Colour:
    gain = chance.scale(1.12, 2) ** (chance.choice([-1, 1]) if max(colour) < 190 else -1)
    blue, green, red = (min(255, level * gain) for level in colour)
    return blue, green, red


def _cell(chance: Chance, art: Art, ground: Colour, ink: Colour, ornate: float) -> Image:
    cell, middle = plain(_CELL, ground), (CELL_PX / 2, CELL_PX / 2)
    if chance.happens(0.15):
        cell = chance.choice([scrolled(chance, _CELL, (ground, ink)), mottled(chance, _CELL, ground)])
    if chance.happens(ornate):
        motif, side = doodle(chance, art), CELL_PX * chance.uniform(0.25, 0.9)
        mask = cv2.resize(motif[..., 3].copy(), _CELL)
        mask = np.maximum(mask, mask[:, ::-1])
        motif = chance.choice([motif, sign(chance), np.minimum(mask, mask[::-1]), _rosette(chance)])
        stamp(cell, motif, (*middle, side, side), ink)
        if chance.happens(0.3):
            stamp(cell, _rosette(chance), (*middle, side / 3, side / 3), chance.colour())
    if chance.happens(ornate / 3):
        side = CELL_PX * chance.uniform(0.6, 0.92)
        outline(cell, (*middle, side, side), ink, chance.randint(1, 3))
    if chance.happens(ornate / 2.5):
        motif, side = chance.choice([sign(chance), _rosette(chance)]), CELL_PX * chance.uniform(0.15, 0.6)
        for x, y in itertools.product((0, CELL_PX), repeat=2):
            stamp(cell, motif, (x, y, side, side), ink)
    return cell


def _rosette(chance: Chance) -> Image:
    turn = np.linspace(0, 2 * np.pi, 96) + chance.choice([0, np.pi / 4])
    petals = np.abs(np.cos((turn - turn[0]) * chance.choice([2, 2, 3, 4, 6]))) ** chance.scale(0.5, 4)
    reach = 31 * (1 - chance.uniform(0.3, 0.8) * (1 - petals))
    points = np.column_stack([np.cos(turn), np.sin(turn)]) * reach[:, None] + 32
    return cv2.fillPoly(np.zeros((64, 64), np.uint8), [points.astype(np.int32)], (255,), cv2.LINE_AA)


def _fabric(chance: Chance, art: Art) -> Image:
    colours = (chance.paper() if chance.happens(0.3) else chance.colour(), chance.colour())
    kind = chance.choice(["plain", "woven", "strewn", "scrolled", "motif", "halved"])
    if kind == "woven":
        return woven(chance, _CELL, colours, chance.scale(4, 22))
    if kind == "scrolled":
        return scrolled(chance, _CELL, colours)
    if kind == "motif":
        return _cell(chance, art, *colours, 1)
    patch = mottled(chance, _CELL, colours[0])
    if kind == "halved":
        patch[np.triu_indices(CELL_PX)] = colours[1]
    return strewn(chance, art, patch, 12, chance.scale(7, 20)) if kind == "strewn" else patch


def _joints(chance: Chance) -> tuple[Image, float]:
    """One cell's share of the grout, seams or lines (single, double or stitched), and what they leave."""
    along = np.arange(CELL_PX) + 0.5
    apart, half = chance.happens(0.12) * chance.uniform(1.5, 4), chance.scale(0.4, 3)
    line = np.clip(half + 0.5 - np.abs(np.minimum(along, CELL_PX - along) - apart), 0, 1)
    lines = np.outer(line, along % 8 < (5 if chance.happens(0.1) else 8))
    return (np.maximum(lines, lines.T) * 255).astype(np.uint8), 1 - 2 * (apart + half) / CELL_PX
