"""Whether two cards show the same design, any way up and in any light. A quick, coarse answer."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import cv2
import numpy as np

from calibration.plane import Points
from vision.frames.frame import Image
from vision.nets.crops import flatten

_SIDE = 12
_INSET = -0.05
# From blue, green and red to brightness and two kinds of colour.
OPPONENTS = np.array([[0.2, 0.5, 0.3], [0, -0.8, 0.8], [-0.6, 0.3, 0.3]], np.float32)
_y, _x = np.mgrid[-1 : 1 : _SIDE * 1j, -1 : 1 : _SIDE * 1j]
_SLOPES = np.column_stack([np.ones(_SIDE**2), _x.ravel(), _y.ravel()]).astype(np.float32)
_SMOOTH_PART = _SLOPES @ np.linalg.pinv(_SLOPES)
_TURNS = np.array(
    [np.rot90(np.arange(_SIDE**2 * 3).reshape(_SIDE, _SIDE, 3), turn).ravel() for turn in range(4)]
)

_LOGS = np.log(np.arange(256, dtype=np.float32) + 10)

# Distances between two backs of one deck, which grain or glare widen, are judged against the deal's own.
SAME_DESIGN = 0.1
ANOTHER_DESIGN = 2.0  # in unlikeness
_A_TINT = 0.05


def log_levels(bgr: Image) -> Image:
    """Levels in which more light only adds a constant. The offset quiets the noise in the darks."""
    levels: Image = cv2.LUT(bgr, _LOGS)
    return levels


def thumbnail(bgr: Image, corners_px: Points, tint: Image | float = 0.0) -> Image:
    """A card's design in 12 x 12, without the light's strength and slope, or its known `tint`."""
    flat = cv2.GaussianBlur(flatten(bgr, corners_px, (4 * _SIDE,) * 2, _INSET), (0, 0), 2)
    levels = log_levels(cv2.resize(flat, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)) - tint
    design = (levels.reshape(-1, 3) @ OPPONENTS.T).astype(np.float32)
    design[:, 0] -= _SMOOTH_PART @ design[:, 0]
    shaped: Image = design.reshape(_SIDE, _SIDE, 3)
    return shaped


class Finish(NamedTuple):
    """What a thumbnail leaves out, as logarithms."""

    lightness: float
    detail: float


def finish(bgr: Image, corners_px: Points) -> Finish:
    levels = log_levels(cv2.cvtColor(flatten(bgr, corners_px, (32, 32), -0.1), cv2.COLOR_BGR2GRAY))
    detail = (levels - cv2.GaussianBlur(levels, (0, 0), 2)).std()
    return Finish(float(levels.mean()), math.log(detail + 0.02))


def distances(designs: Image, others: Image) -> Image:
    """How unlike two stacks of thumbnails are, at the best of four turns. Each design has a row."""
    turns, flat = designs.reshape(len(designs), -1)[:, _TURNS], others.reshape(len(others), -1)
    squares = (turns[:, :1] ** 2).sum(axis=2) + (flat**2).sum(axis=1) - 2 * (turns @ flat.T).max(axis=1)
    # A bold pattern is never cut out twice alike, so it is allowed more.
    boldness = 1 + 2.5 * np.minimum.outer(turns[:, 0, ::3].std(axis=1), flat[:, ::3].std(axis=1))
    least: Image = np.sqrt(squares.clip(0) / _SIDE**2) / boldness
    return least


@dataclass(frozen=True, eq=False)
class Backs:
    """What this deck's backs look like."""

    thumbnails: Image
    usual: float  # the distance from one of them to its nearest others

    @classmethod
    def of(cls, thumbnails: Image) -> "Backs":
        nearest = [_nearest(row, skip=1) for row in distances(thumbnails, thumbnails)]
        return cls(thumbnails, float(np.median(nearest)))

    def unlikeness(self, design: Image) -> float:
        """Under 1 for a back."""
        return _nearest(distances(design[None], self.thumbnails)[0]) / max(SAME_DESIGN, 2.2 * self.usual)

    def share_colour_with(self, design: Image) -> bool:
        """True of a back even with a hand over part of it."""
        gaps = np.abs(self._colours - np.sort(design[..., 1:].reshape(-1, 2), axis=0)[_SIDE**2 // 2])
        return bool(gaps.max(axis=1).min() < SAME_DESIGN)

    def foreign_share(self, design: Image) -> float:
        """How much of a card's middle has hues that no back has. A small drawing changes little else."""
        red, blue = (np.abs(design[2:-2, 2:-2, n + 1].reshape(-1, 1) - self._hues[n]) for n in (0, 1))
        return float((np.maximum(red, blue).min(axis=1) > 0.12).mean())

    def are_plainer_than(self, design: Image) -> bool:
        """Grain and knots are all of the wood's own hue, and a drawing seldom is, however faint."""
        usual = np.median([_hue_spread(back) for back in self.thumbnails])
        return bool(_hue_spread(design) > _A_TINT + 3 * usual)

    @cached_property
    def _hues(self) -> Image:
        hues = self.thumbnails[:6, 1:-1:2, 1:-1:2, 1:].reshape(-1, 2)
        return np.vstack([hues, hues[::4] * 0.6, hues[::4] * 0.2]).T.copy()  # glare washes them out

    @cached_property
    def _colours(self) -> Image:
        colours: Image = np.median(self.thumbnails[..., 1:], axis=(1, 2))
        return colours


def repeated(thumbnails: Image, times: int) -> Image:
    """Which cards have a design that shows at least so many times among them."""
    if len(thumbnails) < times:
        return np.zeros(len(thumbnails), bool)
    reach = np.sort(distances(thumbnails, thumbnails))[:, times - 1]
    among: Image = reach < np.clip(2.2 * np.median(reach), SAME_DESIGN, 2 * SAME_DESIGN)
    return among


def _hue_spread(design: Image) -> float:
    hues = design[1:-1, 1:-1, 1:].reshape(-1, 2)
    return float(np.percentile(np.linalg.norm(hues - np.median(hues, axis=0), axis=1), 90))


def _nearest(apart: Image, skip: int = 0) -> float:
    return float(np.sort(apart)[skip : skip + 2].mean()) if len(apart) > skip else 0.0
