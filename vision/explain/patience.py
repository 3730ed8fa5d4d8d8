"""When the best story may be believed: once its rivals cost enough more, or after a wait."""

import math
from functools import cached_property

from vision.evidence import CLEAR, Evidence, probes
from vision.explain.cards import Card
from vision.explain.costs import AT_REST, QUICKEST_LOOK, TO_THE_PILE
from vision.explain.spells import EMPTY, LIFTED, Spell
from vision.explain.stories import Stories, Story

# Margins over the best rival story.
FACE_AT_FIRST_SIGHT = 4.0
FACE_LESS_A_SECOND = 12.0
FACE_AT_LEAST = 0.3
BACK_AT_HOME = 2.0
BACK_ASTRAY = 5.0
SURE = 2.0

PLAIN_BACK = 1.0  # log odds. A back that shows less plainly may be a hand on the face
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
AT_HOME = 0.42
SQUARELY = 0.27


class Patience:
    """At one look."""

    def __init__(self, stories: Stories, evidence: Evidence) -> None:
        self._stories, self._best = stories, stories.best
        self._uppermost, self._t = evidence.uppermost, evidence.t
        untold = (spell for spell, card in self._best.owners.items() if card and card.lies == "down")
        self._turned_at = max((spell.first for spell in untold if spell.side == "up"), default=-math.inf)
        strays = (_lies_astray(self._best, card) for card in self._best.latest)
        self._are_many_astray = stories.is_scattered and sum(strays) >= MANY

    def may_tell(self, card: Card, spell: Spell) -> bool:
        return self._may_tell_face(card, spell) if spell.side == "up" else self._may_tell_back(card, spell)

    def may_settle(self, spell: Spell) -> bool:
        """Of one that has been told."""
        return spell.side == "down" or spell.age(self._t) > FACE_SETTLES

    def is_sure_of(self, card: Card, back: Spell) -> bool:
        return _is_at_home(card, back) or self._margin_for_straying(card, back) > SURE

    def has_gone(self, card: Card, spell: Spell) -> bool:
        if card.surmised or (card.lies == "gone" and spell is card.settled.spell):
            return False
        surely = EMPTY if spell.side == "down" else 2 * LIFTED
        if self._t - spell.left_at < GONE_AFTER or spell.bare < surely:
            return False
        if spell.side == "up":
            return not self._may_be_home_again(card, spell)
        if self._stories.is_scattered:  # it is likely to land again
            return self._calm_for > LANDS_WITHIN
        if self._may_show_its_face(card, spell):
            return self._t - spell.left_at > PATIENCE_IN_DOUBT
        # Skin can pass for a beige table, but not for long.
        return self._t - spell.left_at > PATIENCE or not self._uppermost.is_touched(spell.sighting.corners)

    def lies_clear(self, spell: Spell) -> bool:
        if spell.seconds <= AT_REST or spell.last < self._t:
            return False
        seen = spell.sighting
        return seen.in_view > (0.97 if self._uppermost.is_touched(seen.corners) else CLEAR - 0.1)

    def _may_tell_face(self, card: Card, face: Spell) -> bool:
        age, margin = face.age(self._t), self._stories.margin
        if card.surmised:  # its joining cannot be taken back
            has_rested = min(age, face.seconds) > AT_REST
            return has_rested and margin(lambda story: story.owners[face] is not card) > SURE
        wanted = max(FACE_AT_FIRST_SIGHT - FACE_LESS_A_SECOND * age, FACE_AT_LEAST * (age < PATIENCE))
        return face in card.showing or margin(lambda story: _is_no_news(story, face, card)) >= wanted

    def _may_tell_back(self, card: Card, back: Spell) -> bool:
        if card.surmised:
            return False
        age = back.age(self._t)
        if card.won and card.lies == "gone" and back.first - card.settled.spell.last > TO_THE_PILE:
            return age > PATIENCE_WITH_A_MOVE or self._is_a_pair_given_back()
        margin = self._stories.margin(lambda story: self._differs(story, card, back))
        has_left = card.lies == "gone" or not _is_at_home(card, back)
        if self._stories.is_scattered and has_left:  # until all have landed, any back may be any of them
            age, margin = min(age, self._calm_for), 0.0
        if _is_at_home(card, back, AT_HOME if age > AT_REST else SQUARELY):
            has_play_gone_on = self._turned_at > back.first + QUICKEST_LOOK  # this try's end comes first
            return (
                (margin > BACK_AT_HOME and back.plainness > PLAIN_BACK) or age > PATIENCE or has_play_gone_on
            )
        return (margin > BACK_ASTRAY and self.lies_clear(back)) or age > self._wait_for_a_stray(card, back)

    def _wait_for_a_stray(self, card: Card, back: Spell) -> float:
        if back.seconds <= AT_REST:  # it may only have been passing
            return PATIENCE_WITH_A_MOVE
        if not self.lies_clear(back):
            is_held = back.last < self._t or self._uppermost.is_touched(back.sighting.corners)
            return PATIENCE_UNDER_A_HAND if is_held else PATIENCE_IN_DOUBT
        margin = self._margin_for_straying(card, back)
        if margin > SURE:
            return PATIENCE / 2 if margin > 2 * SURE else PATIENCE
        return PATIENCE_WITH_A_MOVE if card.lies == "down" else PATIENCE_IN_DOUBT

    def _margin_for_straying(self, card: Card, back: Spell) -> float:
        if self._are_many_astray:  # no wait will tell which is which
            return math.inf
        return self._stories.margin(lambda story: _is_blameless(story, card, back))

    @cached_property
    def _calm_for(self) -> float:
        """Since a card last left its place, or came to another."""
        left = [self._t - card.settled.spell.left_at for card in self._best.latest]
        came = [spell.age(self._t) for spell, card in self._best.owners.items() if card and not spell.beneath]
        return min((seconds for seconds in left + came if seconds >= 0), default=math.inf)

    def _may_show_its_face(self, card: Card, back: Spell) -> bool:
        strangers = (face for face, owner in self._best.owners.items() if face.side == "up" and not owner)
        if any(face.last == self._t and math.dist(face.at, back.at) < AT_HOME for face in strangers):
            return True
        return self._stories.margin(lambda story: _shows_its_face(story, card)) < SURE

    def _may_be_home_again(self, card: Card, face: Spell) -> bool:
        """Under a hand, perhaps."""
        home = self._uppermost.shares(self._uppermost.area.cells(probes(card.home)))
        backs = (back for back in self._best.owners if back.side == "down" and back.first > face.last)
        is_sighted = any(_is_at_home(card, back) and back.age(self._t) < PATIENCE for back in backs)
        return is_sighted or home.cover >= 0.25 or home.back >= 0.3 or home.face >= 0.5

    def _is_a_pair_given_back(self) -> bool:
        """One back in a hole may be a card whose own place is hidden."""
        owners = self._best.owners.items()
        backs = (card for spell, card in owners if spell.side == "down" and spell.seconds > AT_REST)
        return len({card for card in backs if card and card.won}) > 1

    def _differs(self, story: Story, card: Card, back: Spell) -> bool:
        """About this back, or about whether its card was turned just before."""

        def was_turned(story: Story) -> bool:
            return any(spell.side == "up" and spell.first < back.first for spell in story.spells_of(card))

        return story.owners[back] is not card or was_turned(story) != was_turned(self._best)


def _is_at_home(card: Card, back: Spell, within: float = AT_HOME) -> bool:
    return math.dist(back.at, card.settled.home.at) < within


def _shows_its_face(story: Story, card: Card) -> bool:
    return any(spell.side == "up" and spell.bare < LIFTED for spell in story.spells_of(card))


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
