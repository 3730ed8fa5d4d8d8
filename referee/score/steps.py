"""A deal's tries and notes, cut down to what bears on who played."""

from collections.abc import Iterator
from typing import NamedTuple

from referee.notes.cards import Note, Try
from referee.notes.table import Table
from referee.observations import Point
from referee.score.seats import Arms


class Clues(NamedTuple):
    """Of one try. Positions are measured from the middle of the deal."""

    id: int
    pair: bool
    turn_ends: bool
    ruled: str | None
    arms: Arms
    pile: complex | None
    way_out: complex | None  # where a pair left the view
    after_gap: bool  # turns may have gone unseen since the try before
    third_card: bool


class Change(NamedTuple):
    """A `Note`."""

    id: int
    kind: str
    player: str | None
    after: str | None
    turn: int | None  # a sanction falls on whoever played it


class Round(NamedTuple):
    played: int  # rounds before it
    contenders: frozenset[str]


Step = Clues | Change | Round


def steps_of(table: Table) -> Iterator[Step]:
    after_gap = False
    for entry in table.entries:
        if isinstance(entry, Note):
            after_gap |= entry.kind == "gap"
            if entry.kind != "gap":
                turn = entry.attempt.id if entry.attempt else None
                yield Change(entry.id, entry.kind, entry.player, entry.after, turn)
        elif not entry.struck:
            yield _clues(table, entry, after_gap or entry.unseen)
            after_gap = entry.unseen


def _clues(table: Table, attempt: Try, after_gap: bool) -> Clues:
    def from_middle(point: Point) -> complex:
        return complex(*point) - table.middle

    settings, matched = table.settings, attempt.matched
    again = matched if attempt.went_again is None else attempt.went_again
    ends = matched is not None if settings.one_turn_each else again is False
    # One arm may be a helper's, or a slip of the camera's, so nothing is made of half a try.
    reaches = [showing.reached for showing in attempt.showings if showing.reached and attempt.complete]
    parts = [part for each in reaches for part in (("hand", each.hand), ("sleeve", each.sleeve))]
    looks = tuple((part, number) for part, number in parts if number is not None)
    carried = attempt.carried if matched else None
    return Clues(
        attempt.id,
        pair=bool(matched),
        turn_ends=ends and (settings.clock is None or attempt.single),
        ruled=attempt.player,
        arms=Arms(tuple(from_middle(each.shoulder) for each in reaches), looks),
        pile=from_middle(carried.to) if carried and not carried.out_of_view else None,
        way_out=from_middle(carried.to) if carried and carried.out_of_view else None,
        after_gap=after_gap,
        third_card=attempt.third_card,
    )
