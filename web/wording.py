"""Phrases and names that the templates share."""

from collections.abc import Iterable, Sequence
from zlib import crc32

from referee.observations import JOKER
from referee.reports import Face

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
TOKENS = ("star", "cat", "apple", "fish", "tree", "flower", "butterfly", "boat")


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


def best_face(faces: Iterable[Face]) -> Face | None:
    """The card to lay on top of a won pair: the one that was read most fully."""
    known = [face for face in faces if face.picture or face.rank]
    return max(known, key=lambda face: face.suit is not None, default=None)


def tokens(starters: Iterable[str], everyone: Iterable[str]) -> dict[str, str]:
    """Each player's token. It goes by the name, so that a child keeps theirs in any seat, on any evening.

    Where two names want the same one, those who started the game choose before those who joined it.
    """
    chosen: dict[str, str] = {}
    free: list[str] = []
    for player in dict.fromkeys([*sorted(starters), *sorted(everyone)]):
        free = free or list(TOKENS)
        wanted = crc32(player.casefold().encode()) % len(TOKENS)
        chosen[player] = next(token for token in TOKENS[wanted:] + TOKENS[:wanted] if token in free)
        free.remove(chosen[player])
    return chosen
