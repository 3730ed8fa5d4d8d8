"""The letters of the indices and the four pips. `cv2.putText` differs between versions of OpenCV."""

import numpy as np

from calibration.plane import Points
from pelman.simulator.art.brush import arc, curve


def _stroke(*parts: object) -> Points:
    return np.vstack([np.reshape(np.array(part, float), (-1, 2)) for part in parts])


_SIX = _stroke(
    curve((0.75, -0.75), (0.45, -1.15), (-1, -1.2), (-0.95, 0.35)), arc((0, 0.38), (0.95, 0.62), 180, 540)
)

# Strokes in a box from -1 to 1 each way.
LETTERS: dict[str, list[Points]] = {
    "A": [_stroke((-1, 1), (0, -1), (1, 1)), _stroke((-0.66, 0.42), (0.66, 0.42))],
    "2": [
        _stroke(
            arc((0, -0.48), (0.88, 0.52), 175, 375),
            curve((0.85, -0.35), (0.6, 0.1), (-0.9, 0.35), (-0.92, 1)),
            (0.95, 1),
        )
    ],
    "3": [_stroke((-0.8, -1), (0.8, -1), (-0.15, -0.22), arc((0, 0.39), (0.95, 0.61), -95, 160))],
    "4": [_stroke((0.5, 1), (0.5, -1), (-1, 0.45), (1.05, 0.45))],
    "5": [_stroke((0.8, -1), (-0.72, -1), (-0.8, -0.05), arc((0, 0.35), (0.95, 0.65), -135, 155))],
    "6": [_SIX],
    "7": [_stroke((-0.92, -0.72), (-0.92, -1), curve((0.95, -1), (0.3, -0.3), (-0.1, 0.3), (-0.2, 1)))],
    "8": [arc((0, -0.55), (0.78, 0.45)), arc((0, 0.45), (0.95, 0.55))],
    "9": [-_SIX],
    "10": [
        _stroke((-1.2, -1), (-1.2, 1)),
        _stroke(
            arc((0.5, -0.55), (0.72, 0.45), 180, 360), arc((0.5, 0.55), (0.72, 0.45), 0, 180), (-0.22, -0.55)
        ),
    ],
    "J": [_stroke((0.55, -1), arc((-0.17, 0.5), (0.72, 0.5), 0, 185)), _stroke((0.05, -1), (1, -1))],
    "Q": [
        _stroke(arc((0, -0.4), (0.9, 0.6), 180, 360), arc((0, 0.35), (0.9, 0.6), 0, 180), (-0.9, -0.4)),
        _stroke((0, 0.4), (1.05, 1.15)),
    ],
    "K": [
        _stroke((-0.8, -1), (-0.8, 1)),
        _stroke((0.85, -1), (-0.8, 0.25)),
        _stroke((-0.15, -0.22), (0.95, 1)),
    ],
    "O": [arc((0, 0), (0.95, 1))],
    "E": [_stroke((0.8, -1), (-0.8, -1), (-0.8, 1), (0.8, 1)), _stroke((-0.8, 0), (0.5, 0))],
    "R": [
        _stroke((-0.8, 1), (-0.8, -1), arc((0.1, -0.48), (0.75, 0.52), -90, 90), (-0.8, 0.04)),
        _stroke((0, 0.04), (0.9, 1)),
    ],
}

SERIFS: dict[str, list[Points]] = {
    "A": [_stroke((-1.3, 1), (-0.55, 1)), _stroke((0.55, 1), (1.3, 1))],
    "K": [_stroke((x - 0.35, y), (x + 0.35, y)) for x in (-0.8, 0.85) for y in (-1, 1)],
    "4": [_stroke((0.05, 1), (0.95, 1))],
    "2": [_stroke((0.95, 1), (0.95, 0.7))],
    "3": [_stroke((-0.8, -1), (-0.8, -0.72))],
}


def _symmetric(half: Points) -> Points:
    return np.vstack([half, half[::-1] * (-1, 1)])


_STEM = _symmetric(curve((0.05, 0.1), (0.06, 0.6), (0.16, 0.88), (0.38, 1)))
_HEART = curve((0, -0.52), (0.12, -1.15), (0.92, -1.12), (0.92, -0.42), (0.92, 0.05), (0.25, 0.5), (0, 1))
_SPADE = curve((0, -1), (0.25, -0.55), (0.88, -0.2), (0.88, 0.25), (0.88, 0.8), (0.15, 0.8), (0, 0.25))
_DIAMOND = curve((0, -1.05), (0.22, -0.65), (0.5, -0.28), (0.78, 0), (0.5, 0.28), (0.22, 0.65), (0, 1.05))

# Filled shapes, from -1 to 1 in height.
PIPS: dict[str, list[Points]] = {
    "H": [_symmetric(_HEART)],
    "D": [_symmetric(_DIAMOND)],
    "S": [_symmetric(_SPADE), _STEM],
    "C": [
        *(arc(centre, (0.43, 0.43)) for centre in ((0, -0.57), (-0.53, 0.2), (0.53, 0.2))),
        _stroke((0, -0.5), (0.3, 0.2), (-0.3, 0.2)),
        _STEM,
    ],
}
