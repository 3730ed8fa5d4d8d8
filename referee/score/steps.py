"""A deal's tries and notes, cut down to what bears on who played."""

from cmath import phase
from collections.abc import Iterator
from typing import NamedTuple

from referee.notes.cards import Note, Try
from referee.notes.table import Table
from referee.observations import Point, Reached
from referee.score.seats import Arms

ONE_PLAYERS_ARMS = 1.0  # radians apart, at most


class Clues(NamedTuple):
    """Of one try. Positions are measured from the middle of the deal."""

    id: int
    pair: bool
    turn_ends: bool
    ruled: str | None
    arms: Arms
    pile: complex | None
    in_the_deal: bool  # the pile lies in an emptied square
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
    carried = attempt.carried if matched else None
    reaches = [*(showing.reached for showing in attempt.showings), carried.by if carried else None]
    return Clues(
        attempt.id,
        pair=bool(matched),
        turn_ends=ends and (settings.clock is None or attempt.single),
        ruled=attempt.player,
        # One arm may be a helper's, or a slip of the camera's, so nothing is made of half a try.
        arms=_arms(table, list(filter(None, reaches)) if attempt.complete else []),
        pile=from_middle(carried.to) if carried and not carried.out_of_view else None,
        in_the_deal=carried is not None and table.holds(carried.to),
        way_out=from_middle(carried.to) if carried and carried.out_of_view else None,
        after_gap=after_gap,
        third_card=attempt.third_card,
    )


def _arms(table: Table, reaches: list[Reached]) -> Arms:
    """An arm from quite another side than the rest was only passing."""
    shoulders = [complex(*each.shoulder) - table.middle for each in reaches]
    groups = [
        [
            i
            for i, other in enumerate(shoulders)
            if abs(phase(other * shoulder.conjugate())) < ONE_PLAYERS_ARMS
        ]
        for shoulder in reversed(shoulders)
    ]
    kept = max(groups, key=len, default=[])
    if 2 * len(kept) == len(reaches):  # nothing says which of the two it was
        kept = []
    parts = [part for i in kept for part in (("hand", reaches[i].hand), ("sleeve", reaches[i].sleeve))]
    looks = tuple((part, number) for part, number in parts if number is not None)
    return Arms(tuple(shoulders[i] for i in kept), looks)
