"""The referee's sentences about flags, and the rulings that each flag offers. None names a hidden card."""

from collections.abc import Sequence

from referee.notes.cards import Flag
from referee.observations import JOKER
from referee.reports import Face, FlagView, Moment, Offer

_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", JOKER: "joker"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}

_POSITION = (
    Offer("put_back", "Put it back"),
    Offer("leave", "Leave it there"),
    Offer("deliberate", "It was deliberate"),
    Offer("wrong", "The referee was wrong"),
)
_ENDING = (Offer("end", "End it here"), Offer("play_on", "Play on"))
_OFFERS: dict[str, tuple[Offer, ...]] = {
    "misplaced": _POSITION,
    "moved": _POSITION,
    "swapped": (*_POSITION, Offer("misread", "It was misread")),
    "exposed": (Offer("look", "Everyone looks and it stays"), Offer("shuffle", "Shuffle it in", "cards")),
    "taken_back": (Offer("counts", "It counts"), Offer("accident", "It was an accident")),
    "false_claim": (Offer("return", "Put them back"), Offer("matched", "They did match")),
    "missed_pair": (Offer("award", "Award the pair"), Offer("play_on", "Play on")),
    "disrupted": (
        Offer("restore", "Restore from the last good picture"),
        Offer("agree", "Agree on the table as it is"),
    ),
    "missing": (Offer("lost", "It is lost"), Offer("wrong", "The referee was wrong")),
    "whose": (Offer("counted", "The score is right"), Offer("give", "It is another player's", "player")),
    "leftovers": _ENDING,
    "swept": _ENDING,
    "pair": (Offer("matched", "It was a pair"), Offer("miss", "It was a miss")),
    "turned": (Offer("turned", "It was turned"), Offer("not_turned", "It was only lifted")),
}
_DEFAULTS = {"leftovers": "play_on", "swept": "play_on", "turned": "turned", "whose": "counted"}
GUIDING = ("put_back", "restore")  # these leave the flag up, to guide the cards home


def offers(flag: Flag) -> tuple[Offer, ...]:
    if flag.ruled and flag.ruled not in GUIDING:
        return ()
    return tuple(
        Offer(offer.choice, offer.label, "player")
        if offer.choice == "deliberate" and flag.attempt is None
        else offer
        for offer in _OFFERS[flag.question or flag.kind]
        if offer.choice != flag.ruled
    )


def default(flag: Flag) -> str | None:
    if flag.question == "pair":
        return "matched" if flag.attempt and flag.attempt.taken else "miss"
    return _DEFAULTS.get(flag.question or "")


def flag_sentence(flag: Flag, turn_number: int | None) -> str:
    places = listed([name for _, name in flag.homes])
    if flag.ruled in GUIDING and flag.open:
        return f"Put the card back at {places}." if len(flag.homes) == 1 else "Put the cards back."
    turn = f"turn {turn_number}" if turn_number else "one turn"
    return {
        "misplaced": f"The card from {places} went down somewhere else.",
        "moved": f"The card from {places} has been moved.",
        "swapped": f"The cards of {turn} went down in each other's places: {places}.",
        "exposed": f"An extra card showed at {places}. It does not count as a turn.",
        "taken_back": f"The card at {places} went down again. It still counts as the first card.",
        "false_claim": f"The cards taken from {places} do not match.",
        "missed_pair": f"The cards put back at {places} were a match.",
        "disrupted": f"{len(flag.cards)} cards have been moved from their places.",
        "missing": f"The card from {places} is missing. Put it back anywhere.",
        "whose": f"A pair was taken from {places} while I was not watching. Whose is it?",
        "leftovers": "The last cards do not pair up. End the game?",
        "swept": f"{len(flag.cards)} cards have left the table. End the game?",
        "pair": f"Did the cards from {places} match?",
        "turned": f"Was the card at {places} turned? I did not see its face.",
    }[flag.question or flag.kind]


def cleared_sentence(flag: FlagView) -> str:
    if flag.put_right:
        return "That has been put right."
    return "That is settled." if flag.ruled else "Play has gone on."


def chances(flag: Flag) -> tuple[Moment, ...]:
    at = flag.homes[0][0]
    return tuple(Moment("hidden", each.start, at, "Both were hidden.", each.end) for each in flag.chances)


def clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(max(0, int(seconds)), 60))


def rank_name(rank: str) -> str:
    return f"{'an' if rank in ('A', '8') else 'a'} {_RANKS.get(rank, rank)}"


def face_name(face: Face) -> str:
    if face.picture:
        return f"picture {face.picture.removeprefix('p')}"
    if face.rank is None:
        return "a card not yet read"
    rank = _RANKS.get(face.rank, face.rank)
    return f"the {rank} of {_SUITS[face.suit]}" if face.suit else f"the {rank}"


def listed(words: Sequence[str]) -> str:
    return " and ".join(words) if len(words) < 3 else f"{', '.join(words[:-1])} and {words[-1]}"
