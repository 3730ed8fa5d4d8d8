"""What the players tell the referee. A `turn`, `flag` or `ruling` is an id from the view, not a count."""

from dataclasses import dataclass

from referee.observations import Observation


@dataclass(frozen=True)
class Undo:
    """Takes back a ruling or a turn. With neither named, it takes back what the view's `undo` describes."""

    t: float
    ruling: int | None = None
    turn: int | None = None
    # The referee fills these in.
    what: str = ""
    keeps: tuple[tuple[int, str], ...] = ()  # pairs won while the ruling stood, which stay with their players


@dataclass(frozen=True)
class Redo:
    """Puts back what the view's `redo` describes."""

    t: float
    undo: int | None = None  # filled in by the referee


@dataclass(frozen=True)
class Pause:
    t: float


@dataclass(frozen=True)
class Resume:
    t: float


@dataclass(frozen=True)
class TurnIs:
    """It is this player's turn."""

    t: float
    player: str


@dataclass(frozen=True)
class TurnWas:
    """That was this player's turn, and play goes on from them. For an earlier pair, it is `MovePair`."""

    t: float
    turn: int
    player: str


@dataclass(frozen=True)
class MovePair:
    """The pair won in that turn belongs in this player's pile. Nothing else changes."""

    t: float
    turn: int
    player: str


@dataclass(frozen=True)
class PilesAgree:
    """The table has counted the piles, and the scores are right."""

    t: float


@dataclass(frozen=True)
class CorrectTurn:
    t: float
    turn: int
    matched: bool
    faces: tuple[str, ...] = ()  # such as "10H", one for each card, where they were misread


@dataclass(frozen=True)
class InsertTurn:
    """A turn that the camera missed. It goes last unless it is `before` another."""

    t: float
    player: str
    matched: bool
    before: int | None = None
    cards: tuple[int, ...] = ()


@dataclass(frozen=True)
class StrikeTurn:
    """That turn did not happen."""

    t: float
    turn: int


@dataclass(frozen=True)
class Decide:
    """One of the choices that a flag offers."""

    t: float
    flag: str
    choice: str
    player: str | None = None  # who did it, where the offer asks
    cards: tuple[int, ...] = ()  # the cards to mix; any that then move are included anyway


@dataclass(frozen=True)
class Chosen:
    """The touch rule: this card was chosen."""

    t: float
    card: int


@dataclass(frozen=True)
class SeeFace:
    """The table chooses to see a hidden card. It stays on show until the next card is turned."""

    t: float
    card: int


@dataclass(frozen=True)
class SeeFootage:
    """The table chooses to see the faces in a replay. They stay on show until the next card is turned."""

    t: float
    since: float
    until: float


@dataclass(frozen=True)
class SawAll:
    """Logged by the referee when a finished game, whose cards were all on show, is taken up again."""

    t: float


@dataclass(frozen=True)
class AskFace:
    """The table chooses to be told where a face has been seen, until the next card is turned."""

    t: float
    face: str | None = None  # a rank or a picture; None lists the pictures that there are to ask about


@dataclass(frozen=True)
class Join:
    t: float
    player: str
    after: str | None = None  # the neighbour who plays before them; by default the last seat


@dataclass(frozen=True)
class Leave:
    t: float
    player: str


@dataclass(frozen=True)
class End:
    """Ends the game early, with the scores as they stand."""

    t: float


Ruling = (
    Undo
    | Redo
    | Pause
    | Resume
    | TurnIs
    | TurnWas
    | MovePair
    | PilesAgree
    | CorrectTurn
    | InsertTurn
    | StrikeTurn
    | Decide
    | Chosen
    | SeeFace
    | SeeFootage
    | SawAll
    | AskFace
    | Join
    | Leave
    | End
)
Event = Observation | Ruling
