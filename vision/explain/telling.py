"""Tells the referee what the best story says of one card, and settles what can no longer be taken back.

A face is told at once, since `Mistook` can mend it. A back or a departure is told only once it is settled.
"""

import math
from collections.abc import Callable, Iterator

from calibration.fitting import sides
from referee.observations import Gone, Joined, Mistook, Moved, Observation, PutDown, Read, Reading, TurnedUp
from vision.evidence import Evidence, middle
from vision.explain.cards import Card
from vision.explain.costs import AT_REST, is_being_taken
from vision.explain.patience import AT_HOME, Patience
from vision.explain.spells import UNHEDGED, Spell, sureness
from vision.explain.stories import Stories, Story

NUDGE = 0.08  # card widths


def second_thoughts(cards: list[Card], best: Story, t: float) -> Iterator[Observation]:
    """Faces that were told as one card's, and are another's or none."""
    for card in cards:
        owners = [best.owners.get(spell, card) for spell in card.showing]
        if not owners or card in owners:
            continue
        other = next(filter(None, owners), None)
        is_free = other and not (other.showing or other.surmised) and best.spells_of(other)[0].side == "up"
        if other and is_free:
            other.was_gone, other.lies, other.told = other.lies == "gone", "up", card.told
            other.showing, other.reading = card.showing, card.reading
        card.showing, card.told = [], card.settled.home.sighting
        card.lies = "gone" if card.was_gone else "down"
        yield Mistook(t, card.number, other.number if other and is_free else None)


class Teller:
    """Of one look."""

    def __init__(self, stories: Stories, evidence: Evidence) -> None:
        self._best, self._t = stories.best, evidence.t
        self._patience = Patience(stories, evidence)
        self.settled: set[Spell] = set()

    def tell(self, card: Card) -> Iterator[Observation]:
        spells, patience = self._best.spells_of(card), self._patience
        latest = spells[-1] if spells else card.settled.spell
        has_gone = patience.has_gone(card, latest)
        told = spells if has_gone else _up_to_the_last(spells, lambda spell: patience.may_tell(card, spell))
        final = told if has_gone else _up_to_the_last(told, patience.may_settle)
        is_old_news = has_gone and card.lies == "gone"  # it was only glimpsed on its way
        for number, spell in enumerate(told, 1):
            if not is_old_news and _is_worth_telling(card, spell, told[number:]):
                yield from self._face(card, spell) if spell.side == "up" else self._back(card, spell)
            if spell in final:
                card.settled = card.settled.then(spell)
                self.settled.add(spell)
        yield from self._reread(card)
        if has_gone and not is_old_news:
            card.lies = "gone"
            yield Gone(self._t, card.number)
        elif card.lies != "gone" and spells == told:
            yield from self._nudge(card, latest)

    def _face(self, card: Card, spell: Spell) -> Iterator[Observation]:
        is_new = card.lies != "up"
        card.was_gone = card.was_gone if card.showing else card.lies == "gone"
        card.showing = [*card.showing, spell]
        if card.surmised:
            card.surmised = 0.0
            yield Joined(self._t, card.number, middle(card.home))
        if is_new:
            card.lies, card.told = "up", spell.sighting
            card.reading = _best_reading(card.showing, card)
            yield TurnedUp(self._t, card.number, spell.at, card.reading)

    def _back(self, card: Card, spell: Spell) -> Iterator[Observation]:
        yield from self._reread(card)
        sure = self._patience.is_sure_of(card, spell)
        if card.lies != "down":
            card.known_face = card.reading if card.showing else card.known_face
            card.lies, card.told, card.showing = "down", spell.sighting, []
            yield PutDown(self._t, card.number, spell.at, sure)
        elif spell.seconds > AT_REST and math.dist(spell.at, card.at) >= AT_HOME:
            card.told = spell.sighting
            yield Moved(self._t, card.number, spell.at, sure)

    def _reread(self, card: Card) -> Iterator[Observation]:
        if card.won and sureness(card.reading) > UNHEDGED:
            return  # any other face there is of a card that was laid on it
        ours = [spell for spell in card.showing if self._best.owners.get(spell, card) is card]
        if card.lies == "up" and ours and _is_news(reading := _best_reading(ours, card), card.reading):
            card.reading = reading
            yield Read(self._t, card.number, reading)

    def _nudge(self, card: Card, spell: Spell) -> Iterator[Observation]:
        if spell.last < self._t or spell.side != card.lies or spell.sighting is card.told:
            return
        is_landing = spell.side == "up" and spell.seconds < AT_REST
        if math.dist(spell.at, card.at) <= NUDGE:
            return
        # A hand over one end of a card makes it shorter, and so seems to shift its middle.
        is_whole = (sides(spell.sighting.corners) > sides(card.corners) - NUDGE).all()
        if is_landing or (self._patience.lies_clear(spell) and (is_whole or spell.sighting.in_view > 0.98)):
            card.told = spell.sighting
            yield Moved(self._t, card.number, spell.at)


def _up_to_the_last(spells: list[Spell], is_such: Callable[[Spell], bool]) -> list[Spell]:
    return spells[: max((number for number, spell in enumerate(spells, 1) if is_such(spell)), default=0)]


def _is_worth_telling(card: Card, spell: Spell, later: list[Spell]) -> bool:
    if spell.side == "up":
        return spell not in card.showing and not is_being_taken(card, spell)
    is_overtaken = any(face.first > spell.first for face in card.showing)
    was_on_its_way = spell.seconds < 3 * AT_REST and [each.side for each in later[:1]] == ["down"]
    return not (is_overtaken or was_on_its_way)


def _is_news(reading: Reading, told: Reading) -> bool:
    now, before = ([face for face, _ in each.odds[:1]] for each in (reading, told))
    return now != before or abs(sureness(reading) - sureness(told)) > 0.005


def _best_reading(faces: list[Spell], card: Card) -> Reading:
    """Once it has begun to move off, what shows may be another card of a pile."""
    home = card.settled.home.at
    reach = max(AT_HOME, math.dist(faces[0].at, home)) + 0.3
    near = [face for face in faces if math.dist(face.at, home) < reach]
    # Or another card that is carried over it.
    lain = [face for face in near if face.seconds > AT_REST and sureness(face.reading) > UNHEDGED]
    return max((face.reading for face in reversed(lain or near)), key=sureness)
