"""A deal's tries and notes, cut down to what bears on who played."""

from cmath import phase
from collections.abc import Iterator
from typing import NamedTuple

from referee.notes.cards import Note, Try
from referee.notes.table import Table
from referee.observations import Point, Reached
from referee.score.seats import Arms, Pile

ONE_PLAYERS_ARMS = 1.0  # radians apart, at most
SAME_PILE_WIDTHS = 0.9


class Clues(NamedTuple):
    """Of one try. Positions are measured from the middle of the deal."""

    id: int
    pair: bool
    turn_ends: bool
    ruled: str | None
    arms: Arms
    piles: tuple[Pile, ...]  # more than one, if reports differ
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
    carried = attempt.carried if matched else []
    carrier = next((each.by for each in carried if each.by), None)
    reaches = [*(showing.reached for showing in attempt.showings), carrier]
    piles: list[Pile] = []
    for each in [each for each in carried if each.sure and not each.out_of_view] or carried:
        at = from_middle(each.to)
        if not each.out_of_view and all(abs(at - pile.at) > SAME_PILE_WIDTHS for pile in piles):
            piles.append(Pile(at, table.holds(each.to), each.sure))
    return Clues(
        attempt.id,
        pair=bool(matched),
        turn_ends=ends and (settings.clock is None or attempt.single),
        ruled=attempt.player,
        arms=_arms(table, list(filter(None, reaches)) if _arms_are_in(table, attempt) else []),
        piles=tuple(piles),
        way_out=from_middle(carried[0].to) if carried and not piles else None,
        after_gap=after_gap,
        third_card=attempt.third_card,
    )


def _arms_are_in(table: Table, attempt: Try) -> bool:
    """One arm may be a helper's, or only passing, so nothing is made of it while another may be reported."""
    is_over = attempt.won or attempt is not table.last
    return attempt.complete and (is_over or any(showing.reached for showing in attempt.showings[-1:]))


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
