"""When the camera could not see a card that lay face down. Only then can it be exchanged unseen."""

from collections import defaultdict
from math import inf
from typing import Literal, NamedTuple

from referee.observations import Dealt, Hidden, Observation, ViewBack, ViewLost


class Spell(NamedTuple):
    why: Literal["turned", "lifted", "hidden", "blind"]
    start: float
    end: float = inf


class Hiding:
    def __init__(self) -> None:
        # Older logs never say what was hidden, and their silence must not pass for a clear view.
        self.known_from = inf
        self._blind: list[Spell] = []
        self._hidden: defaultdict[int, list[Spell]] = defaultdict(list)

    def note(self, event: Observation) -> None:
        match event:
            case Dealt(t):
                self.known_from = inf
                self._hidden.clear()
                _end(self._blind, t)
            case ViewLost(t):
                _begin(self._blind, Spell("blind", t))
            case ViewBack(t):
                _end(self._blind, t)
            case Hidden(t, cards, since):
                self.known_from = min(self.known_from, since)
                for card in self._hidden.keys() - cards:
                    _end(self._hidden[card], t)
                for card in cards:
                    _begin(self._hidden[card], Spell("hidden", since))

    def of(self, card: int) -> list[Spell]:
        return self._blind + self._hidden.get(card, [])


def _begin(spells: list[Spell], spell: Spell) -> None:
    if not spells or spells[-1].end < inf:
        spells.append(spell)


def _end(spells: list[Spell], t: float) -> None:
    if spells and spells[-1].end == inf:
        spells[-1] = spells[-1]._replace(end=t)
