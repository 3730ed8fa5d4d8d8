"""A game is its log. This is the only class that the rest of the program needs."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import dist

from referee.appeals import hearing
from referee.appeals.decisions import AlreadyDone
from referee.log import replay
from referee.observations import Mistook, Point
from referee.play.following import reveal_again
from referee.play.state import State
from referee.reports import Announcement, PlaceHistory, Record, View, disputes, records, views
from referee.reports.announcer import Announcer
from referee.rulings import Event, Pause, Resume, SeeFace, Undo
from referee.settings import Refused, Settings

TAP_WITHIN_WIDTHS = 0.9


class Game:
    """Not safe to share between threads, though everything that it returns is."""

    def __init__(self, settings: Settings, events: Iterable[Event] = ()) -> None:
        self.settings = settings
        self.log: list[Event] = []
        self.revision = 0
        self._state = State(settings, {})
        self._announcer = Announcer(self._state)
        self._news: list[Announcement] = []
        self._view: View | None = None
        for event in events:
            with suppress(Refused):
                self.add(event)
        self._news = []

    @property
    def now(self) -> float:
        """The time of the latest event or decision."""
        return self._state.clock.now

    @property
    def won_cards(self) -> frozenset[int]:
        """Those of a false claim are left out, as they may well come back."""
        table = self._state.table
        claimed = {
            card
            for flag in table.flags.values()
            if flag.kind == "false_claim" and flag.open
            for card in flag.cards
        }
        return frozenset(card.number for card in table.cards.values() if card.won and card not in claimed)

    def add(self, event: Event) -> list[Announcement]:
        """Logs an event and acts on it. A ruling that cannot be carried out raises `Refused`."""
        if event.t < self.now:  # the log must be in order, or it would replay differently
            event = replace(event, t=self.now)
        self._run_until(event.t)
        with suppress(AlreadyDone):
            self._accept(self._specific(event) if isinstance(event, Undo) else event)
        return self._take_news()

    def advance(self, now: float) -> list[Announcement]:
        """Lets time pass."""
        if now >= self._state.clock.due:
            self._run_until(now)
        return self._take_news()

    def view(self) -> View:
        if self._view is None:
            self._view = views.view(self._state, self._last_step()[1])
        return self._view

    def record(self) -> Record:
        return records.record(self._state)

    def place_history(self, card: int) -> PlaceHistory:
        return disputes.place_history(self._state, hearing.find_card(self._state.table, card))

    def card_at(self, point: Point) -> int | None:
        """The card that lies there or, if the spot is empty, the one that belongs there."""
        cards = self._state.table.cards.values()
        lying = [
            (dist(point, card.at), card.number) for card in cards if card.lies != "gone" and not card.won
        ]
        belonging = [(dist(point, card.place) + 0.2, card.number) for card in cards]
        distance, number = min(lying + belonging, default=(0.0, None))
        return number if distance <= TAP_WITHIN_WIDTHS else None

    def _accept(self, event: Event) -> None:
        undoes_ruling = isinstance(event, Undo) and event.ruling is not None
        if not undoes_ruling:
            replay.apply(self._state, event, len(self.log))
        self.log.append(event)
        if undoes_ruling or replay.rewrites_the_past(event):
            self._state = replay.replay(self.settings, self.log)
        if isinstance(event, Mistook) and event.really is not None:
            reveal_again(self._state.table, event.really)
        self._changed()

    def _specific(self, undo: Undo) -> Undo:
        if undo.ruling is None and undo.turn is None:
            step = self._last_step()[0]
            if step is None:
                raise Refused("There is nothing to undo.")
            return replace(step, t=undo.t)
        if undo.ruling is not None:
            if undo.ruling in replay.undone(self.log):
                raise AlreadyDone
            if not any(ruling.id == undo.ruling and ruling.can_undo for ruling in self._state.rulings):
                raise Refused("There is no such ruling to undo.")
        return undo

    def _last_step(self) -> tuple[Undo | None, str | None]:
        """The latest ruling or try, and its description. Undoing again goes further back."""
        steps = reversed(self._state.rulings)
        ruling = next(
            (r for r in steps if not isinstance(self.log[r.id], Pause | Resume | SeeFace | Undo)), None
        )
        attempt = next(self._state.table.tries_backwards(), None)
        if attempt and (ruling is None or ruling.id < max([attempt.id, *(s.id for s in attempt.showings)])):
            played = self._state.standings.played[attempt.id]
            return Undo(0.0, turn=attempt.id), f"{played.player}'s turn {played.number}"
        return (Undo(0.0, ruling=ruling.id), ruling.sentence.removesuffix(".")) if ruling else (None, None)

    def _run_until(self, now: float) -> None:
        while self._state.run_until(now):
            self._changed()

    def _changed(self) -> None:
        self.revision += 1
        self._view = None
        self._news += self._announcer.news(self._state)

    def _take_news(self) -> list[Announcement]:
        news, self._news = self._news, []
        return news
