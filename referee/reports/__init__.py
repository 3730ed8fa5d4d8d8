"""What the referee tells the rest of the program. All of it is immutable and safe to share between threads.

A `View`, an `Announcement` and a `PlaceHistory` keep the game's secrets. A `Record` does not.
"""

from dataclasses import dataclass, field
from typing import Literal

from referee.observations import Point
from referee.settings import Deck

Phase = Literal["dealing", "study", "playing", "between_rounds", "finished"]
FlagKind = Literal[
    "misplaced",
    "swapped",
    "moved",
    "exposed",
    "taken_back",
    "false_claim",
    "missed_pair",
    "disrupted",
    "missing",
    "question",
]
NewsKind = Literal[
    "reveal",
    "flag",
    "flag_cleared",
    "turn",
    "pair",
    "skipped",
    "sanction",
    "reminder",
    "buzzer",
    "study_over",
    "round_over",
    "finish",
    "go_again",
    "out_of_turn",
    "recount",
    "prompt",
    "doubt",
    "undo",
]


@dataclass(frozen=True)
class Face:
    """A card and what it shows. Whatever the referee is unsure of is None."""

    card: int
    at: Point  # its place
    place: str
    rank: str | None = None
    suit: str | None = None
    picture: str | None = None  # such as "p3"
    inferred: bool = False  # its face was not seen in this turn


@dataclass(frozen=True)
class Offer:
    choice: str
    label: str
    asks: Literal["player", "cards"] | None = None  # the field of `Decide` that goes with it


@dataclass(frozen=True)
class FlagPlace:
    card: int
    name: str
    at: Point  # where the card belongs
    lies_at: Point | None  # where it lies instead: the tail of the arrow


@dataclass(frozen=True)
class Moment:
    kind: Literal["dealt", "turned", "put_down", "moved", "gone", "hidden"]
    t: float
    at: Point
    sentence: str
    until: float | None = None  # for one that lasted


@dataclass(frozen=True)
class FlagView:
    id: str
    kind: FlagKind
    t: float  # when it was raised
    since: float  # the last moment at which the table was right, for pictures
    sentence: str
    at: Point
    places: tuple[FlagPlace, ...]
    turn: int | None  # the id of the turn that did it
    offers: tuple[Offer, ...]
    default: str | None  # the choice that stands while a question is unanswered
    open: bool
    put_right: bool
    ruled: str | None
    moments: tuple[Moment, ...] = ()  # at which an unseen swap can have happened


@dataclass(frozen=True)
class TurnView:
    """One try. A player who matches and goes again has two."""

    id: int
    number: int
    round: int
    t: float
    player: str
    matched: bool | None  # None while it is undecided
    corrected: bool
    places: tuple[str, ...] = ()  # to be shown only on asking


@dataclass(frozen=True)
class WonPair:
    turn: int
    faces: tuple[Face, ...] = field(compare=False)  # empty unless they are no secret


@dataclass(frozen=True)
class CardView:
    card: int
    name: str
    place: Point
    at: Point
    lies: Literal["down", "up", "gone", "won"]


@dataclass(frozen=True)
class RulingView:
    id: int
    t: float
    sentence: str
    can_undo: bool


@dataclass(frozen=True)
class Team:
    players: tuple[str, ...]
    score: int


@dataclass(frozen=True)
class Countdown:
    kind: Literal["turn", "study"]
    ends_at: float | None  # None while it is stopped
    stopped_at: float  # the seconds that it shows while it is stopped

    def seconds_left(self, now: float) -> float:
        return self.stopped_at if self.ends_at is None else max(0.0, self.ends_at - now)


@dataclass(frozen=True)
class Sighted:
    card: int
    t: float
    at: Point
    sentence: str


@dataclass(frozen=True)
class Asked:
    """The answer to an `AskFace`."""

    face: str | None
    sentence: str
    seen: tuple[Sighted, ...]
    pictures: tuple[str, ...]  # to choose from, if the table chose to see them


