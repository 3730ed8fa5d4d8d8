"""Table tops, drawn flat."""

import cv2
import numpy as np
from numpy.random import Generator

from pelman.simulator.art.brush import Canvas, Colour, Sprite, box
from pelman.simulator.deals import Deal
from pelman.simulator.game import Surface
from pelman.simulator.motion import corners
from vision.frames.frame import Image

PLANK_WIDTH = 2.6  # card widths
CHECK = 0.42
MOST_PIXELS = 2_500_000

_WOODS: dict[Surface, tuple[Colour, float]] = {
    "wood": ((62, 94, 136), 0.075),
    "pine": ((150, 196, 224), 0.04),
    "dark": ((34, 34, 40), 0.09),
}
_PLAIN: dict[Surface, tuple[Colour, float]] = {
    "felt": ((88, 104, 34), 0.03),
    "white": ((228, 231, 232), 0.004),
    "mat": ((112, 72, 52), 0.02),
}


def mottle(rng: Generator, size: tuple[int, int], cell: tuple[float, float]) -> Image:
    """Smooth noise of about unit strength, in blobs of `cell` pixels."""
    shape = (int(size[1] / cell[1]) + 3, int(size[0] / cell[0]) + 3)
    return cv2.resize(rng.standard_normal(shape, np.float32), size, interpolation=cv2.INTER_CUBIC)


def grain(rng: Generator, size: tuple[int, int], scale: float) -> Image:
    """Growth rings cut lengthways, and fine fibres along them."""
    down = np.arange(size[1], dtype=np.float32)[:, None] / np.float32(scale)
    rings = down * 30 + 4.5 * mottle(rng, size, (5 * scale, 0.8 * scale))
    fibres = mottle(rng, size, (0.9 * scale, max(1.5, 0.02 * scale)))
    bands = mottle(rng, size, (6 * scale, 0.3 * scale))
    figure: Image = 0.55 * np.sin(rings + 0.7 * np.sin(rings)) + 0.5 * fibres + 0.45 * bands
    return figure


def table_top(surface: Surface, deal: Deal, extent: tuple[float, float], scale: float, seed: int) -> Sprite:
    """`extent` is its width and height in card widths, with the deal in the middle."""
    scale = min(scale, (MOST_PIXELS / extent[0] / extent[1]) ** 0.5)
    canvas = Canvas(*extent, scale)
    size = (canvas.bgra.shape[1], canvas.bgra.shape[0])
    rng = np.random.default_rng(seed)
    if surface in _WOODS:
        colour, strength = _WOODS[surface]
        shade = strength * _planks(rng, size, scale)
    else:
        colour, strength = _PLAIN.get(surface, ((232, 236, 238), 0.02))
        shade = strength * (mottle(rng, size, (1.6, 1.6)) + 0.4 * mottle(rng, size, (scale, scale)))
    cv2.rectangle(canvas.bgra, (0, 0), size, (*colour, 255), cv2.FILLED)
    if surface == "gingham":
        _weave_checks(canvas, (150, 95, 60) if seed % 2 else (70, 62, 196))
    if surface == "mat":
        _print_outlines(canvas, deal)
    gain = cv2.convertScaleAbs(shade, alpha=128, beta=128)
    shaded = cv2.multiply(canvas.bgra, cv2.cvtColor(gain, cv2.COLOR_GRAY2BGRA), scale=1 / 128)
    return Sprite(shaded, *extent)


def _planks(rng: Generator, size: tuple[int, int], scale: float) -> Image:
    planks = []
    for _ in range(int(size[1] / (PLANK_WIDTH * scale)) + 2):
        plank = grain(rng, (size[0], int(PLANK_WIDTH * scale)), scale) + np.float32(rng.normal(0, 0.5))
        plank[: max(1, round(0.015 * scale))] -= 4
        planks.append(plank)
    return np.vstack(planks)[: size[1]]


def _weave_checks(canvas: Canvas, dye: Colour) -> None:
    down, across = (np.arange(n) // (CHECK * canvas.scale) % 2 for n in canvas.bgra.shape[:2])
    threads = down.astype(np.uint8)[:, None] + across.astype(np.uint8)
    cloth = canvas.bgra[0, 0].astype(float)
    canvas.bgra = np.linspace(cloth, (*dye, 255), 3).astype(np.uint8)[threads]


def _print_outlines(canvas: Canvas, deal: Deal) -> None:
    ink = (205, 215, 220)
    canvas.line(box(deal.reach[0] + 0.45, deal.reach[1] + 0.45, 0.3), ink, 0.04, closed=True)
    for spot in deal.spots:
        canvas.line(corners(spot.pose, 1.08, deal.card_height + 0.08)[:, :2], ink, 0.025, closed=True)
