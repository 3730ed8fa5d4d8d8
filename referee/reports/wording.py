"""The referee's sentences about flags, and the rulings that each flag offers. None names a hidden card."""

from collections.abc import Sequence
from dataclasses import replace

from referee.notes.cards import Flag
from referee.observations import JOKER
from referee.reports import Face, FlagView, Moment, Offer

_RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king", JOKER: "joker"}
_SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}

MOST_TIMES_NAMED = 3
_GAP = "the gap beside "
_CHANCES = {
    "turned": "The cards of that turn were put back.",
    "lifted": "Both cards were handled.",
    "hidden": "Both cards were out of my sight.",
    "blind": "I could not see the table.",
}

_PUT_BACK = Offer("put_back", "Put it back")
_LEAVE = Offer("leave", "Leave it there")
_POSITION = (
    _PUT_BACK,
    _LEAVE,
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
    astray = any(map(flag.astray, flag.cards))
    if flag.ruled and flag.ruled not in GUIDING:  # a sanction does not bring the card home
        return (*_changed_back(flag), _LEAVE) if flag.ruled == "deliberate" and astray else ()
    usual = [offer for offer in _OFFERS[flag.question or flag.kind] if offer.choice != flag.ruled]
    if flag.revealed_by and len(flag.cards) == 1:  # there is no knowing where it belongs
        usual.remove(_PUT_BACK)
    return tuple(
        replace(offer, asks="player") if offer.choice == "deliberate" and flag.attempt is None else offer
        for offer in (*_changed_back(flag), *usual)
    )


def _changed_back(flag: Flag) -> tuple[Offer, ...]:
    """Two hands can put a swap right as they made it, unseen."""
    two = (
        flag.kind == "swapped"
        and len(flag.cards) == 2
        and all(card.lies == "down" and not card.won for card in flag.cards)
    )
    waiting = (flag.ruled or not flag.open) and any(map(flag.astray, flag.cards))
    return (Offer("back", "They are back now"),) if two and waiting else ()


def default(flag: Flag) -> str | None:
    if flag.question == "pair":
        return "matched" if flag.attempt and flag.attempt.taken else "miss"
    return _DEFAULTS.get(flag.question or "")


def flag_sentence(flag: Flag, turn_number: int | None) -> str:
    places = listed([name for _, name in flag.homes])
    stray = lying(flag.strays[0], flag.homes[0][1])
    if flag.ruled in GUIDING and flag.open:
        if flag.kind == "swapped":
            return f"Put the cards at {places} back in their own places."
        return (
            f"Put the card that is {stray} back at {places}."
            if len(flag.homes) == 1
            else "Put the cards back."
        )
    if flag.kind == "swapped":
        return _swap_sentence(flag, turn_number)
    return {
        "misplaced": f"The card from {places} went down {stray}.",
        "moved": f"The card from {places} has been moved, and lies {stray}.",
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


def _swap_sentence(flag: Flag, turn_number: int | None) -> str:
    places = listed([name for _, name in flag.homes])
    if len(flag.cards) == 1:
        return f"The card at {places} is not the one that was seen there. {swap_times(flag, turn_number)}"
    if turn_number:
        return f"The cards of turn {turn_number} went down in each other's places: {places}."
    if flag.revealed_by:
        return f"The cards at {places} seem to have changed places. {swap_times(flag, None)}"
    return f"The cards at {places} have changed places."


def swap_times(flag: Flag, turn_number: int | None) -> str:
    if turn_number:
        return f"It can have happened as the cards of turn {turn_number} were put back."
    times = list(dict.fromkeys(clock(spell.start) for spell in flag.chances))
    if not times:
        return f"It happened some time after {clock(flag.since)}."
    if len(times) > MOST_TIMES_NAMED:
        return f"It can have happened at {len(times)} moments, from {times[0]} to {times[-1]}."
    return f"It can have happened at {listed(times, 'or')}."


def chances(flag: Flag) -> tuple[Moment, ...]:
    at = flag.homes[0][0]
    return tuple(Moment("hidden", start, at, _CHANCES[why], end) for why, start, end in flag.chances)


def lying(name: str, home: str | None = None) -> str:
    """Such as "at row 2, column 4", or "in the gap beside spot 7"."""
    if home and name.removeprefix(_GAP) == home.removeprefix(_GAP):
        return "in the gap beside its place" if name != home else "half off its place"
    return f"in {name}" if name.startswith(_GAP) else f"at {name}"


def cleared_sentence(flag: FlagView) -> str:
    if flag.put_right:
        return "That has been put right."
    if any(place.lies_at for place in flag.places):
        return "Play goes on. What was moved is still out of place."
    return "That is settled." if flag.ruled else "Play goes on."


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


def listed(words: Sequence[str], joint: str = "and") -> str:
    return f" {joint} ".join(words) if len(words) < 3 else f"{', '.join(words[:-1])} {joint} {words[-1]}"
