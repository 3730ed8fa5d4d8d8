"""What really happened in a film. Every `at` is in pixels of the view as it stood when play began."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

Pixel = tuple[int, int]
Slip = Literal["forgotten_turn", "out_of_turn", "do_over", "third_card"]


@dataclass(frozen=True)
class TrueReveal:
    card: str
    at: Pixel
    t: float  # when the face first lies clear
    clear_frames: int  # 0 for a face that was never filmed lying clear


@dataclass(frozen=True)
class TrueTurn:
    player: str
    matched: bool
    cards: tuple[TrueReveal, ...]
    slip: Slip | None = None  # how this try left the order of play
    helper: str | None = None  # whose arm did it, if not the player's


@dataclass(frozen=True)
class TrueFlag:
    kind: str
    t: float  # when it happened
    by: float  # when it is sure to be knowable
    at: tuple[Pixel, ...]
    put_right: bool | None = None


@dataclass(frozen=True)
class TrueHandling:
    """Something done to face-down cards, whether or not anyone can know of it."""

    kind: Literal["exchanged", "peeked", "lifted", "moved"]
    cards: tuple[str, ...]
    start: float
    end: float


@dataclass(frozen=True)
class Truth:
    what: str
    arguments: list[str]
    seconds: float
    card_width_px: int
    cards: int
    dealt_at: float
    finished: bool
    scores: dict[str, int]
    winners: list[str]
    flags: tuple[TrueFlag, ...]
    turns: tuple[TrueTurn, ...]

    def as_json(self) -> dict[str, Any]:
        return asdict(self, dict_factory=lambda fields: {k: v for k, v in fields if v is not None})
