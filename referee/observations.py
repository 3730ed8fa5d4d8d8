"""What the camera saw happen to the cards: the vocabulary that vision shares with the referee.

`t` is in seconds of the frames' own clock. A `card` is a number that follows one card of the deal as
well as the camera can tell. Backs look alike, so two cards that change places unseen change numbers.
"""

from dataclasses import dataclass
from typing import NamedTuple

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("S", "H", "D", "C")
JOKER = "JOKER"
HIDDEN_AFTER_S = 0.4  # nobody exchanges two cards faster than this


class Point(NamedTuple):
    """A spot on the table, in card widths. Knocking the camera does not change it."""

    x: float
    y: float


@dataclass(frozen=True)
class Reading:
    """What a face may be: "10H", "JOKER" or a picture such as "p3", each with its probability.

    The likeliest comes first. Whatever is left of 1 belongs to the faces not listed, so an empty
    reading is a face that showed but could not be read.
    """

    odds: tuple[tuple[str, float], ...] = ()


@dataclass(frozen=True)
class Place:
    card: int
    at: Point
    name: str  # "row 2, column 4", or a short name such as "K" in a scattered deal
    reading: Reading | None = None  # set while the card lies face up to be studied


@dataclass(frozen=True)
class Dealt:
    """The whole deal as it now lies. It replaces any earlier one, and its numbers and spots with it."""

    t: float
    places: tuple[Place, ...]


@dataclass(frozen=True)
class Joined:
    """A card that the deal was seen without has lain at `at` all along."""

    t: float
    card: int
    at: Point


@dataclass(frozen=True)
class TurnedUp:
    """A face shows at `at`, which is well off the card's place if it was rolled over sideways."""

    t: float
    card: int
    at: Point
    reading: Reading


@dataclass(frozen=True)
class Read:
    """A better reading, pooled over more frames. It replaces the last one of this showing."""

    t: float
    card: int
    reading: Reading


@dataclass(frozen=True)
class PutDown:
    """A card that was face up or gone has come to rest face down."""

    t: float
    card: int
    at: Point
    sure: bool = True  # False when it is a guess which card this is


@dataclass(frozen=True)
class Moved:
    """A card has come to rest somewhere else, the same way up as before. Nudges are reported too."""

    t: float
    card: int
    at: Point
    sure: bool = True


@dataclass(frozen=True)
class Gone:
    """A card is nowhere in the playing area: won, or only in someone's hand. It may come back."""

    t: float
    card: int


@dataclass(frozen=True)
class Reached:
    """The arm that turned `card` comes from `shoulder`, as far as can be told. It follows the `TurnedUp`."""

    t: float
    card: int
    shoulder: Point
    # Where they showed. Those of the same colour have the same number.
    hand: int | None = None
    sleeve: int | None = None


@dataclass(frozen=True)
class Carried:
    """The cards taken with `card` went to a pile at `to`."""

    t: float
    card: int
    to: Point
    out_of_view: bool = False  # no pile shows: this is where the hand was last seen
    by: Reached | None = None
    sure: bool = True  # False if the pile was hardly seen to change


@dataclass(frozen=True)
class Hidden:
    """All backs that have been out of sight for `HIDDEN_AFTER_S`, or have stirred. It replaces the last list.

    Those that are new to the list were last seen at `since`. Until the first report, nothing is vouched for.
    """

    t: float
    cards: tuple[int, ...]
    since: float


@dataclass(frozen=True)
class Mistook:
    """The latest showing of `card`, and all said of it since, was really of another card, or of none.

    A card rolled squarely on to its neighbour passes for the neighbour until its own place is seen bare.
    A hand or a mug on a back may pass for a face, until the back is seen lying just as it did.
    """

    t: float
    card: int
    really: int | None


@dataclass(frozen=True)
class ViewLost:
    """The camera stopped or cannot see the table. Clocks stop."""

    t: float


@dataclass(frozen=True)
class ViewBack:
    """The table is in view again. What follows at once is catching up, in no reliable order."""

    t: float


Observation = (
    Dealt
    | Joined
    | TurnedUp
    | Read
    | PutDown
    | Moved
    | Gone
    | Reached
    | Carried
    | Hidden
    | Mistook
    | ViewLost
    | ViewBack
)
