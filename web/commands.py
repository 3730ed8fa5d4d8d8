"""What the page asks of the application, rulings aside."""

from dataclasses import dataclass

from referee.settings import Deck, Settings
from web.snapshots import Edge, Share


@dataclass(frozen=True)
class ChooseCamera:
    name: str  # one of `Application.cameras`, or PHONE


@dataclass(frozen=True)
class ChooseDeck:
    """Tells the survey what to look for before there is a game."""

    deck: Deck
    study: bool


@dataclass(frozen=True)
class ToggleCard:
    """Drops the card outlined here from the deal, or adds one if there is none."""

    at: Share


@dataclass(frozen=True)
class LimitArea:
    area: tuple[Share, Share]  # top left and bottom right


@dataclass(frozen=True)
class ChooseFirstRow:
    edge: Edge


@dataclass(frozen=True)
class Start:
    settings: Settings


@dataclass(frozen=True)
class PlayAgain:
    """A new game with the same settings."""


@dataclass(frozen=True)
class NewGame:
    """Back to set-up."""


@dataclass(frozen=True)
class ResumeGame:
    game: int


@dataclass(frozen=True)
class DeletePictures:
    """Every stored picture of every game. Scores and turns stay."""


Command = (
    ChooseCamera
    | ChooseDeck
    | ToggleCard
    | LimitArea
    | ChooseFirstRow
    | Start
    | PlayAgain
    | NewGame
    | ResumeGame
    | DeletePictures
)
