"""Saved games as the page sees them, and what it may do to them. All the values are immutable."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, Protocol

from referee.reports import Record, RulingView, Team, WonPair
from referee.rulings import Ruling
from referee.settings import Settings

MOST_VIDEO_BYTES = 8_000_000_000  # about an hour from a phone, at 1080p


@dataclass(frozen=True)
class SavedGame:
    id: int  # 0 for a game that is not saved
    started: datetime  # in local time
    scores: dict[str, int]
    winners: tuple[str, ...]
    finished: bool
    tries: int
    settings: Settings | None = None  # with the deck that it proved to be
    teams: tuple[Team, ...] = ()
    sudden_death: bool = False
    ended_early: bool = False
    doubts: tuple[str, ...] = ()
    video: str | None = None  # the name of the file that it was refereed from

    @property
    def sure(self) -> bool:
        return not self.doubts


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
    unconfirmed_games: int = 0  # among `games`
    unconfirmed_wins: int = 0


@dataclass(frozen=True)
class Review:
    """A finished game, faces and all."""

    settings: Settings
    record: Record
    best_tries: int | None = None  # in solitaire, this player's best for the deal, this game included
    summary: SavedGame | None = None
    piles: Mapping[str, tuple[WonPair, ...]] = field(default_factory=dict)
    rulings: tuple[RulingView, ...] = ()
    pictured: frozenset[str] = frozenset()  # the faces, such as "p3", of which a picture is still kept
    recounted: bool = False  # the cards were counted afresh in mid-deal, so what had been seen was lost
    scores_today: dict[str, int] | None = None  # set if today's referee reads the log otherwise


@dataclass(frozen=True)
class VideoFile:
    """What the browser says of a file before it sends it."""

    name: str
    size: int
    modified: datetime


@dataclass(frozen=True)
class VideoProgress:
    name: str
    stage: Literal["arriving", "refereeing", "done", "failed"]
    share: float | None = None  # of this stage; None where the video does not say how long it is
    games: tuple[SavedGame, ...] = ()  # once it is done
    remark: str = ""  # why it failed, or what else the host should know


class History(Protocol):
    """Any thread may call it, and a method that cannot do as asked raises `Refused`."""

    def amend(self, game: int, ruling: Ruling) -> SavedGame:
        """Corrects or confirms a finished game, or ends an unfinished one. Not for the game on the table."""

    def delete(self, game: int) -> None: ...

    def open_video(self, file: VideoFile, settings: Settings) -> str:
        """Gives the ticket under which its pieces are to be sent."""

    def add_to_video(self, ticket: str, at: int, piece: bytes) -> None:
        """The last piece starts the refereeing, which goes on in the background."""

    def close_video(self) -> None:
        """Stops the refereeing, and forgets the footage. Games that are already saved stay."""

    def video_progress(self) -> VideoProgress | None: ...

    def has_footage(self, game: int) -> bool: ...