@dataclass(frozen=True)
class View:
    phase: Phase
    paused: bool
    player: str | None  # whose turn it is; None once the game is finished
    players: tuple[str, ...]  # those still playing, in seat order
    scores: dict[str, int]  # those who left too
    teams: tuple[Team, ...]
    winners: tuple[str, ...]
    round: int
    sudden_death: bool
    cards: tuple[CardView, ...]
    pairs_left: int
    faces: tuple[Face, ...]  # the cards now face up, in the order turned
    shown: tuple[Face, ...]  # hidden cards that the table has chosen to see
    flags: tuple[FlagView, ...]  # the open ones
    past_flags: tuple[FlagView, ...]
    turns: tuple[TurnView, ...]
    rulings: tuple[RulingView, ...]
    hints: tuple[str, ...]
    countdown: Countdown | None
    undo: str | None  # what a plain `Undo` would take back, such as "Ben's turn 12"
    spots: tuple[tuple[str, Point], ...] = ()  # the names of the places as dealt
    asked: Asked | None = None
    redo: str | None = field(default=None, compare=False)  # what the last `Undo` took back
    deck: Deck = "standard"  # "any" until a face has shown
    piles: dict[str, tuple[WonPair, ...]] = field(default_factory=dict)
    to_miss: tuple[str, ...] = ()  # players who will miss their next turn
    goes_again: bool = False
    news: tuple[str, ...] = ()
    doubts: tuple[str, ...] = ()  # why the scores may be wrong
    footage_shown: tuple[tuple[float, float], ...] = ()  # spans whose faces the table has chosen to see

    @property
    def sure(self) -> bool:
        return not self.doubts

    @property
    def finished(self) -> bool:
        return self.phase == "finished"


@dataclass(frozen=True)
class Announcement:
    kind: NewsKind
    t: float
    sentence: str  # a reveal's names its card, so it must not outlive the card's showing
    player: str | None = None
    face: Face | None = None  # for "reveal"
    flag: FlagView | None = None  # for "flag" and "flag_cleared"


@dataclass(frozen=True)
class TurnRecord:
    id: int
    number: int
    round: int
    t: float
    player: str
    matched: bool
    cards: tuple[Face, ...]
    scores: dict[str, int]  # after this turn


@dataclass(frozen=True)
class PlayerStatistics:
    player: str
    tries: int
    by_memory: int
    by_luck: int
    passed_over: int  # misses made although cards already seen would have made a pair


@dataclass(frozen=True)
class Record:
    """The whole game with hindsight. It names hidden cards: do not serve it while the game is on."""

    finished: bool
    ended_early: bool
    scores: dict[str, int]
    winners: tuple[str, ...]
    cards_dealt: int  # in the first round
    turns: tuple[TurnRecord, ...]
    flags: tuple[FlagView, ...]
    statistics: tuple[PlayerStatistics, ...]
    perfect_tries: int | None  # what a perfect memory would have needed; solitaire only
    deck: Deck = "standard"  # what it proved to be
    doubts: tuple[str, ...] = ()

    @property
    def sure(self) -> bool:
        return not self.doubts


@dataclass(frozen=True)
class Claim:
    """What a verdict asserts of the spot `at`, from `since` to `until`, as data that can be checked."""

    kind: Literal[
        "lies",  # a card lay there at `until`
        "won",  # the card that lay there at `since` was won
        "stayed",  # one card lay there throughout, neither lifted nor tilted
        "same_face",  # the cards there at the two times had one face
        "other_face",  # they had different faces
        "came_from",  # the card there at `until` lay at `other` at `since`
    ]
    at: Point
    since: float
    until: float
    other: Point | None = None


@dataclass(frozen=True)
class PlaceHistory:
    card: int
    name: str
    at: Point
    verdict: str
    moments: tuple[Moment, ...]
    face: Face | None  # only while the table has chosen to see it
    claims: tuple[Claim, ...] = ()
