"""Tells the referee what the best story says of one card, and settles what can no longer be taken back.

A face is told at once, since `Mistook` can mend it. A back or a departure is told only once it is settled.
"""

import math
from collections.abc import Iterator

from calibration.fitting import sides
from referee.observations import Gone, Joined, Mistook, Moved, Observation, PutDown, Read, Reading, TurnedUp
from vision.evidence import CLEAR, Evidence, middle, probes
from vision.explain.cards import Card
from vision.explain.costs import AT_REST, IN_A_PLACE, QUICKEST_LOOK, TO_THE_PILE
from vision.explain.spells import EMPTY, LIFTED, UNHEDGED, Spell, sureness
from vision.explain.stories import Stories, Story

# Margins over the best rival story.
FACE_AT_FIRST_SIGHT = 4.0
FACE_LESS_A_SECOND = 12.0
FACE_AT_LEAST = 0.3
BACK_AT_HOME = 2.0
BACK_ASTRAY = 5.0
SURE = 2.0
MANY = 3  # cards

# In seconds.
PATIENCE = 1.5  # then the best story is taken, whatever its margin
PATIENCE_IN_DOUBT = 2.2
PATIENCE_UNDER_A_HAND = 4.0
PATIENCE_WITH_A_MOVE = 8.0  # nobody is accused on a guess, so nothing is lost while a resting hand moves on
FACE_SETTLES = 8.0
GONE_AFTER = 0.45
LANDS_WITHIN = 0.8

