"""Which backs are out of sight. Backs look alike, so one that comes back into view may be another card."""

from referee.observations import HIDDEN_AFTER_S, Hidden
from vision.measure.look import Look
from vision.tracking.cards import Card


class HiddenBacks:
    def __init__(self) -> None:
        self._in_view_at: dict[int, float] = {}
        self._reported: tuple[int, ...] | None = None

    def review(self, cards: list[Card], look: Look) -> list[Hidden]:
        """A back is in view while all that shows of it is just as it was, so one that is tilted is not."""
        t, in_view = look.frame.t, {*look.sightings, *look.glimpses}
        backs = [card for card in cards if card.side == "down" and not card.gone and not card.won]
        last = {card.number: self._in_view_at.get(card.number, t) for card in backs}
        self._in_view_at = last | {card.number: t for card in backs if card.sighting in in_view}
        hidden = tuple(card for card, seen_at in last.items() if t - seen_at >= HIDDEN_AFTER_S)
        if hidden == self._reported:
            return []
        since = min((last[card] for card in hidden if card not in (self._reported or ())), default=t)
        self._reported = hidden
        return [Hidden(t, hidden, since)]
