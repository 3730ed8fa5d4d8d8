"""Patterns for tables, backs and sleeves, and doodles for picture cards and clutter."""

import cv2
import numpy as np

from training.art import Art
from training.chance import Chance, Colour
from training.paint import blend, clouds, plain, shaded, stamp, trimmed
from vision.frames.frame import Image

Size = tuple[int, int]


def doodle(chance: Chance, art: Art) -> Image:
    """A small drawing, as BGRA."""
    if art.clips and chance.happens(0.8):
        return chance.choice(art.clips)
    sprite = np.zeros((96, 96, 4), np.uint8)
    for _ in range(chance.randint(1, 7)):
        side = chance.uniform(25, 90)
        x, y = (48 + chance.uniform(-1, 1) * (46 - side / 2) for _ in range(2))
        points = blob(chance) * side / 2 + (x, y)
        cv2.fillPoly(sprite, [points.astype(np.int32)], (*chance.colour(), 255), cv2.LINE_AA)
    return sprite


def blob(chance: Chance) -> Image:
    """The outline of a polygon, star or pebble of about unit radius."""
    count = chance.choice([3, 4, 5, 6, 10, 12, 48, 48, 48])
    turn = np.linspace(0, 2 * np.pi, count, endpoint=False) + chance.choice([0, chance.uniform(0, 6)])
    lobes = 1 + chance.choice([0, chance.uniform(0, 0.4)]) * np.cos(turn * chance.randint(2, 6))
    return np.column_stack([np.cos(turn), np.sin(turn)]) * (lobes / lobes.max())[:, None]


def sign(chance: Chance) -> Image:
    """The mask of a simple shape: solid, hollow or hatched."""
    mask = np.zeros((100, 100), np.uint8)
    points = [(blob(chance) * 44 + 50).astype(np.int32)]
    filling = chance.choice(["solid", "solid", "hollow", "hatched"])
    if filling != "hollow":
        cv2.fillPoly(mask, points, (255,), cv2.LINE_AA)
    if filling == "hatched":
        step = chance.randint(5, 14)
        mask[np.arange(100) % step > step // 3] = 0
    cv2.polylines(mask, points, True, (255,), chance.randint(2, 6), cv2.LINE_AA)
    return trimmed(mask)


def wood(chance: Chance, size: Size) -> Image:
    rings = np.sin(clouds(chance, size, (2, chance.randint(3, 12))) * chance.uniform(2, 14))
    fibres = clouds(chance, size, (chance.randint(3, 12), size[1] // chance.randint(1, 4)))
    grain = rings * chance.scale(0.02, 0.25) + fibres * chance.scale(0.01, 0.15)
    return shaded(plain(size, chance.timber()), 1 + grain)


def mottled(chance: Chance, size: Size, colour: Colour) -> Image:
    gain = np.ones(size[::-1], np.float32)
    for _ in range(chance.randint(1, 3)):
        cells = int(chance.scale(3, size[0]))
        gain += clouds(chance, size, (cells, cells)) * chance.scale(0.005, 0.15)
    return shaded(plain(size, colour), gain)


def woven(chance: Chance, size: Size, colours: tuple[Colour, Colour], period: float) -> Image:
    """Stripes, gingham, checks, lattices or dots."""
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32) * np.float32(2 * np.pi / period)
    x, y = x - x.mean(), y - y.mean()
    if chance.happens(0.4):
        x, y = x + y * 0.75, x - y * 0.75
    duty, sharp = chance.choice([0, 0, chance.uniform(-0.9, 0.9)]), period / 5
    a, b = (np.clip((np.cos(wave) - duty) * sharp + 0.5, 0, 1) for wave in (x, y))
    dots = np.clip((np.cos(x) + np.cos(y) - chance.uniform(0.3, 1.3)) * sharp + 0.5, 0, 1)
    mix = chance.choice([a, (a + b) / 2, (a + b) / 2, np.maximum(a, b), np.abs(a - b), dots])
    return blend(plain(size, colours[0]), plain(size, colours[1]), mix * 255)


def scrolled(chance: Chance, size: Size, colours: tuple[Colour, Colour]) -> Image:
    """Filigree with the symmetry of a printed back."""
    cells = int(chance.scale(5, 40))
    lines = clouds(chance, size, (cells, cells * size[1] // size[0]))
    lines = lines + (
        lines[::-1, ::-1] if chance.happens(0.3) else lines[::-1] + lines[::-1, ::-1] + lines[:, ::-1]
    )
    mix = np.clip((chance.uniform(0.3, 1.4) - np.abs(lines)) * 3, 0, 1)
    return blend(plain(size, colours[0]), plain(size, colours[1]), mix * 255)


def strewn(chance: Chance, art: Art, picture: Image, count: int, side: float) -> Image:
    motifs = [
        doodle(chance, art) if chance.happens(0.7) else sign(chance) for _ in range(chance.randint(1, 6))
    ]
    colour = chance.colour()
    for _ in range(count):
        x, y = chance.uniform(0, picture.shape[1]), chance.uniform(0, picture.shape[0])
        stamp(picture, chance.choice(motifs), (x, y, side * chance.scale(0.6, 1.5), side), colour)
    return picture


def table(chance: Chance, art: Art, side: int = 320) -> Image:
    size = (side, side)
    kind = chance.choices(
        ["photo", "wood", "cloth", "pale", "dark", "woven", "print"], [3, 3, 2, 3, 1.5, 2, 1.5]
    )[0]
    if kind == "photo" and art.tables:
        photo = chance.choice(art.tables)
        span = int(min(photo.shape[:2]) * chance.uniform(0.3, 1))
        x, y = chance.randint(0, photo.shape[1] - span), chance.randint(0, photo.shape[0] - span)
        top = cv2.resize(photo[y : y + span, x : x + span], size, interpolation=cv2.INTER_AREA)
        top = cv2.convertScaleAbs(top, alpha=chance.scale(0.7, 1.8))
    elif kind in ("photo", "wood"):
        top = wood(chance, size)
    elif kind == "pale":
        top = cv2.convertScaleAbs(plain(size, chance.paper()), alpha=chance.uniform(0.8, 1))
        top = cv2.addWeighted(top, 0.8, mottled(chance, size, chance.paper()), 0.2, 0)
    elif kind == "dark":
        top = mottled(
            chance, size, chance.hsv(chance.random(), chance.random() * 0.6, chance.uniform(0.03, 0.25))
        )
    elif kind == "woven":
        ground = chance.paper() if chance.happens(0.6) else chance.colour()
        top = woven(chance, size, (ground, chance.ink()), chance.scale(5, 70))
    else:
        top = mottled(chance, size, chance.colour())
        if kind == "print":
            top = strewn(chance, art, top, chance.randint(10, 90), chance.scale(12, 60))
    if chance.happens(0.2):  # planks or tiles
        gap, joint, thickness = chance.randint(60, 170), chance.colour(), chance.randint(1, 4)
        tiled = chance.happens(0.4)
        for at in range(gap // 2, side, gap):
            cv2.line(top, (0, at), (side, at), joint if tiled else (15, 20, 30), thickness)
            if tiled:
                cv2.line(top, (at, 0), (at, side), joint, thickness)
    return top
