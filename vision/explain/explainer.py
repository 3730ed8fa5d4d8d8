"""Turns the evidence of each look into what happened to the cards."""

import math

import numpy as np

from referee.observations import Observation, TurnedUp
from vision.area import Area
from vision.evidence import Evidence
from vision.explain.bearings import Bearings
from vision.explain.cards import Card
from vision.explain.costs import Setting, strangeness
from vision.explain.hidden import HiddenBacks
from vision.explain.latecomers import Latecomers
from vision.explain.spells import EMPTY, STILL, Spell, Spells, unlikeness
from vision.explain.stories import Stories, tell_apart
from vision.explain.telling import Teller, second_thoughts

# A spell is settled as no card's after so many seconds, or sooner by such a margin.
NO_CARD_AFTER = 6.0
NO_CARD_BY_A_MARGIN_AFTER = 1.5
NO_CARD_MARGIN = 7.0

SCATTERED = 4  # cards off their places at once
FAINT = 3.0
MOST_FIXTURES = 40
MOST_UNSETTLED = 60


class Explainer:
    def __init__(self, cards: list[Card], area: Area) -> None:
        self.cards = cards
        self.latest = {card: card.settled.spell for card in cards}
        self.strangers: list[Spell] = []  # in sight, and no card of the deal
        self._spells = Spells(list(self.latest.values()))
        self._unsettled: list[Spell] = []
        self._fixtures: list[Spell] = []  # settled as no card's, such as piles
        self._latecomers = Latecomers(cards)
        self._scattered_at = -math.inf
        self._at_a_time = 2  # how many cards are won together
        self._hidden = HiddenBacks()
        self._bearings = Bearings(area, np.mean([card.home for card in cards], axis=1))

    def explain(self, evidence: Evidence) -> list[Observation]:
        begun = self._spells.follow(evidence)
        self._unsettled += begun
        cards = self.cards + self._latecomers.surmise(begun, self._unsettled, self._fixtures, self._at_a_time)
        setting = Setting(evidence.t, self._is_scattered(evidence.t), self._at_a_time)
        stories = tell_apart(cards, self._unsettled, self._fixtures, setting)
        mistakes = list(second_thoughts(self.cards, stories.best, evidence.t))
        teller = Teller(stories, evidence)
        told = [list(teller.tell(card)) for card in cards]
        self.cards = [card for card in cards if not card.surmised]
        self._settle(stories, teller.settled, evidence.t)
        events = self._with_bearings(evidence, mistakes + _in_order(told))
        return [*events, *self._hidden.review(self.latest, events, evidence.t)]

    def note_won(self, numbers: frozenset[int], at_a_time: int) -> None:
        self._at_a_time = at_a_time
        are_the_last = bool(numbers) and len(self.cards) - len(numbers) <= at_a_time
        for card in self.cards:
            card.won = card.number in numbers
            card.is_last = are_the_last and not card.won

    def _with_bearings(self, evidence: Evidence, events: list[Observation]) -> list[Observation]:
        lying = {card.number: card.corners for card in self.cards if card.lies != "gone"}
        won = {card.number for card in self.cards if card.won}
        return self._bearings.take(evidence, lying, won, events)

    def _is_scattered(self, t: float) -> bool:
        """Backs that show when many cards have left at once are those cards, and no piles."""
        left = (card.settled.spell.left_at for card in self.cards if not card.won)
        if sum(t - NO_CARD_AFTER < when < t for when in left) >= SCATTERED:
            self._scattered_at = t
        return t < self._scattered_at + NO_CARD_AFTER

    def _settle(self, stories: Stories, told: set[Spell], t: float) -> None:
        best = stories.best
        no_cards = [spell for spell, owner in best.owners.items() if owner is None or owner.surmised]
        # Shuffling makes spells faster than they can be weighed.
        overdue = no_cards[: max(0, len(self._unsettled) - MOST_UNSETTLED)]
        settled = [card for card in self.cards if card.settled.spell in told]
        fixtures = [
            spell
            for spell in no_cards
            if spell in overdue or _was_carried(spell, settled) or _is_no_card_for_good(spell, stories, t)
        ]
        self._unsettled = [spell for spell in self._unsettled if spell not in told and spell not in fixtures]
        self._fixtures += fixtures
        for spell in (*told, *fixtures):
            spell.beneath = ()  # or a long game would keep every spell
        self.latest = {card: best.latest.get(card, card.settled).spell for card in self.cards}
        self.strangers = [
            spell
            for spell in self._spells.open
            if spell.last == t and (spell in no_cards or spell in self._fixtures)
        ]
        self._fixtures = _worth_keeping(self._fixtures, t)
        self._spells.keep({*self._unsettled, *self._fixtures, *(card.settled.spell for card in self.cards)})


def _worth_keeping(fixtures: list[Spell], t: float) -> list[Spell]:
    """Those in sight, and for each spot that has not been seen bare, the plainest."""
    kept: list[Spell] = []
    for spell in sorted(fixtures, key=lambda spell: (-strangeness(spell), -spell.last)):
        may_lie_there = strangeness(spell) > FAINT and (
            spell.bare < EMPTY or spell.left_at > t - NO_CARD_AFTER
        )
        twins = (each for each in kept if each.side == spell.side and each.reading == spell.reading)
        is_new = all(math.dist(each.at, spell.at) > STILL for each in twins)
        if spell.last == t or (may_lie_there and is_new and len(kept) < MOST_FIXTURES):
            kept.append(spell)
    return kept


def _was_carried(face: Spell, settled: list[Card]) -> bool:
    """It was one of these cards on its way. They are weighed no more, so it would lose its excuse."""
    later = (card for card in settled if card.settled.spell.first > face.last)
    return any(unlikeness(card.reading, face.reading) < 0 for card in later)


def _is_no_card_for_good(spell: Spell, stories: Stories, t: float) -> bool:
    if spell.age(t) < NO_CARD_BY_A_MARGIN_AFTER:
        return False
    has_passed = spell.left_at < t - NO_CARD_BY_A_MARGIN_AFTER
    margin = stories.margin(lambda story: story.owners[spell] is not stories.best.owners[spell])
    return has_passed or spell.age(t) > NO_CARD_AFTER or margin > NO_CARD_MARGIN


def _in_order(told: list[list[Observation]]) -> list[Observation]:
    """What ends one try comes before what starts the next. Each card's own order is kept."""
    endings: list[Observation] = []
    beginnings: list[Observation] = []
    for events in told:
        turned = next((n for n, event in enumerate(events) if isinstance(event, TurnedUp)), len(events))
        endings += events[:turned]
        beginnings += events[turned:]
    return endings + beginnings
