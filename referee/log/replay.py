"""Plays a log from the start, for the few events that change what came before them."""

from contextlib import suppress
from dataclasses import replace

from referee.appeals import hearing
from referee.appeals.decisions import AlreadyDone
from referee.observations import Dealt, Gone, Mistook, Moved, Observation, Read, TurnedUp
from referee.play.state import State
from referee.rulings import Decide, Event, Undo
from referee.settings import Refused, Settings

REGROUPING = ("accident", "not_turned")  # choices that change which cards made up which try


def apply(state: State, event: Event, cause: int) -> None:
    state.clock.now = event.t
    if isinstance(event, Observation):
        state.observe(event, cause)
    else:
        hearing.rule(state, event, cause)
    state.review()


def rewrites_the_past(event: Event) -> bool:
    return isinstance(event, Mistook) or (isinstance(event, Decide) and event.choice in REGROUPING)


def undone(log: list[Event]) -> set[int]:
    return {event.ruling for event in log if isinstance(event, Undo) and event.ruling is not None}


def replay(settings: Settings, log: list[Event]) -> State:
    """The state as if undone rulings had never been made. Any ruling that depended on them lapses."""
    events = _mended(log)
    state = State(settings, {e.flag: e.choice for e in events.values() if isinstance(e, Decide)})
    for cause, event in events.items():
        while state.run_until(event.t):
            pass
        with suppress(Refused, AlreadyDone):
            apply(state, event, cause)
    while state.run_until(log[-1].t):
        pass
    state.clock.now = log[-1].t
    state.table.news = []
    return state


def _mended(log: list[Event]) -> dict[int, Event]:
    """The events that still stand, by id."""
    events = dict(enumerate(log))
    for cause, event in enumerate(log):
        if isinstance(event, Undo) and event.ruling is not None:
            del events[cause], events[event.ruling]
        elif isinstance(event, Mistook):
            _rename(events, event, cause)
    return events


def _rename(events: dict[int, Event], mistake: Mistook, cause: int) -> None:
    for earlier in reversed(range(cause)):
        event = events.get(earlier)
        if isinstance(event, TurnedUp | Read | Moved) and event.card == mistake.card:
            if mistake.really is None:
                del events[earlier]
            else:
                events[earlier] = replace(event, card=mistake.really)
            if isinstance(event, TurnedUp):
                return
        elif isinstance(event, Gone) and event.card == mistake.really:
            del events[earlier]  # it had only been rolled aside
        elif isinstance(event, Dealt):
            return
