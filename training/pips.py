"""The four suit signs, in as many cuts as there are printers."""

import cv2
import numpy as np

from calibration.plane import Points
from referee.observations import SUITS
from training.chance import Chance
from training.paint import trimmed
from vision.frames.frame import Image

Pips = dict[str, Image]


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
