"""A card as it is seen in one spot, and a card of the deal as it is followed through a game."""

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from calibration.plane import Points
from referee.observations import Point, Reading
from vision.frames.frame import Image
from vision.gallery import Sight
from vision.reader import Face

Side = Literal["down", "up"]

# In card widths.
SAME_SPOT = 0.3
AT_HOME = 0.5


def middle(corners: Points) -> Point:
    xs, ys = corners.T.tolist()
    return Point(round(sum(xs) / 4, 3), round(sum(ys) / 4, 3))


@dataclass(eq=False)
class Sighting:
    """It lasts as long as its part of the picture stays the same, and comes back when an arm has passed."""

    corners: Points  # on the table
    side: Side
    in_view: float
    design: Image
    unlike_back: float
    cells: tuple[Image, Image]  # of the glance
    marks: tuple[Image, Image]  # of the spotter's maps
    patch: Image  # what the cells held
    spotted_face: float  # the share of the marks that said so
    since: float  # when a card came to lie so, here
    looks: int = 1  # in a row

    @cached_property
    def at(self) -> Point:
        return middle(self.corners)


@dataclass(eq=False)
class Showing:
    """One spell of a card lying face up."""

    since: float
    presumed: bool = False  # taken for the card that lay there, though it may have rolled on to it
    had_gone: bool = False  # as reported before this
    reading: Reading = field(default_factory=Reading)
    reads: int = 0
    backs_at_home: float = 0  # how much of a back has shown in its place and no face, summed over looks
    best_view: float = 0.0
    faces: list[Face] = field(default_factory=list)
    sight: Sight | None = None


@dataclass(eq=False)
class Card:
    number: int
    corners: Points  # where it was last seen
    home: Points  # where it last lay face down
    side: Side = "down"
    seen_at: float = -math.inf
    gone: bool = False
    won: bool = False
    resumed: bool = False
    strayed: tuple[float, Point] | None = None  # when it last went down in a new spot, and its home before
    lifted_at: float | None = None  # when a part of its spot first showed bare
    left_at: float | None = None  # since when all of it has
    carried_at: float = -math.inf  # when its face was last caught on the move
    sighting: Sighting | None = None
    home_sighting: Sighting | None = None
    showing: Showing | None = None

    @property
    def at(self) -> Point:
        return middle(self.corners)

    @property
    def home_at(self) -> Point:
        return middle(self.home)

    @property
    def can_be_seen(self) -> bool:
        """One that the players pointed out may never show, and is not to be missed."""
        return self.resumed or self.sighting is not None

    def note_seen(self, t: float) -> None:
        self.seen_at, self.lifted_at, self.left_at = t, None, None

    def lie_at_home(self) -> None:
        self.corners, self.side, self.sighting, self.showing = self.home, "down", self.home_sighting, None

    def lie(self, sighting: Sighting) -> None:
        self.corners, self.side, self.sighting = sighting.corners, sighting.side, sighting
        self.gone, self.lifted_at, self.left_at = False, None, None
        if sighting.side == "down":
            if math.dist(sighting.at, self.home_at) > AT_HOME:
                self.strayed = sighting.since, self.home_at
            self.home, self.home_sighting, self.showing = sighting.corners, sighting, None
