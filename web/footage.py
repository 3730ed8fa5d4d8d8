"""What the action replay needs from the application. Any method may be called from any server thread."""

from dataclasses import dataclass
from typing import Protocol

from web.snapshots import Share


@dataclass(frozen=True)
class Wanted:
    """A turn, a flag, a card, or with none of them whatever happened last. `t` picks the moment."""

    game: int | None = None  # a saved game of an opened video; None for the one on the table
    card: int | None = None
    turn: int | None = None
    flag: str | None = None
    t: float | None = None
    until: float | None = None


@dataclass(frozen=True)
class ClipFrame:
    number: int
    t: float
    rings: tuple[tuple[Share, ...], ...]  # the corners of each card concerned


@dataclass(frozen=True)
class Clip:
    title: str
    sentence: str
    label: str  # what this moment is, such as "Turned"
    since: float
    again: Wanted  # asks for this same clip, however play has gone on
    earlier: Wanted | None
    later: Wanted | None
    size: tuple[int, int]  # of a frame, in pixels
    frames: tuple[ClipFrame, ...]  # none if the footage is not held
    paths: tuple[tuple[Share, ...], ...]  # of the cards concerned, from one resting place to the next
    blanked: bool
    secrecy: str


class Footage(Protocol):
    """A method that cannot do as asked raises `referee.settings.Refused`."""

    def clip(self, wanted: Wanted) -> Clip: ...

    def jpeg(self, game: int | None, number: int) -> bytes | None:
        """A frame, with whatever is secret just now blanked."""

    def secrecy(self, game: int | None) -> str:
        """Changes when frames already fetched may show too much or too little."""
