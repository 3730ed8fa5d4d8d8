"""What one look at the table showed, as plain data. Lengths are in card widths."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from calibration.plane import Points
from referee.observations import Point, Reading
from vision.area import Area

Side = Literal["down", "up"]

CLEAR = 0.88  # the share of a card in view when at most a fingertip is on it
WHOLE = 0.92  # and when nothing is
TOUCHED = 0.04  # the share of its rim that an arm covers

# What can lie uppermost. `COVER` is an arm, or anything else that has come and is no card.
TABLE, BACK, FACE, COVER, SIGHTED_BACK, SIGHTED_FACE = range(6)


def _weights(across: Points, down: Points) -> Points:
    """Of a card's four corners, for spots that are given as shares of its sides."""
    return np.column_stack(
        [(1 - across) * (1 - down), across * (1 - down), across * down, (1 - across) * down]
    )


_WITHIN = _weights(*np.mgrid[0.08:0.92:9j, 0.08:0.92:9j].reshape(2, -1))
_ring = np.mgrid[-0.06:1.06:11j, -0.06:1.06:11j].reshape(2, -1)
_AROUND = _weights(*_ring[:, np.abs(_ring - 0.5).max(axis=0) > 0.5])


def probes(corners: Points) -> Points:
    """Spots spread over a card."""
    spots: Points = _WITHIN @ corners
    return spots


def rim(corners: Points) -> Points:
    """Spots just outside a card. An arm on it always comes from there."""
    spots: Points = _AROUND @ corners
    return spots


def middle(corners: Points) -> Point:
    xs, ys = corners.T.tolist()
    return Point(round(sum(xs) / 4, 3), round(sum(ys) / 4, 3))


@dataclass(frozen=True, eq=False)
class Sighting:
    """Something like a card. The same one comes in look after look, while its part of the picture lasts."""

    corners: Points
    side: Side
    log_odds: float  # that a card does lie so
    in_view: float  # the share of it that nothing covers

    @cached_property
    def at(self) -> Point:
        return middle(self.corners)


class Shares(NamedTuple):
    table: float
    back: float  # of no card that was sighted
    face: float
    cover: float
    sighted_back: float
    sighted_face: float


@dataclass(frozen=True, eq=False)
class Uppermost:
    """What lies on top, over the whole playing area."""

    marks: NDArray[Any]
    area: Area

    def shares(self, cells: NDArray[Any]) -> Shares:
        return Shares(*(np.bincount(self.marks.take(cells), minlength=6) / len(cells)).tolist())

    def is_touched(self, corners: Points) -> bool:
        return self.shares(self.area.cells(rim(corners))).cover > TOUCHED


@dataclass(frozen=True, eq=False)
class Arm:
    hand: Points
    root: Points  # where it leaves the view
    has_hand: bool  # False for what may be only cards
    colours: tuple[NDArray[Any] | None, ...]  # of the hand and of the sleeve, if they show

    @property
    def length(self) -> float:
        return math.dist(self.hand, self.root)


@dataclass(frozen=True, eq=False)
class Evidence:
    t: float
    uppermost: Uppermost
    sightings: tuple[Sighting, ...]  # with those of which all that an arm leaves in view is as it was
    readings: Mapping[Sighting, Reading] = field(default_factory=dict)
    arms: tuple[Arm, ...] = ()
    stirred: NDArray[Any] | None = None  # the cells that have just come to rest looking other than they did
