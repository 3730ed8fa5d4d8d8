"""Which pile a pair went to: the only one that changed as the pair left."""

import math
from collections.abc import Callable, Iterable

from referee.observations import Carried, Gone, Observation
from vision.explain.cards import Card
from vision.explain.costs import may_be_a_pile
from vision.explain.spells import SAME_SPOT, Spell, sureness, unlikeness

# In seconds, around when a card is told gone.
LANDS_WITHIN = 1.5
SHOWS_BY = 2.3
A_GLANCE = 0.5  # at the pair's last face: a pile that changed before then took the pair before


class Piles:
    def __init__(self) -> None:
        self._gone: dict[Card, float] = {}

    def review(
        self, cards: list[Card], told: Iterable[Observation], piles: Callable[[], list[Spell]], t: float
    ) -> list[Carried]:
        gone = {event.card for event in told if isinstance(event, Gone)}
        self._gone |= {card: t for card in cards if card.number in gone}
        due = {card: when for card, when in self._gone.items() if t > when + SHOWS_BY}
        self._gone = {card: when for card, when in self._gone.items() if card not in due}
        pair = [card for card in (*due, *self._gone) if card.won]
        shown = max((card.showing[0].first for card in pair if card.showing), default=-math.inf)
        found = []
        for card, when in due.items():
            since = max(when - LANDS_WITHIN, min(shown + A_GLANCE, when))
            changed = [pile for pile in piles() if since < pile.first < when + LANDS_WITHIN]
            changed = [pile for pile in changed if _may_hold(pile, pair)]
            if (
                card.won
                and changed
                and all(math.dist(pile.at, changed[0].at) < SAME_SPOT for pile in changed)
            ):
                found.append(Carried(t, card.number, changed[-1].at))
        return found


def _may_hold(pile: Spell, pair: list[Card]) -> bool:
    if pile.side == "down":
        return may_be_a_pile(pile)
    return sureness(pile.reading) > 0.8 and any(unlikeness(pile.reading, card.reading) < 0 for card in pair)
