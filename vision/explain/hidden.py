"""Which backs are out of sight. Backs look alike, so one that comes back into view may be another card."""

from collections.abc import Mapping

from referee.observations import HIDDEN_AFTER_S, Hidden
from vision.explain.cards import Card
from vision.explain.costs import AT_REST
from vision.explain.spells import Spell


class HiddenBacks:
    def __init__(self) -> None:
        self._in_view_at: dict[int, float] = {}
        self._reported: tuple[int, ...] | None = None

    def review(self, latest: Mapping[Card, Spell], t: float) -> list[Hidden]:
        """A back is in view while all that shows of it is just as it was, so one that is tilted is not."""
        backs = {card.number: spell for card, spell in latest.items() if card.lies == "down" and not card.won}
        last = {card: self._in_view_at.get(card, t) for card in backs}
        self._in_view_at = last | {card: t for card, spell in backs.items() if _is_in_view(spell, t)}
        hidden = tuple(card for card, seen_at in last.items() if t - seen_at >= HIDDEN_AFTER_S)
        if hidden == self._reported:
            return []
        since = min((last[card] for card in hidden if card not in (self._reported or ())), default=t)
        self._reported = hidden
        return [Hidden(t, hidden, since)]


def _is_in_view(spell: Spell, t: float) -> bool:
    is_at_rest = not spell.is_new or spell.seconds > AT_REST
    return spell.side == "down" and spell.clear_at == t and is_at_rest
