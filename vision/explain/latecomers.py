"""Cards that the deal may have been seen without, as under a reflection. One joins when its face shows."""

import math
from collections.abc import Iterable
from itertools import count
from statistics import median_low

from vision.evidence import middle
from vision.explain import weights
from vision.explain.cards import Card
from vision.explain.spells import SAME_SPOT, Spell

# In card widths, between middles.
A_GAP = 0.8
NEIGHBOURS = 2.3

IN_STEP = 1.15  # of the deal's pitch. Beside the deal, a spot has only one neighbour so near.


class Latecomers:
    def __init__(self, dealt: list[Card]) -> None:
        self._places = [middle(card.home) for card in dealt]
        gaps = (sorted(math.dist(place, other) for other in self._places) for place in self._places)
        self._pitch = median_low(each[:4][-1] for each in gaps)
        self._numbers = count(max(card.number for card in dealt) + 1)
        self._surmised: dict[Spell, Card] = {}

    def surmise(
        self, begun: list[Spell], unsettled: list[Spell], fixtures: Iterable[Spell], at_a_time: int
    ) -> list[Card]:
        """A card for each unsettled face that lies in a gap of the deal."""
        self._places += [middle(card.home) for card in self._surmised.values() if not card.surmised]
        self._surmised = {
            face: card for face, card in self._surmised.items() if card.surmised and face in unsettled
        }
        is_odd = len(self._places) % at_a_time > 0
        for face in begun:
            if (
                face.side == "up"
                and not face.beneath
                and (card := self._card_beneath(face, fixtures, is_odd))
            ):
                self._surmised[face] = card
        return list(self._surmised.values())

    def _card_beneath(self, face: Spell, fixtures: Iterable[Spell], is_odd: bool) -> Card | None:
        """Something must speak for it, or piles would join."""
        gaps = sorted(math.dist(face.at, place) for place in self._places)
        if gaps[0] < A_GAP or gaps[:2][-1] > NEIGHBOURS:
            return None
        spare = (each for each in fixtures if each.side == "down" and each.after == -math.inf)
        back = next((each for each in spare if math.dist(each.at, face.at) < SAME_SPOT), None)
        if back:
            cost = weights.LEFT_OUT_OF_THE_DEAL
        elif is_odd:
            cost = weights.MISSED_FROM_AN_ODD_DEAL
        elif gaps[:2][-1] < IN_STEP * self._pitch:
            cost = weights.MISSED_FROM_A_ROW
        else:
            return None
        card = Card.dealt(next(self._numbers), (back or face).sighting.corners)
        card.surmised = cost
        return card
