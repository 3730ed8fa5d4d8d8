"""Settles "the seven was *there*!": where a face has been seen. The table must choose to be told."""

from zlib import crc32

from referee.notes.cards import Card, Showing
from referee.notes.faces import WORTH_NAMING, likeliest, split
from referee.notes.table import Table
from referee.observations import JOKER, RANKS
from referee.play.state import State
from referee.reports import Asked, Sighted, wording
from referee.settings import Refused


def ask(table: Table, face: str | None) -> str:
    """Puts the cards with that face on show, and gives the line for the log."""
    if face is not None and face not in (*RANKS, JOKER) and face not in _pictures(table):
        raise Refused(f"{face!r} is neither a rank nor a picture that has been seen.")
    table.asked.append(face)
    if face is None:
        return "The table chose to see which pictures have been turned."
    table.shown += [
        card
        for card in table.remaining()
        if card not in table.shown
        and any(_shows(table, each) == face for each in card.identity.showings[-1:])
    ]
    return f"The table asked where {_name(face)} has been seen."


def asked(state: State) -> Asked | None:
    table = state.table
    if not table.asked:
        return None
    face, pictures = table.asked[-1], _pictures(table) if None in table.asked else ()
    if face is None:
        return Asked(None, "Which picture is it?", (), pictures)
    seen = tuple(filter(None, (_sighted(state, card, face) for card in table.cards.values())))
    name = _name(face)
    return Asked(face, f"Where I have seen {name}." if seen else f"I have not seen {name}.", seen, pictures)


def _sighted(state: State, card: Card, face: str) -> Sighted | None:
    showings = [showing for showing in card.showings if showing.seen]
    showing = next((each for each in reversed(showings) if _shows(state.table, each) == face), None)
    if showing is None:
        return None
    played = state.standings.played.get(showing.attempt.id) if showing.attempt else None
    when = f"in turn {played.number}" if played else f"at {wording.clock(showing.t)}"
    return Sighted(card.number, showing.t, showing.place, f"It was seen at {showing.name} {when}.")


def _shows(table: Table, showing: Showing) -> str | None:
    """The rank or picture, by this very reading if it names one, and otherwise by the card's others."""
    own = likeliest(table.faces.odds(showing.reading), WORTH_NAMING)
    kind = own or showing.identity.believed
    return split(kind)[0] if kind else None


def _pictures(table: Table) -> tuple[str, ...]:
    """Those of the cards in play. Their numbers would tell in what order they were found."""
    faces = {_shows(table, showing) for card in table.remaining() for showing in card.showings}
    return tuple(
        sorted(
            (face for face in faces if face and face.startswith("p")), key=lambda face: crc32(face.encode())
        )
    )


def _name(face: str) -> str:
    return "this picture" if face.startswith("p") else wording.rank_name(face)
