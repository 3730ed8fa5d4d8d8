"""Gathers sightings into spells: a back or a face lying in one spot, with no break in which to be changed."""

import math
from collections.abc import Container
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.observations import Reading
from vision.evidence import (
    BACK,
    CLEAR,
    FACE,
    SIGHTED_BACK,
    SIGHTED_FACE,
    TABLE,
    Evidence,
    Shares,
    Side,
    Sighting,
    probes,
)

A_LOOK = 0.125  # seconds. Rarer looks count for more, so that the frame rate needs no cases.
SHOWING = 0.5  # seconds

# In card widths.
UNSTIRRED = 0.02
STILL = 0.12
STILL_IN_PART = 0.3  # a hand over one end of a card shifts its middle
SAME_SPOT = 0.55

# How surely a spot is bare, in log odds.
LIFTED = 1.2
EMPTY = 4.4
_SUREST = 6.0

MORE_OF_THE_SAME = 0.4  # looks at one thing share their faults, so each after the first adds little
HALF_HIDDEN = 0.62  # what is left in view of a card beneath another may pass for anything
UNHEDGED = 0.91  # only a face that lies still and clear is read more surely
_FACES_IN_A_DECK = 20


def sureness(reading: Reading) -> float:
    return reading.odds[0][1] if reading.odds else 0.0


@lru_cache(maxsize=4096)
def unlikeness(one: Reading, other: Reading) -> float:
    """The log odds against two readings being of one face. 0 if either says nothing."""
    ours, theirs = dict(one.odds), dict(other.odds)
    named = sum(ours.values()) * sum(theirs.values())
    same = sum(odds * theirs.get(face, 0) for face, odds in ours.items())
    # A reading that is only hedged, lest it accuse anyone, is wrong much less often than it allows.
    doubt = min(1 - named, 2 * (1 - named) ** 2)
    return -math.log(max(1e-3, same * _FACES_IN_A_DECK + doubt))


@dataclass(eq=False)
class Spell:
    sighting: Sighting  # the best view of it
    first: float
    last: float
    after: float = -math.inf  # when its spot last showed something else
    beneath: tuple["Spell", ...] = ()  # what lay about there when it began, the same way up
    is_new: bool = True  # and not just as one of those was
    looks: int = 0
    seconds: float = 0.0  # in sight
    plainness: float = -math.inf  # the log odds that it is a card, over all its looks
    clear_at: float = -math.inf
    reading: Reading = field(default_factory=Reading)
    bare: float = 0.0
    left_at: float = math.inf
    lingered: list[float] = field(default_factory=list)  # when it showed, but too little to be sighted
    cells: NDArray[Any] | None = None

    def __post_init__(self) -> None:
        self.seen = self.sighting  # the latest view
        self.side, self.at = self.sighting.side, self.sighting.at

    def age(self, t: float) -> float:
        """It came at some time between two looks."""
        return max(t - self.first, self.seconds - A_LOOK)

    def is_clear_at(self, t: float) -> bool:
        return self.clear_at == t and self.sighting.in_view > CLEAR

    def note(self, seen: Sighting, t: float, interval: float) -> None:
        if seen.in_view >= min(CLEAR, self.sighting.in_view) and seen.log_odds > self.sighting.log_odds - 3:
            self.sighting, self.cells = seen, self.cells if seen is self.sighting else None
            self.at = seen.at
        more = MORE_OF_THE_SAME * seen.log_odds * min(interval / A_LOOK, 3)
        most = max((3 if each.in_view > HALF_HIDDEN else 1) * each.log_odds for each in (self.sighting, seen))
        self.plainness = max(seen.log_odds, min(self.plainness + more, most))
        self.last, self.looks, self.seconds = t, self.looks + 1, self.seconds + min(interval, 1)
        self.clear_at = t if seen.in_view > CLEAR - 0.1 else self.clear_at
        self.seen, self.bare, self.left_at = seen, 0.0, math.inf

    def read(self, reading: Reading) -> None:
        """A hand that comes for the card, or another card on top, does not undo a clear reading."""
        if reading.odds and not sureness(reading) < UNHEDGED < sureness(self.reading):
            self.reading = reading

    def note_absence(self, shares: Shares, t: float, interval: float) -> None:
        """Cover says nothing, and a back may lie beneath a face, if it ever lay there."""
        if self.side == "down":
            there, gone = shares.back, shares.table
            gone += shares.sighted_face * (self.is_new and self.looks == 1 and self.seconds > 0)
        else:
            there, gone = shares.face, shares.table + shares.back + shares.sighted_back
            gone += shares.sighted_face / 2
        says = min(8 * (gone - there) - 1, _SUREST)
        if says > self.bare:
            self.bare = min(says, self.bare + 0.6 * says * interval / A_LOOK)
        elif says < -1.5 and self.bare < EMPTY:
            self.bare = max(0.0, self.bare + says / 2)
        if says < -3:
            self.lingered = [*self.lingered[-40:], t]
        self.left_at = (
            min(self.left_at, t - max(0, interval - 2 * A_LOOK)) if self.bare > LIFTED else math.inf
        )


