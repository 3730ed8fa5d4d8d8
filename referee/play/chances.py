"""When a card can have been exchanged unseen: while it was in a hand, or out of the camera's sight."""

from collections.abc import Iterable
from math import inf

from referee.notes.cards import Card
from referee.notes.hiding import Spell
from referee.notes.table import Table

IN_HAND_S = 1.5  # a card is in a hand for up to this long before it is reported turned, down or moved
ONE_MOMENT_S = 0.5
_MOST_TELLING_FIRST = ("blind", "turned", "lifted", "hidden")


def spells(table: Table, card: Card) -> list[Spell]:
    """Every time at which the card was not seen lying face down and still."""
    found = table.hiding.of(card.number)
    left: Spell | None = None
    for moment in card.moments[1:]:
        left = left or Spell("lifted", moment.t - IN_HAND_S)
        if moment.kind == "turned":
            left = left._replace(why="turned")
        elif moment.kind != "gone":
            found.append(left._replace(end=moment.t))
            left = None
    return found + ([left] if left else [])


def chances(table: Table, a: Card, b: Card, start: float, end: float) -> list[Spell]:
    """The moments between those times at which neither card could be vouched for."""
    ours, theirs = (clipped(map(_in_hand, spells(table, card)), start, end) for card in (a, b))
    found = [
        Spell(one.why if one.why == other.why else "hidden", other.start, other.end)
        for one in ours
        for other in clipped(theirs, one.start, one.end)
    ]
    for attempt in {showing.attempt for showing in a.showings} & {showing.attempt for showing in b.showings}:
        ends = [showing.ended or inf for showing in attempt.showings] if attempt else [inf]
        if max(ends) < inf:  # the cards of one try may go down one after the other
            found += clipped([Spell("turned", min(ends) - IN_HAND_S, max(ends))], start, end)
    return merged(found)


def clipped(spells: Iterable[Spell], start: float, end: float) -> list[Spell]:
    cut = (Spell(spell.why, max(spell.start, start), min(spell.end, end)) for spell in spells)
    return [spell for spell in cut if spell.start < spell.end]


def merged(spells: Iterable[Spell]) -> list[Spell]:
    moments: list[Spell] = []
    for spell in sorted(spells, key=lambda spell: spell.start):
        if moments and spell.start < moments[-1].end + ONE_MOMENT_S:
            last = moments.pop()
            why = min(last.why, spell.why, key=_MOST_TELLING_FIRST.index)
            spell = Spell(why, last.start, max(last.end, spell.end))
        moments.append(spell)
    return moments


def _in_hand(spell: Spell) -> Spell:
    """A card that lies face up is plain to see until it is put back."""
    return spell._replace(start=spell.end - IN_HAND_S) if spell.why == "turned" else spell
