"""Phrases that the templates share."""

from collections.abc import Sequence

from referee.observations import JOKER
from referee.reports import Face, TurnView
from web.snapshots import Line

SUIT_SIGNS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
SUIT_NAMES = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
RANK_NAMES = {"A": "Ace", "J": "Jack", "Q": "Queen", "K": "King", JOKER: "Joker"}
FLAG_TITLES = {
    "misplaced": "Out of place",
    "swapped": "Swapped",
    "moved": "Moved",
    "exposed": "An extra card showed",
    "taken_back": "Taken back",
    "false_claim": "Not a match",
    "missed_pair": "That was a match",
    "disrupted": "Cards out of order",
    "missing": "A card is missing",
    "question": "A question",
}
# The headline and the flags already show the other kinds.
NEWS = ("skipped", "sanction", "reminder", "buzzer", "study_over", "round_over")


def count(number: int, one: str, many: str | None = None) -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def result(winners: Sequence[str]) -> str:
    if not winners:
        return "Game over"
    return f"{listed(winners)} {'wins' if len(winners) == 1 else 'win'}"


def clock(seconds: float) -> str:
    minutes, rest = divmod(max(0, int(seconds)), 60)
    return f"{minutes}:{rest:02}"


def card_name(rank: str | None, suit: str | None) -> str:
    if rank is None:
        return "A card that could not be read"
    name = RANK_NAMES.get(rank, rank)
    return f"{name} of {SUIT_NAMES[suit]}" if suit else name


def face_name(face: Face) -> str:
    return f"Picture {face.picture.lstrip('p')}" if face.picture else card_name(face.rank, face.suit)


def index(face: Face) -> str:
    """What a card's corner shows."""
    return "★" if face.rank == JOKER else face.rank or "?"


def news(lines: Sequence[Line], turns: Sequence[TurnView]) -> list[str]:
    """What is worth keeping in sight from the latest try."""
    ends = [at for at, line in enumerate(lines) if line.kind in ("turn", "pair")]
    finishes = [at for at, line in enumerate(lines) if line.kind == "finish"]
    since = max([-1, *ends[-2:-1], *finishes]) + 1
    # In Speed and solitaire no new turn is called after a miss, and an undo calls nothing.
    pair_stands = next((turn.matched for turn in reversed(turns) if turn.matched is not None), False)
    kinds = (*NEWS, "pair") if pair_stands else NEWS
    return [line.sentence for line in lines[since:] if line.kind in kinds][-2:]
