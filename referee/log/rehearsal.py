"""Undoing a ruling plays the whole log again. In a long game another thread can do most of that first."""

from dataclasses import replace

from referee.log import replay
from referee.observations import Observation
from referee.play.state import State
from referee.rulings import Event
from referee.settings import Settings


class Rehearsal:
    """Of a log that ends with an Undo or a Redo. It has its own state, so any thread may run it."""

    def __init__(self, settings: Settings, log: list[Event]) -> None:
        self._settings = settings
        self._log = log
        self._state: State | None = None

    def run(self) -> None:
        state = replay.replay(self._settings, self._log)
        _ = state.standings  # they are worked out on first asking, which is slow too
        self._state = state

    def caught_up(self, log: list[Event]) -> State | None:
        """The state of a log that ends the same way, provided that only plain observations came between."""
        state, first = self._state, len(self._log) - 1
        since = log[first:-1]
        is_plain = all(isinstance(each, Observation) and not replay.rewrites_the_past(each) for each in since)
        if state is None or not is_plain or replace(self._log[-1], t=log[-1].t) != log[-1]:
            return None
        for cause, event in enumerate([*since, log[-1]], first):
            while state.run_until(event.t):
                pass
            if isinstance(event, Observation):
                replay.apply(state, event, cause)
        state.clock.now, state.table.news = log[-1].t, []
        return state
