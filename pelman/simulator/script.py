"""What can happen in a simulated game. A script is a list of these actions, in order.

Cards are named by their faces: "7H", "10S" or the picture "p3". A second copy is "7H'", a third "7H''".
Several cards are one string, separated by spaces.
"""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Misplace:
    """The card goes down in the nearest free spot, or in the place that the won card `into` left."""

    card: str
    into: str | None = None


@dataclass(frozen=True)
class Swap:
    """The first two cards go down in each other's places. Turn one again later, or nobody can know."""


@dataclass(frozen=True)
class Expose:
    """An extra card is turned while the try's cards are up, and goes down again first."""

    card: str


@dataclass(frozen=True)
class TakeBack:
    """The first card goes down before the second is turned."""


@dataclass(frozen=True)
class Claim:
    """Cards that do not match are taken."""

    given_back: bool = False


@dataclass(frozen=True)
class Overlook:
    """Cards that match are put back."""


Fault = Misplace | Swap | Expose | TakeBack | Claim | Overlook

Style = Literal[
    "plain",
    "rolled",  # sideways, on to a neighbour
    "both_hands",  # the first two cards at once
    "thumb",  # the hand stays on a corner of the last card
    "snatched",  # the last card is scooped up almost before it lands
    "in_hand",  # the last card is shown round and never lies flat
]


@dataclass(frozen=True)
class Try:
    """Cards are turned in order, then taken if they match and put back if they do not."""

    cards: str
    style: Style = "plain"
    fault: Fault | None = None
    look: float = 1.0  # seconds for which the last face lies clear
    early: bool = False  # begins while the cards of the try before are still up
    out_of_turn: bool = False  # the next player plays, and the try is theirs
    cut: bool = False  # the camera delivers no frame of it
    stray: float | None = None  # card widths by which the returns are off; by default as in real games
    by: str | None = None  # who plays, whoever's turn it is. Play carries on from them
    helper: str | None = None  # this player's arm does it, and carries a pair to the pile of the one helped
    other_hand: bool = False
    third: str | None = None  # turned after a miss, and kept with the card that it matches
    dither: str = ""  # cards on which the hand first rests, one after another, without turning them
    held_up: bool = False  # each card is shown in the air before it is laid down
    lean: bool = False  # a head leans in over the edge of the deal, if it can without hiding these cards


@dataclass(frozen=True)
class DealOut:
    """The cards are dealt on camera. Without this first action they already lie on the table."""

    pause_after: int | None = None  # so many cards
    glimpse: str | None = None  # this card lands face up and is turned over


@dataclass(frozen=True)
class PutRight:
    """The card last misplaced or moved goes home."""


@dataclass(frozen=True)
class Move:
    """A card that nobody turned is slid to a free spot."""

    card: str


@dataclass(frozen=True)
class Nudge:
    """A card is straightened, or lifted without showing its face. That is no fault."""

    card: str
    lifted: bool = False


@dataclass(frozen=True)
class Peek:
    """One edge of a card is raised, for its player alone to see the face."""

    card: str
    degrees: float = 50.0
    seconds: float = 1.0


@dataclass(frozen=True)
class Exchange:
    """Two hands slide two face-down cards into each other's places.

    Even a faultless tracker loses them under the hands, unless they are "followed". "unseen" covers the lens.
    """

    cards: str
    view: Literal["hands", "followed", "unseen"] = "hands"


@dataclass(frozen=True)
class Scramble:
    """A sleeve sweeps these cards apart."""

    cards: str


@dataclass(frozen=True)
class Sweep:
    """The last cards are gathered up unturned."""


@dataclass(frozen=True)
class Drop:
    """A card is brushed off the table, and stays on the floor until `PickUp`."""

    card: str


@dataclass(frozen=True)
class PickUp:
    """The card on the floor, once it has been missed, is laid in the place that the won card `into` left."""

    into: str


@dataclass(frozen=True)
class ChangeSeat:
    """A player changes seats with the one named, or moves to so many degrees. The order of play stays."""

    player: str
    to: str | float
    with_pile: bool = False  # otherwise a pile that lies in view stays, and goes on growing, where it is


@dataclass(frozen=True)
class PackUp:
    """The players count their pairs out on the table. One gathers all the cards, shuffles and takes them."""


@dataclass(frozen=True)
class Wait:
    seconds: float


@dataclass(frozen=True)
class Cover:
    """Something comes to rest on a card, and stays there until `Uncover`."""

    card: str
    by: Literal["mug", "cat", "head", "hand"] = "mug"


@dataclass(frozen=True)
class Uncover:
    """Whatever last came to rest on the cards leaves."""


# What happens to the camera takes none of the players' time: `after` puts it into the next action.


@dataclass(frozen=True)
class Knock:
    px: tuple[float, float] = (24.0, 18.0)
    degrees: float = 3.0
    after: float = 0.0


@dataclass(frozen=True)
class QuarterTurn:
    """A phone rotates its picture, so that width and height change places."""

    after: float = 0.0


@dataclass(frozen=True)
class Light:
    """The room's light: at the start of a game, or as an action when it changes."""

    level: float = 1.0
    warmth: float = 0.0  # 1 is a filament lamp, -1 a north window
    falloff: float = 1.25  # how much brighter one side of the picture is than the other
    direction: float = 215.0  # degrees clockwise from the picture's right to its bright side
    glare: float = 0.0  # 1 burns out a patch of the table
    after: float = 0.0
    flicker: float = 0.0  # the share by which the mains darken bands of the picture


@dataclass(frozen=True)
class Outage:
    """For a while the lens is covered, frames are dropped, or the focus hunts."""

    kind: Literal["covered", "dropped", "blurred"]
    seconds: float
    after: float = 0.0

    @property
    def loses_the_view(self) -> bool:
        """Long enough to stop the game's clocks, where a few dropped frames would not."""
        return self.kind != "blurred" and self.seconds >= 1


Mishap = Knock | QuarterTurn | Light | Outage
Handling = PutRight | Move | Nudge | Peek | Exchange | Scramble | Drop | PickUp | Cover | Uncover
Action = Try | DealOut | Handling | Sweep | PackUp | ChangeSeat | Wait | Mishap
