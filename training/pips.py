"""The suit signs, in as many cuts as there are printers."""

import cv2
import numpy as np

from calibration.plane import Points
from referee.observations import SUITS
from training.chance import Chance
from training.figures import LINE, palette
from training.paint import trimmed
from vision.frames.frame import Image

Pips = dict[str, Image]

# The half-widths of Spanish, Italian and German signs, from top to foot.
FOREIGN_SIGNS = {
    "coin": (0.1, 0.6, 0.8, 0.92, 0.98, 1, 0.98, 0.92, 0.8, 0.6, 0.1),
    "cup": (0.2, 0.9, 1, 0.95, 0.8, 0.4, 0.15, 0.3, 0.15, 0.5, 0.8),
    "sword": (0.02, 0.25, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3, 1, 0.2, 0.35),
    "baton": (0.5, 0.95, 0.8, 1, 0.7, 0.8, 0.55, 0.6, 0.4, 0.4, 0.4),
    "acorn": (0.1, 0.55, 0.72, 0.78, 0.78, 0.75, 1, 0.95, 0.7, 0.15, 0.12),
    "leaf": (0.02, 0.2, 0.45, 0.7, 0.88, 1, 1, 0.9, 0.55, 0.08, 0.1),
    "bell": (0.15, 0.5, 0.8, 0.95, 1, 1, 0.92, 0.75, 0.45, 0.15, 0.25),
}


def drawn_pips(chance: Chance) -> Pips:
    shapes = {"S": _spade(chance), "H": [_heart(chance)], "D": [_diamond(chance)], "C": _club(chance)}
    return {suit: _filled(halves) for suit, halves in shapes.items()}


def pips_of(deck: dict[str, Image]) -> Pips:
    """The middle pip of each three."""
    pips = {}
    for suit in SUITS:
        ink = (deck["3" + suit].min(axis=2) < 150).astype(np.uint8)
        _, blots = cv2.connectedComponents(ink)
        middle = blots[ink.shape[0] // 2, ink.shape[1] // 2]
        pips[suit] = trimmed((blots == middle).astype(np.uint8) * 255)
    return pips


def foreign_pip(chance: Chance, sign: str) -> Image:
    """As BGRA: unlike the French signs, these are outlined and of several colours."""
    widths = np.array(FOREIGN_SIGNS[sign]) * chance.arrays.normal(1, 0.04, 11)
    mask = _filled([np.column_stack([[0, *widths, 0], [-1, *np.linspace(-1, 1, 11), 1]])])
    red, blue, gold, green = palette(chance)
    main = {"coin": gold, "bell": gold, "leaf": green, "sword": blue}.get(sign) or chance.choice(
        [red, gold, green]
    )
    pip = np.full((56, 56, 3), main, np.uint8)
    for _ in range(chance.randint(1, 4)):
        colour, at = chance.choice([red, blue, gold, green, LINE]), chance.randint(4, 52)
        if sign == "coin":
            cv2.circle(pip, (28, 28), at // 2, colour, chance.randint(1, 4))
        elif sign == "leaf":
            cv2.line(pip, (28, at), (chance.choice([0, 56]), at - 14), colour, 2)
        else:
            cv2.line(pip, (0, at), (56, at), colour, chance.randint(2, 14))
    if chance.happens(0.8 if sign == "leaf" else 0.3):
        pip[:, 28:] = pip[:, 28:] * chance.uniform(0.5, 0.8) if chance.happens(0.5) else gold
    pip[cv2.erode(mask, np.ones((4, 4), np.uint8), borderValue=(0,)) < 128] = LINE
    return np.dstack([pip, mask])


def _filled(halves: list[Points]) -> Image:
    mask = np.zeros((120, 120), np.uint8)
    for half in halves:
        for side in (half, half * (-1, 1)):
            cv2.fillPoly(mask, [(side * 45 + 60).round().astype(np.int32)], (255,), cv2.LINE_AA)
    return cv2.resize(trimmed(mask), (56, 56), interpolation=cv2.INTER_AREA)


def _curve(*controls: tuple[float, float]) -> Points:
    t = np.linspace(0, 1, 16)[:, None]
    a, b, c, d = np.array(controls)
    points: Points = (1 - t) ** 3 * a + 3 * t * (1 - t) ** 2 * b + 3 * t**2 * (1 - t) * c + t**3 * d
    return points


def _heart(chance: Chance) -> Points:
    u = chance.uniform
    cleft, widest = u(-0.7, -0.35), u(-0.5, -0.25)
    lobe = _curve((0, cleft), (u(0.05, 0.25), -1.15), (1, u(-1.2, -1)), (1, widest))
    flank = _curve((1, widest), (1, widest + u(0.35, 0.6)), (u(0.15, 0.5), u(0.35, 0.6)), (0, 1))
    return np.vstack([lobe, flank])


def _diamond(chance: Chance) -> Points:
    hollow = chance.uniform(-0.01, 0.11)
    edge = _curve((0, -1), (0.33 - hollow, hollow - 0.67), (0.67 - hollow, hollow - 0.33), (1, 0))
    return np.vstack([edge, edge[::-1] * (1, -1)])


def _stem(chance: Chance) -> Points:
    neck, foot = chance.uniform(0.02, 0.12), chance.uniform(0.15, 0.55)
    return np.vstack(
        [[(0, -0.2)], _curve((neck, -0.2), (neck, 0.5), (neck * 1.5, 0.85), (foot, 1)), [(0, 1)]]
    )


def _spade(chance: Chance) -> list[Points]:
    depth = chance.uniform(0.68, 0.9)
    return [_heart(chance) * (1, -depth) + (0, depth - 1), _stem(chance)]


def _club(chance: Chance) -> list[Points]:
    radius, drop = chance.uniform(0.39, 0.5), chance.uniform(0.1, 0.28)
    turn = np.linspace(0, 2 * np.pi, 28)
    leaf = np.column_stack([np.cos(turn), np.sin(turn)]) * radius
    hub = leaf * chance.uniform(0.35, 0.7)
    return [leaf + np.array((0, radius - 1)), leaf + np.array((1 - radius, drop)), hub, _stem(chance)]
