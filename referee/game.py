"""A game is its log. This is the only class that the rest of the program needs."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from math import dist

from referee.appeals import hearing
from referee.appeals.decisions import AlreadyDone
from referee.log import replay, undoing
from referee.log.rehearsal import Rehearsal
from referee.observations import Mistook, Observation, Point
from referee.play.following import reveal_again
from referee.play.state import State
from referee.reports import Announcement, PlaceHistory, Record, View, disputes, records, views
from referee.reports.announcer import Announcer
from referee.rulings import Event, Redo, SawAll, Undo
from referee.settings import Refused, Settings

TAP_WITHIN_WIDTHS = 0.9


class Game:
    """Not safe to share between threads, though everything that it returns is."""

    def __init__(self, settings: Settings, events: Iterable[Event] = ()) -> None:
        self.settings = settings
        self.log: list[Event] = []
        self.revision = 0
        self._state = State(settings, {})
        self._news: list[Announcement] = []
        self._view: View | None = None
        self._rehearsal: Rehearsal | None = None
        self._load(events)
        self._announcer = Announcer(self._state)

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
        event = self._in_order(event)
        self._run_until(event.t)
        with suppress(AlreadyDone):
            self._accept(undoing.specific(self._state, self.log, event))
        return self._take_news()

    def rehearse(self, event: Event) -> Rehearsal | None:
        """If adding the event would play the log again, gives that work for any thread to run first."""
        with suppress(Refused, AlreadyDone):
            event = undoing.specific(self._state, self.log, self._in_order(event))
            if isinstance(event, Undo):
                event = undoing.described(self._state, self.log, event)
            if replay.only_mends(event):
                self._rehearsal = Rehearsal(self.settings, [*self.log, event])
                return self._rehearsal
        return None

    def advance(self, now: float) -> list[Announcement]:
        """Lets time pass."""
        if now >= self._state.clock.due:
            self._run_until(now)
        return self._take_news()

    def view(self) -> View:
        if self._view is None:
            undo, redo = undoing.to_undo(self._state, self.log), undoing.to_redo(self.log)
            self._view = views.view(self._state, undo.what if undo else None, redo.what if redo else None)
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

    def _in_order(self, event: Event) -> Event:
        """The log must be in order, or it would replay differently."""
        latest = max(self.now, self.log[-1].t if self.log else 0.0)
        return replace(event, t=latest) if event.t < latest else event

    def _load(self, events: Iterable[Event]) -> None:
        """Says nothing, and puts off playing the log again until a ruling has to be checked against it."""
        stale, self._state.clock.replaying = False, True
        for event in map(self._in_order, events):
            if stale and not isinstance(event, Observation):
                self._state, stale = replay.replay(self.settings, self.log), False
            while self._state.run_until(event.t):
                pass
            with suppress(Refused, AlreadyDone):
                self._enter(undoing.specific(self._state, self.log, event), carry_out=not stale)
                stale |= replay.rewrites_the_past(self.log[-1])
        if stale:
            self._state = replay.replay(self.settings, self.log)
        self.revision, self._state.clock.replaying = len(self.log), False

    def _enter(self, event: Event, carry_out: bool = True) -> None:
        if carry_out and not replay.only_mends(event):
            replay.apply(self._state, event, len(self.log))
        self.log.append(event)

    def _accept(self, event: Event) -> None:
        if isinstance(event, Undo):
            event = undoing.described(self._state, self.log, event)
        redo = undoing.to_redo(self.log) if isinstance(event, Redo) else None
        were_on_show = self._state.finished_at is not None and self._state.finished_at < event.t
        self._enter(event)
        if replay.rewrites_the_past(event):
            rehearsed, self._rehearsal = self._rehearsal and self._rehearsal.caught_up(self.log), None
            self._state = rehearsed or replay.replay(self.settings, self.log)
        if isinstance(event, Mistook) and event.really is not None:
            reveal_again(self._state.table, event.really)
        if were_on_show and self._state.phase != "finished" and not isinstance(event, Observation):
            self._enter(SawAll(event.t))
        if isinstance(event, Undo):
            self._news.append(Announcement("undo", event.t, f"Undone: {event.what}."))
        elif redo:
            self._news.append(Announcement("undo", event.t, f"Redone: {redo.what}."))
        self._changed()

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
