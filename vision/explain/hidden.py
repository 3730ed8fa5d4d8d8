"""Which backs are out of sight. Backs look alike, so one that comes back into view may be another card."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from referee.observations import HIDDEN_AFTER_S, Hidden, Point
from vision.explain.cards import Card
from vision.explain.costs import AT_REST
from vision.explain.spells import Spell

STIRRED = 0.05  # card widths. A card that is tilted for a peek seems to shift by three times as much.
BLINK = 0.55  # seconds. After a longer gap between two looks, no back can be vouched for.


class _InView(NamedTuple):
    t: float
    at: Point


class HiddenBacks:
    def __init__(self) -> None:
        self._last: dict[int, _InView] = {}
        self._reported: tuple[int, ...] | None = None
        self._looked_at = math.inf

    def review(self, latest: Mapping[Card, Spell], t: float) -> list[Hidden]:
        """A back that shows a little off where it lay has been handled, however briefly it was hidden."""
        backs = {card.number: spell for card, spell in latest.items() if card.lies == "down" and not card.won}
        last = {card: self._last.get(card, _InView(t, spell.at)) for card, spell in backs.items()}
        now = {card: _InView(t, spell.seen.at) for card, spell in backs.items() if _is_in_view(spell, t)}
        was_blind, self._looked_at = t - self._looked_at > BLINK, t
        stirred = {card for card in now if was_blind or math.dist(now[card].at, last[card].at) > STIRRED}
        self._last = last | {card: now[card] if card in stirred else last[card]._replace(t=t) for card in now}
        hidden = tuple(card for card in last if card in stirred or t - self._last[card].t >= HIDDEN_AFTER_S)
        if hidden == self._reported:
            return []
        since = min((last[card].t for card in hidden if card not in (self._reported or ())), default=t)
        self._reported = hidden
        return [Hidden(t, hidden, since)]


def _is_in_view(spell: Spell, t: float) -> bool:
    is_at_rest = not spell.is_new or spell.seconds > AT_REST
    return spell.side == "down" and spell.clear_at == t and is_at_rest
