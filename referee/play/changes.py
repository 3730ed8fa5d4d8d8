"""A place shows another face than before. Was its card exchanged, and with which?

A misreading, a picture that was filed under two numbers and a card rolled on to its neighbour all look
just the same at first. So a change counts only when something besides the two readings bears it out.
"""

from dataclasses import dataclass
from itertools import pairwise
from math import dist, inf

from referee.notes.cards import Card, Showing, same_spot
from referee.notes.faces import CLEAR, ONE_DECK, chance_alike, likeliest
from referee.notes.hiding import Spell
from referee.notes.table import Table
from referee.observations import Point
from referee.play.chances import IN_HAND_S, chances, merged, spells

# A face that was moving or partly hidden reads at 0.9 at best. It will do where another bears it out.
TELLING = 0.85
MAY_BE = 0.4
NEIGHBOURS_WITHIN_WIDTHS = 2.0
LONGER_THAN_AN_ARM_PASSING_S = 1.0
REPORT_LAG_S = 0.6


@dataclass(frozen=True)
class Suspect:
    """A card that may have come by the face that the changed place has lost."""

    card: Card
    at: Point  # where it lay meanwhile
    had: Showing | None  # the face that the changed place now has
    has: Showing | None  # the face that it had before
    since: float  # both were as they should be until then
    chances: list[Spell]
    in_one_try: bool
    stayed: bool  # neither was seen to move from the first chance on

    @property
    def traced(self) -> bool:
        return bool(self.had or self.has)

    @property
    def had_every_chance(self) -> bool:
        return any(
            why in ("blind", "lifted") or (why == "hidden" and end - start > LONGER_THAN_AN_ARM_PASSING_S)
            for why, start, end in self.chances
        )


def readings(card: Card) -> list[Showing]:
    """Its showings that were read well enough to compare."""
    return list(filter(is_telling, card.showings))


def is_telling(showing: Showing) -> bool:
    return sum(chance for _, chance in showing.reading.odds) >= TELLING


def whole_face(showing: Showing, at_least: float = TELLING) -> str | None:
    return likeliest(dict(showing.reading.odds), at_least)


def alike(table: Table, a: Showing, b: Showing) -> bool:
    one_kind = chance_alike([table.faces.odds(a.reading), table.faces.odds(b.reading)]) >= MAY_BE
    return one_kind and len({whole_face(a), whole_face(b)} - {None}) < 2


def unlike(table: Table, before: Showing, now: Showing, at_least: float) -> bool:
    """A picture may be in doubt between two numbers, and yet plainly not be a third."""
    kind = likeliest(table.faces.odds(now.reading), at_least)
    others = sum(chance for other, chance in table.faces.odds(before.reading).items() if other != kind)
    return kind is not None and others >= at_least


def differ(table: Table, before: Showing, now: Showing) -> bool:
    return _clearly_two_faces(before, now) or unlike(table, before, now, TELLING)


def _clearly_two_faces(a: Showing, b: Showing) -> bool:
    return len({whole_face(a, CLEAR), whole_face(b, CLEAR)} - {None}) == 2


def _was_moved(card: Card, start: float, end: float) -> bool:
    rests = [moment for moment in card.moments if moment.kind != "gone"]
    return any(start <= came.t <= end and not same_spot(left.at, came.at) for left, came in pairwise(rests))