class Spells:
    def __init__(self, dealt: list[Spell]) -> None:
        self.open = list(dealt)
        self._by_sighting: dict[Sighting, Spell] = {}
        self._t = self._news_at = -math.inf
        self._other_at: dict[Side, NDArray[Any]] = {}  # when each cell last showed something else

    def follow(self, evidence: Evidence) -> list[Spell]:
        """Brings the open spells up to date, and gives those that have begun."""
        t = evidence.t
        interval = t - self._t if self._t > -math.inf else A_LOOK
        known, self._by_sighting = self._by_sighting, {}
        begun: list[Spell] = []
        for seen in sorted(evidence.sightings, key=lambda seen: seen not in known):
            reading = evidence.readings.get(seen)
            spell = known.get(seen)
            if spell is None:
                beneath = self._beneath(seen, begun)
                spell = next((each for each in beneath if self._goes_on(each, seen, evidence)), None)
            if spell is None and seen.log_odds < 0:
                continue  # too weak to start a story
            if spell is None:
                is_new = all(math.dist(each.at, seen.at) > UNSTIRRED for each in beneath)
                spell = Spell(seen, t, t, self._arrival(seen, evidence), beneath, is_new)
                begun.append(spell)
            spell.note(seen, t, interval)
            spell.read(reading or spell.reading)
            self._by_sighting[seen] = spell
        for spell in self.open:
            # One that the players pointed out may never show, and is not to be missed.
            if spell.last < t and spell.looks:
                if spell.cells is None:
                    spell.cells = evidence.uppermost.area.cells(probes(spell.sighting.corners))
                spell.note_absence(evidence.uppermost.shares(spell.cells), t, interval)
        if any(spell.side == "up" or not spell.beneath for spell in begun):
            self._news_at = t
        self._note_others(evidence)
        self.open, self._t = self.open + begun, t
        return begun

    def keep(self, wanted: Container[Spell]) -> None:
        self.open = [
            spell
            for spell in self.open
            if spell.last == self._t
            or (spell in wanted and (spell.bare < EMPTY or self._t < spell.left_at + 2))
        ]

    def _beneath(self, seen: Sighting, begun: list[Spell]) -> tuple[Spell, ...]:
        """The latest first."""
        near = [
            spell
            for spell in self.open + begun
            if spell.side == seen.side and spell.bare < EMPTY and math.dist(spell.at, seen.at) < SAME_SPOT
        ]
        return tuple(sorted(near, key=lambda spell: -spell.last))

    def _goes_on(self, spell: Spell, seen: Sighting, evidence: Evidence) -> bool:
        """While it was hidden, anything new that showed may have been this card, as may what lay there."""
        reach = STILL if min(seen.in_view, spell.sighting.in_view) > CLEAR else STILL_IN_PART
        was_only_hidden = self._t > spell.last >= self._news_at and spell.bare < LIFTED
        is_unbroken = spell.last == self._t or (
            was_only_hidden and self._arrival(seen, evidence) < spell.last + SHOWING
        )
        reading = evidence.readings.get(seen)
        is_alike = reading is None or unlikeness(reading, spell.reading) < 2
        return is_unbroken and is_alike and math.dist(spell.at, seen.at) < reach

    def _arrival(self, seen: Sighting, evidence: Evidence) -> float:
        if not self._other_at:
            return -math.inf
        times = np.sort(self._other_at[seen.side].take(evidence.uppermost.area.cells(probes(seen.corners))))
        return float(times[len(times) * 2 // 3])

    def _note_others(self, evidence: Evidence) -> None:
        marks = evidence.uppermost.marks
        others: dict[Side, tuple[int, int]] = {"down": (FACE, SIGHTED_FACE), "up": (BACK, SIGHTED_BACK)}
        for side, (other, sighted) in others.items():
            if side not in self._other_at:
                self._other_at[side] = np.full(marks.shape, -np.inf)
            self._other_at[side][(marks == TABLE) | (marks == other) | (marks == sighted)] = evidence.t
