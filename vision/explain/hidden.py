"""Which backs are out of sight. Backs look alike, so one that comes back into view may be another card."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from referee.observations import HIDDEN_AFTER_S, Hidden, Observation, Point, PutDown
from vision.explain.cards import Card
from vision.explain.costs import AT_REST
from vision.explain.spells import SAME_SPOT, Spell

STIRRED = 0.05  # card widths. A card that is tilted for a peek seems to shift by three times as much.
BLINK = 0.55  # seconds. A back that has not shown for longer cannot be vouched for, whatever the reason.


class _InView(NamedTuple):
    t: float
    at: Point


class HiddenBacks:
    def __init__(self) -> None:
        self._last: dict[int, _InView] = {}
        self._reported: tuple[int, ...] | None = None
        self._looked_at = math.inf

    def review(self, latest: Mapping[Card, Spell], told: list[Observation], t: float) -> list[Hidden]:
        """A back that shows a little off where it lay has been handled, however briefly it was hidden."""
        # A card that only seemed to be turned keeps its record, for a hand was there.
        put_down = [event.card for event in told if isinstance(event, PutDown)]
        for number in put_down + [card.number for card in latest if card.won]:
            self._last.pop(number, None)
        backs = {card: spell for card, spell in latest.items() if card.lies == "down" and not card.won}
        last = {c.number: self._last.get(c.number, _InView(t, spell.at)) for c, spell in backs.items()}
        now = {c.number: _InView(t, spell.seen.at) for c, spell in backs.items() if _is_in_view(c, spell, t)}
        reported = () if t - self._looked_at > BLINK else self._reported or ()
        lost = {card for card in now if t - last[card].t > BLINK and card not in reported}
        self._looked_at = t
        stirred = lost | {card for card in now if math.dist(now[card].at, last[card].at) > STIRRED}
        self._last |= last | {
            card: now[card] if card in stirred else last[card]._replace(t=t) for card in now
        }
        hidden = tuple(card for card in last if card in stirred or t - self._last[card].t >= HIDDEN_AFTER_S)
        if hidden == self._reported:
            return []
        since = min((last[card].t for card in hidden if card not in (self._reported or ())), default=t)
        self._reported = hidden
        return [Hidden(t, hidden, since)]


def _is_in_view(card: Card, spell: Spell, t: float) -> bool:
    """Where the referee has been told that it lies."""
    is_at_rest = not spell.is_new or spell.seconds > AT_REST
    is_told = math.dist(spell.at, card.at) < SAME_SPOT
    return spell.side == "down" and spell.clear_at == t and is_at_rest and is_told
