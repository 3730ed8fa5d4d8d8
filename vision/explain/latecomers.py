"""Cards that the deal may have been seen without, as under a reflection. One joins when its face shows."""

import math
from collections.abc import Iterable
from itertools import count

from vision.evidence import middle
from vision.explain import weights
from vision.explain.cards import Card
from vision.explain.spells import SAME_SPOT, Spell

# In card widths, between middles.
A_GAP = 0.8
NEIGHBOURS = 2.3


class Latecomers:
    def __init__(self, dealt: list[Card]) -> None:
        self._places = [middle(card.home) for card in dealt]
        self._numbers = count(max(card.number for card in dealt) + 1)
        self._surmised: dict[Spell, Card] = {}

    def surmise(self, begun: list[Spell], unsettled: list[Spell], fixtures: Iterable[Spell]) -> list[Card]:
        """A card for each unsettled face that lies in a gap of the deal."""
        self._places += [middle(card.home) for card in self._surmised.values() if not card.surmised]
        self._surmised = {
            face: card for face, card in self._surmised.items() if card.surmised and face in unsettled
        }
        for face in begun:
            if face.side == "up" and not face.beneath and (card := self._card_beneath(face, fixtures)):
                self._surmised[face] = card
        return list(self._surmised.values())

    def _card_beneath(self, face: Spell, fixtures: Iterable[Spell]) -> Card | None:
        """Only if a spare back has lain there from the start or the count is odd, or piles would join."""
        gaps = sorted(math.dist(face.at, place) for place in self._places)
        if gaps[0] < A_GAP or gaps[min(1, len(gaps) - 1)] > NEIGHBOURS:
            return None
        spare = (each for each in fixtures if each.side == "down" and each.after == -math.inf)
        back = next((each for each in spare if math.dist(each.at, face.at) < SAME_SPOT), None)
        if back is None and len(self._places) % 2 == 0:
            return None
        card = Card.dealt(next(self._numbers), (back or face).sighting.corners)
        card.surmised = weights.LEFT_OUT_OF_THE_DEAL if back else weights.MISSED_FROM_AN_ODD_DEAL
        return card
