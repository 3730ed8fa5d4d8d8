"""People and scenery for courts and aces, in no pattern that any real deck has. They never tell the rank."""

import cv2
import numpy as np

from training.art import Art
from training.chance import Chance, Colour
from training.paint import blend, clouds, outline, plain, shaded
from training.patterns import mottled, scrolled, strewn, woven
from vision.frames.frame import Image

SIDE = 96
LINE, WHITE = (35, 30, 30), (240, 240, 240)


def palette(chance: Chance) -> list[Colour]:
    """Red, blue, gold and green, as most printers have them, or any four."""
    u = chance.uniform
    if chance.happens(0.3):
        return [chance.colour() for _ in range(4)]
    vivid = u(0.45, 1)
    hues = (u(-0.03, 0.03), u(0.53, 0.66), u(0.1, 0.16), u(0.25, 0.45))
    return [chance.hsv(hue, vivid * u(0.7, 1), u(0.5, 1)) for hue in hues]


def bust(chance: Chance, fabrics: list[Image]) -> Image:
    """Someone from the waist up, as BGRA. The clothes may be cut from `fabrics`."""
    u, colours = chance.uniform, palette(chance)
    figure = np.zeros((SIDE, SIDE, 4), np.uint8)

    def part(x: float, y: float, wide: float, tall: float, fill: Image | Colour) -> None:
        turn = np.linspace(0, 2 * np.pi, 14, endpoint=False)
        ring = np.column_stack([np.cos(turn), np.sin(turn)]) * chance.arrays.normal(1, 0.09, (14, 1))
        edge = [((ring * (wide, tall) + (x, y)) * SIDE).astype(np.int32)]
        if isinstance(fill, tuple):
            cv2.fillPoly(figure, edge, (*fill, 255))
        else:
            within = cv2.fillPoly(np.zeros((SIDE, SIDE), np.uint8), edge, (255,))
            cv2.copyTo(cv2.cvtColor(fill, cv2.COLOR_BGR2BGRA), within, figure)
        cv2.polylines(figure, edge, True, (*LINE, 255), 1, cv2.LINE_AA)

    for _ in range(chance.randint(0, 2)):  # a sceptre, a halberd or a flower
        x, y = chance.choice([u(0.06, 0.25), u(0.75, 0.94)]), u(0.05, 0.45)
        foot = (round((x + u(-0.1, 0.1)) * SIDE), SIDE)
        cv2.line(figure, (round(x * SIDE), round(y * SIDE)), foot, (*chance.choice(colours), 255), 2)
        part(x, y, u(0.03, 0.08), u(0.04, 0.12), chance.choice(colours))
    x, y, head = u(0.4, 0.6), u(0.27, 0.42), u(0.08, 0.15)
    part(0.5, 1, u(0.4, 0.62), 1 - y - head * 0.7, _cloth(chance, colours, fabrics))
    for _ in range(chance.randint(2, 6)):
        fill = _cloth(chance, colours, fabrics) if chance.happens(0.25) else chance.choice(colours)
        part(u(0.12, 0.88), u(0.7, 1), u(0.04, 0.2), u(0.08, 0.28), fill)
    hair = chance.hsv(u(0.05, 0.14), u(0, 0.8), u(0.15, 0.95))
    skin = chance.hsv(u(0.03, 0.09), u(0, 0.35), u(0.9, 1))
    part(x, y + u(0, 0.05), head * u(1.1, 1.7), head * u(1.3, 2), hair)
    part(x, y + head * 1.6, head * u(0.6, 1.6), head * u(0.4, 1), chance.choice([skin, hair, WHITE]))
    part(x + u(-0.03, 0.03), y, head, head * 1.3, skin)
    for dx, dy in ((-0.4, -0.2), (0.4, -0.2), (0, 0.65)):
        cv2.circle(figure, (round((x + dx * head) * SIDE), round((y + dy * head) * SIDE)), 1, (*LINE, 255))
    part(x + u(-0.04, 0.04), y - head * 1.4, head * u(0.9, 2.2), head * u(0.5, 1.1), chance.choice(colours))
    part(u(0.2, 0.8), u(0.7, 0.9), 0.05, 0.05, skin)
    light = 1 + clouds(chance, (SIDE, SIDE), (chance.randint(4, 40),) * 2) * chance.scale(0.02, 0.2)
    return np.dstack([shaded(figure[..., :3], light), figure[..., 3]])


def _cloth(chance: Chance, colours: list[Colour], fabrics: list[Image]) -> Image:
    first, second = chance.sample([*colours, WHITE, LINE], 2)
    if fabrics and chance.happens(0.4):
        fabric = cv2.resize(chance.choice(fabrics), (SIDE, SIDE), interpolation=cv2.INTER_AREA)
        return np.ascontiguousarray(fabric[..., chance.sample(range(3), 3)])
    if chance.happens(0.4):
        return woven(chance, (SIDE, SIDE), (first, second), chance.scale(4, 20))
    return scrolled(chance, (SIDE, SIDE), (first, second))


def scenery(chance: Chance, art: Art, paper: Colour) -> Image:
    """A view of a town, as Dutch aces have, in full colour or as an engraving."""
    u, size = chance.uniform, (SIDE, SIDE)
    view = mottled(chance, size, chance.hsv(u(0.5, 0.62), u(0, 0.45), u(0.85, 1)))
    outline(view, (SIDE / 2, SIDE, SIDE, SIDE * u(0.3, 0.9)), chance.colour(), -1)
    for _ in range(chance.randint(4, 14)):
        house = (u(0, SIDE), u(45, 70), u(5, 26), u(12, 60))
        outline(view, house, chance.timber() if chance.happens(0.6) else chance.colour(), -1)
        outline(view, house, LINE)
    strewn(chance, art, view, chance.randint(0, 6), u(12, 45))
    view = shaded(view, 1 + clouds(chance, size, (40, 40)) * u(0.02, 0.2))
    if chance.happens(0.3):
        return blend(plain(size, chance.ink()), plain(size, paper), cv2.cvtColor(view, cv2.COLOR_BGR2GRAY))
    return view