# In card widths.
NUDGE = 0.08
AT_HOME = 0.42
SQUARELY = 0.27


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
        self._stories, self._evidence, self._t = stories, evidence, evidence.t
        self.settled: set[Spell] = set()
        self._strays = stories.is_scattered and sum(
            _lies_astray(stories.best, card) for card in stories.best.latest
        )
        untold = (spell for spell, card in stories.best.owners.items() if card and card.lies == "down")
        self._turned_at = max((spell.first for spell in untold if spell.side == "up"), default=-math.inf)

    def tell(self, card: Card) -> Iterator[Observation]:
        spells = self._stories.best.spells_of(card)
        latest = spells[-1] if spells else card.settled.spell
        has_gone = self._has_gone(card, latest)
        ready = [n for n, spell in enumerate(spells, 1) if has_gone or self._is_ready(card, spell)]
        told = spells[: max(ready, default=0)]
        final = [n for n, spell in enumerate(told, 1) if has_gone or self._is_final(spell)]
        is_old_news = has_gone and card.lies == "gone"  # it was only glimpsed on its way
        for number, spell in enumerate(told, 1):
            is_overtaken = any(face.first > spell.first for face in card.showing)
            if spell.side == "up":
                yield from () if is_old_news or _is_being_taken(card, spell) else self._face(card, spell)
            elif not (is_old_news or is_overtaken or _was_on_its_way(spell, told[number:])):
                yield from self._back(card, spell)
            if final and number <= final[-1]:
                card.settled = card.settled.then(spell)
                self.settled.add(spell)
        yield from self._reread(card)
        if has_gone and not is_old_news:
            card.lies = "gone"
            yield Gone(self._t, card.number)
        elif card.lies != "gone" and spells == told:
            yield from self._nudge(card, latest)

    def _is_final(self, spell: Spell) -> bool:
        return spell.side == "down" or spell.age(self._t) > FACE_SETTLES

    def _is_ready(self, card: Card, spell: Spell) -> bool:
        return self._is_face_ready(card, spell) if spell.side == "up" else self._is_back_ready(card, spell)

    def _is_face_ready(self, card: Card, face: Spell) -> bool:
        age, margin = face.age(self._t), self._stories.margin
        if card.surmised:  # its joining cannot be taken back
            return (
                min(age, face.seconds) > AT_REST
                and margin(lambda story: story.owners[face] is not card) > SURE
            )
        wanted = max(FACE_AT_FIRST_SIGHT - FACE_LESS_A_SECOND * age, FACE_AT_LEAST * (age < PATIENCE))
        return face in card.showing or margin(lambda story: _is_no_news(story, face, card)) >= wanted

    def _is_back_ready(self, card: Card, spell: Spell) -> bool:
        if card.surmised:
            return False
        age = spell.age(self._t)
        if card.won and card.lies == "gone" and spell.first - card.settled.spell.last > TO_THE_PILE:
            return age > PATIENCE_WITH_A_MOVE or self._is_a_pair_given_back()
        margin = self._stories.margin(lambda story: self._differs(story, card, spell))
        has_left = card.lies == "gone" or not _is_at_home(card, spell)
        if self._stories.is_scattered and has_left:  # until all have landed, any back may be any of them
            age, margin = min(age, self._calm_for()), 0.0
        if _is_at_home(card, spell, AT_HOME if age > AT_REST else SQUARELY):
            has_play_gone_on = self._turned_at > spell.first + QUICKEST_LOOK  # this try's end comes first
            return margin > BACK_AT_HOME or age > PATIENCE or has_play_gone_on
        if not self._lies_clear(spell):
            is_held = spell.last < self._t or self._evidence.uppermost.is_touched(spell.sighting.corners)
            return age > (PATIENCE_UNDER_A_HAND if is_held else PATIENCE_IN_DOUBT)
        is_astray = self._is_astray(card, spell)
        in_doubt = PATIENCE_WITH_A_MOVE if card.lies == "down" else PATIENCE_IN_DOUBT
        patience = PATIENCE if is_astray > SURE else in_doubt
        return margin > BACK_ASTRAY or age > (PATIENCE / 2 if is_astray > 2 * SURE else patience)

    def _calm_for(self) -> float:
        """Since a card last left its place, or came to another."""
        best = self._stories.best
        left = [self._t - card.settled.spell.left_at for card in best.latest]
        came = [spell.age(self._t) for spell, card in best.owners.items() if card and not spell.beneath]
        return min((seconds for seconds in left + came if seconds >= 0), default=math.inf)

    def _is_astray(self, card: Card, back: Spell) -> float:
        """The margin for it. When many lie astray, no wait will tell which is which."""
        if self._strays >= MANY:
            return math.inf
        return self._stories.margin(lambda story: _is_blameless(story, card, back))

    def _is_a_pair_given_back(self) -> bool:
        """One back in a hole may be a card whose own place is hidden."""
        owners = self._stories.best.owners.items()
        backs = (card for spell, card in owners if spell.side == "down" and spell.seconds > AT_REST)
        return len({card for card in backs if card and card.won}) > 1

    def _differs(self, story: Story, card: Card, back: Spell) -> bool:
        """About this back, or about whether its card was turned just before."""

        def was_turned(story: Story) -> bool:
            return any(spell.side == "up" and spell.first < back.first for spell in story.spells_of(card))

        return story.owners[back] is not card or was_turned(story) != was_turned(self._stories.best)

    def _lies_clear(self, spell: Spell) -> bool:
        if spell.seconds <= AT_REST or spell.last < self._t:
            return False
        seen = spell.sighting
        is_touched = self._evidence.uppermost.is_touched(seen.corners)
        return seen.in_view > (0.97 if is_touched else CLEAR - 0.1)

    def _face(self, card: Card, spell: Spell) -> Iterator[Observation]:
        if spell in card.showing:
            return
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
        sure = _is_at_home(card, spell) or self._is_astray(card, spell) > SURE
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
        ours = [spell for spell in card.showing if self._stories.best.owners.get(spell, card) is card]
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
        if is_landing or (self._lies_clear(spell) and (is_whole or spell.sighting.in_view > 0.98)):
            card.told = spell.sighting
            yield Moved(self._t, card.number, spell.at)

    def _has_gone(self, card: Card, spell: Spell) -> bool:
        if card.surmised or (card.lies == "gone" and spell is card.settled.spell):
            return False
        surely = EMPTY if spell.side == "down" else 2 * LIFTED
        if self._t - spell.left_at < GONE_AFTER or spell.bare < surely:
            return False
        uppermost = self._evidence.uppermost
        if spell.side == "down" and self._stories.is_scattered:  # it is likely to land again
            return self._calm_for() > LANDS_WITHIN
        if spell.side == "down":  # skin can pass for a beige table, but not for long
            return self._t - spell.left_at > PATIENCE or not uppermost.is_touched(spell.sighting.corners)
        # It may lie in its place again, under a hand.
        home = uppermost.shares(uppermost.area.cells(probes(card.home)))
        backs = [
            back for back in self._stories.best.owners if back.side == "down" and back.first > spell.last
        ]
        may_be_home = any(_is_at_home(card, back) and back.age(self._t) < PATIENCE for back in backs)
        return home.cover < 0.25 and home.back < 0.3 and home.face < 0.5 and not may_be_home


def _is_being_taken(card: Card, face: Spell) -> bool:
    """A face that has left is back only where it lay. Anywhere else it is in a hand, or on a pile."""
    spots = (card.at, card.settled.home.at)
    has_left = card.lies == "gone" and bool(card.showing)
    return has_left and all(math.dist(face.at, spot) > IN_A_PLACE for spot in spots)


def _was_on_its_way(back: Spell, later: list[Spell]) -> bool:
    return back.seconds < 3 * AT_REST and [spell.side for spell in later[:1]] == ["down"]


def _is_at_home(card: Card, back: Spell, within: float = AT_HOME) -> bool:
    return math.dist(back.at, card.settled.home.at) < within


def _is_no_news(story: Story, face: Spell, card: Card) -> bool:
    """It is no card, or one that is known to be up."""
    owner = story.owners[face]
    return owner is None or (owner is not card and owner.lies == "up")


def _is_blameless(story: Story, card: Card, back: Spell) -> bool:
    """Which of several strays is which does not matter, nor which is a pile: the card is off its place."""
    owner = story.owners[back]
    return not _lies_astray(story, card) and (owner is None or _is_at_home(owner, back))


def _lies_astray(story: Story, card: Card) -> bool:
    last = story.spells_of(card)[-1:]
    return any(
        each.side == "down" and each.seconds > AT_REST and not _is_at_home(card, each) for each in last
    )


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
