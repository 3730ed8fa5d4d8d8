"""What the page asks of the application, rulings aside."""

from dataclasses import dataclass

from referee.settings import Settings
from web.snapshots import Edge, Share


@dataclass(frozen=True)
class ChooseCamera:
    name: str  # one of `Application.cameras`, or PHONE


@dataclass(frozen=True)
class ChooseSettings:
    """The form as it now stands. It holds from the game's first turn, or once that is over, for the next."""

    settings: Settings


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
    """As `ChooseSettings`, and the players have had their say."""

    settings: Settings


@dataclass(frozen=True)
class PlayAgain:
    """The next game, without waiting for its deal."""


@dataclass(frozen=True)
class NewGame:
    """As `PlayAgain`, but asks who is playing."""


@dataclass(frozen=True)
class ResumeGame:
    game: int


@dataclass(frozen=True)
class DeletePictures:
    """Every stored picture of every game. Scores and turns stay."""


Command = (
    ChooseCamera
    | ChooseSettings
    | ToggleCard
    | LimitArea
    | ChooseFirstRow
    | Start
    | PlayAgain
    | NewGame
    | ResumeGame
    | DeletePictures
)
