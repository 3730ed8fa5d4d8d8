"""What the application shows the page. All of it is immutable, so any thread may read it."""

from dataclasses import dataclass
from typing import Literal

from referee.reports import NewsKind, View
from referee.settings import Settings
from web.saved import SavedGame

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
    flag: str | None = None  # the id of the flag that it is about


@dataclass(frozen=True)
class Setup:
    camera: str | None = None  # a name that is safe to show, or PHONE
    study: bool = False
    area: tuple[Share, Share] = WHOLE_PICTURE
    first_row: Edge = "top"
    dropped: tuple[Share, ...] = ()
    settings: Settings | None = None  # the form's: the game's, or once it is over, the next one's
    named: bool = False  # the players have said who they are
    dealing: bool = True  # until the first try is over


@dataclass(frozen=True)
class Tally:
    player: str
    wins: int
    pairs: int


@dataclass(frozen=True)
class Night:
    games: tuple[SavedGame, ...]  # the finished ones, oldest first
    tallies: tuple[Tally, ...]  # best first


@dataclass(frozen=True)
class Snapshot:
    revision: int  # rises whenever anything else here changes
    game: View | None = None  # None during set-up, which lasts until someone is named or a card is turned
    settings: Settings | None = None  # the game's, or during set-up the remembered ones
    game_id: int | None = None  # its number among the saved games, if it is saved
    setup: Setup = Setup()
    banners: tuple[Notice, ...] = ()  # camera faults and storage warnings
    advice: tuple[Notice, ...] = ()  # most pressing first
    lines: tuple[Line, ...] = ()  # the last few, oldest first
    resumable: SavedGame | None = None
    demo: bool = False
    night: Night | None = None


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

    @property
    def shape(self) -> float:
        width, height = self.size or (16, 9)
        return width / height

    @property
    def on_the_table(self) -> list[Outline]:
        return [outline for outline in self.outlines if outline.lies != "gone"]
