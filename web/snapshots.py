"""What the application shows the page. All of it is immutable, so any thread may read it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from referee.reports import NewsKind, PlaceHistory, Record, View
from referee.settings import Deck, Settings

Share = tuple[float, float]  # x and y as shares of the live picture's width and height
Edge = Literal["top", "right", "bottom", "left"]

WHOLE_PICTURE = ((0.0, 0.0), (1.0, 1.0))
PHONE = "phone"  # the camera that a phone's browser feeds


@dataclass(frozen=True)
class Notice:
    """A camera fault, a storage warning or a piece of set-up advice."""

    kind: str
    problem: str
    remedy: str = ""


@dataclass(frozen=True)
class Line:
    """Something to say aloud. Never a reveal, which would name a card that is soon hidden."""

    id: int  # rises for as long as the program runs
    kind: NewsKind
    sentence: str
    said_at: float  # by `time.monotonic`


@dataclass(frozen=True)
class SavedGame:
    id: int
    started: datetime  # in local time
    scores: dict[str, int]
    winners: tuple[str, ...]
    finished: bool
    tries: int


@dataclass(frozen=True)
class Setup:
    camera: str | None = None  # a name that is safe to show, or PHONE
    deck: Deck = "standard"
    study: bool = False
    area: tuple[Share, Share] = WHOLE_PICTURE
    first_row: Edge = "top"


@dataclass(frozen=True)
class Snapshot:
    revision: int  # rises whenever anything else here changes
    game: View | None = None  # None during set-up
    settings: Settings | None = None  # the game's, or during set-up the remembered ones
    game_id: int | None = None  # its number among the saved games, if it is saved
    setup: Setup = Setup()
    banners: tuple[Notice, ...] = ()  # camera faults and storage warnings
    advice: tuple[Notice, ...] = ()  # most pressing first; wanted only until play begins
    lines: tuple[Line, ...] = ()  # the last few, oldest first
    resumable: SavedGame | None = None
    demo: bool = False


@dataclass(frozen=True)
class Outline:
    card: int
    corners: tuple[Share, ...]
    lies: Literal["down", "up", "gone"]


@dataclass(frozen=True)
class Sight:
    """The camera's view just now. It changes with every frame, so it has no revision."""

    now: float = 0.0  # on the game's clock
    size: tuple[int, int] | None = None  # None until the first frame
    fps: float | None = None  # as measured
    outlines: tuple[Outline, ...] = ()
    homography: tuple[float, ...] | None = None  # nine numbers, by rows: table points to shares
    card_height: float = 1.4  # in card widths


@dataclass(frozen=True)
class Still:
    key: str  # letters, digits and dashes, for `Application.still_jpeg`
    t: float
    caption: str  # such as "Before" or "After"


@dataclass(frozen=True)
class Dispute:
    history: PlaceHistory
    stills: tuple[Still, ...]  # oldest first


@dataclass(frozen=True)
class Best:
    cards: int
    tries: int


@dataclass(frozen=True)
class Standing:
    """One row of the family table."""

    player: str
    games: int
    wins: int
    most_pairs: int
    solitaire: tuple[Best, ...] = ()  # one for each size of deal


@dataclass(frozen=True)
class Review:
    """A finished game, faces and all."""

    settings: Settings
    record: Record
    best_tries: int | None = None  # in solitaire, this player's best for the deal, this game included
