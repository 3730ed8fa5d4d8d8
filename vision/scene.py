"""What the tracker is told before a game, and what it believes at one moment."""

from dataclasses import dataclass
from typing import Literal

from calibration.plane import Plane, Points

Deck = Literal["standard", "pictures", "any"]
Edge = Literal["top", "right", "bottom", "left"]
Share = tuple[float, float]  # x and y as shares of the picture's width and height


@dataclass(frozen=True)
class Hints:
    """The players' word on the deal. To change it, make a new tracker."""

    deck: Deck = "standard"
    study: bool = False  # the deal starts face up
    area: tuple[Share, Share] = ((0.0, 0.0), (1.0, 1.0))  # opposite corners
    added: tuple[Share, ...] = ()
    dropped: tuple[Share, ...] = ()
    first_row: Edge = "top"


@dataclass(frozen=True, eq=False)
class Outline:
    card: int
    corners_px: Points  # 4 x 2, where the card was last seen
    lies: Literal["down", "up", "gone"]
    clear: bool  # seen lying so in the latest look, with nothing over it


@dataclass(frozen=True, eq=False)
class Scene:
    outlines: tuple[Outline, ...] = ()
    plane: Plane | None = None  # the camera's view now; None until there is a deal
    opening_plane: Plane | None = None  # its view when play began
    playing: bool = False  # a card has been turned
    other_faces_px: tuple[Points, ...] = ()  # faces in view that are not in play, such as won pairs