class Change:
    def __init__(self, table: Table, before: Showing, now: Showing) -> None:
        self._table, self.before, self.now = table, before, now
        others = (card for card in table.cards.values() if card is not now.card)
        self._suspects = [suspect for card in others if (suspect := self._suspect(card))]
        self._traced = [suspect for suspect in self._suspects if suspect.traced]
        self._crossed = [suspect for suspect in self._traced if suspect.had and suspect.has]
        self._partners = [suspect for suspect in self._traced if suspect.had and suspect.in_one_try]

    @property
    def suspects(self) -> list[Suspect]:
        """The fewest that the evidence leaves."""
        if self._crossed or (self._traced and not self._has_twins):
            return self._crossed or self._traced
        others = [suspect for suspect in self._suspects if suspect not in self._partners]
        if self._partners:
            return self._partners + [suspect for suspect in others if suspect.had_every_chance]
        return [suspect for suspect in others if suspect.chances] or self._traced

    @property
    def is_a_swap(self) -> bool:
        table, before, now, suspects = self._table, self.before, self.now, self.suspects
        # A card that was seen to move has had its own flag, and the camera may have mixed the two up.
        if not any(each.stayed for each in suspects) or any(
            each.traced and not each.stayed for each in suspects
        ):
            return False
        if self._crossed:
            return True
        if self.may_be_rolled(before) or self.may_be_rolled(now):
            return False
        if self._partners:
            return unlike(table, before, now, TELLING)
        in_view_throughout = table.hiding.known_from <= before.t and not any(
            each.chances for each in suspects
        )
        if in_view_throughout or self._is_off_a_pile:
            return False
        if any(each.had and each.had_every_chance for each in suspects):
            return _clearly_two_faces(before, now) or unlike(table, before, now, CLEAR)
        # A suit is misread more often than a rank, and a face that lay to be studied was read only once.
        if before.attempt is None or not unlike(table, before, now, CLEAR):
            return False
        return table.faces.deck != "pictures" or self._are_two_pictures

    @property
    def neighbours(self) -> list[Card]:
        """The cards that may bear either face, and lie near enough to have been rolled on to this one."""
        cards = self._partners or (self._traced if self._traced and not self._has_twins else self._suspects)
        return [each.card for each in cards if dist(each.at, self.now.place) < NEIGHBOURS_WITHIN_WIDTHS]

    def _suspect(self, card: Card) -> Suspect | None:
        table, before, now = self._table, self.before, self.now
        read = [showing for showing in readings(card) if showing not in table.unchecked]
        sights = [s for s in read if s.t <= before.t][-1:] + [s for s in read if before.t < s.t < now.t]
        sights += [s for s in read if s.t >= now.t][:1]
        had = None
        while sights and sights[0].t < now.t and alike(table, sights[0], now):
            had = sights.pop(0)
        if not all(showing.t > before.t and alike(table, showing, before) for showing in sights):
            return None
        has = sights[0] if sights else None
        if card.won and not has:
            return None
        since, until = max(before.t, had.t if had else -inf), min(now.t, has.t if has else inf)
        # The hand that reaches for a card hides it, but whoever finds a swap is not the one to suspect.
        moments = chances(table, now.card, card, since, until - IN_HAND_S)
        moments = moments or [
            each for each in chances(table, now.card, card, since, until) if each.why == "blind"
        ]
        first = moments[0].start if moments else since
        stayed = not any(_was_moved(each, first, now.t) for each in (card, now.card))
        at = next((m.at for m in reversed(card.moments) if m.t <= until and m.kind != "gone"), card.at)
        tries = {showing.attempt for showing in now.card.showings if before.t <= showing.t < now.t} - {None}
        return Suspect(card, at, had, has, since, moments, had is not None and had.attempt in tries, stayed)

    def may_be_rolled(self, showing: Showing) -> bool:
        """A neighbour's back was not once in sight while that face showed, nor did it leave a bare place."""
        if showing.lies == "gone":
            return False
        end = self._table.clock.now if showing.ended is None else showing.ended - REPORT_LAG_S
        unseen = (
            merged(spell for spell in spells(self._table, card) if spell.why != "turned")
            for card in self.neighbours
        )
        return any(spell.start <= showing.t and spell.end >= end for each in unseen for spell in each)

    @property
    def _has_twins(self) -> bool:
        """Then a face that was seen elsewhere may be the other one of its pair."""
        table = self._table
        return (
            table.faces.deck == "pictures"
            or table.settings.match == "identical"
            or len(table.cards) > ONE_DECK
        )

    @property
    def _is_off_a_pile(self) -> bool:
        won = (card for card in self._table.cards.values() if card.won and card.showing)
        earlier = (showing for card in won for showing in readings(card)[-1:] if showing.t < self.now.t)
        return any(
            showing.attempt is not self.now.attempt and alike(self._table, showing, self.now)
            for showing in earlier
        )

    @property
    def _are_two_pictures(self) -> bool:
        """A picture that was badly seen gets a number of its own, which nothing matches again."""
        faces = [
            whole_face(s, CLEAR) for card in self._table.cards.values() for s in card.showings if s.attempt
        ]
        return all(faces.count(whole_face(showing)) > 1 for showing in (self.before, self.now))
