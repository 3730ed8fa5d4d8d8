"""Plays a log from the start, for the few events that change what came before them."""

from contextlib import suppress
from dataclasses import replace

from referee.appeals import hearing
from referee.appeals.decisions import AlreadyDone
from referee.observations import Dealt, Gone, Mistook, Moved, Observation, Reached, Read, TurnedUp
from referee.play.state import State
from referee.rulings import CorrectTurn, Decide, Event, MovePair, Redo, TurnWas, Undo
from referee.settings import Refused, Settings

REGROUPING = ("accident", "not_turned")  # choices that change which cards made up which try
OF_A_TRY = TurnWas | MovePair | CorrectTurn


def apply(state: State, event: Event, cause: int) -> None:
    state.clock.now = event.t
    if isinstance(event, Observation):
        state.observe(event, cause)
    else:
        hearing.rule(state, event, cause)
    state.review()


def only_mends(event: Event) -> bool:
    """It is not carried out: the log is played again as it now reads."""
    return isinstance(event, Redo) or (isinstance(event, Undo) and event.ruling is not None)


def rewrites_the_past(event: Event) -> bool:
    regroups = isinstance(event, Decide) and event.choice in REGROUPING
    return regroups or only_mends(event) or isinstance(event, Mistook)


def undoings(log: list[Event]) -> dict[int, Undo]:
    """Those that stand, by id."""
    redone = {event.undo for event in log if isinstance(event, Redo)}
    return {i: event for i, event in enumerate(log) if isinstance(event, Undo) and i not in redone}


def replay(settings: Settings, log: list[Event]) -> State:
    """The state as if undone rulings had never been made. Any ruling that depended on them lapses."""
    events = _mended(log)
    state = State(settings, {e.flag: e.choice for e in events.values() if isinstance(e, Decide)})
    state.clock.replaying = True
    for cause, event in events.items():
        while state.run_until(event.t):
            pass
        with suppress(Refused, AlreadyDone):
            apply(state, event, cause)
    for turn, player in (kept for undo in undoings(log).values() for kept in undo.keeps):
        if found := state.find_try(turn):
            found[1].player, found[0].rescore = found[1].player or player, True
    while state.run_until(log[-1].t):
        pass
    state.clock.now, state.clock.replaying = log[-1].t, False
    state.table.news = []
    return state


def _mended(log: list[Event]) -> dict[int, Event]:
    """The events that still stand, by id."""
    standing = undoings(log)
    undone = {undo.ruling for undo in standing.values()}
    events = {
        cause: event
        for cause, event in enumerate(log)
        if not (cause in undone or only_mends(event)) and (cause in standing or not isinstance(event, Undo))
    }
    for cause, event in enumerate(log):
        if isinstance(event, Mistook):
            _rename(events, event, cause)
    return events


def _rename(events: dict[int, Event], mistake: Mistook, cause: int) -> None:
    for earlier in reversed(range(cause)):
        event = events.get(earlier)
        if isinstance(event, TurnedUp | Read | Moved | Reached) and event.card == mistake.card:
            if mistake.really is None:
                del events[earlier]
            else:
                events[earlier] = replace(event, card=mistake.really)
            if isinstance(event, TurnedUp):
                if mistake.really is None:
                    _pass_on_rulings(events, earlier)
                return
        elif isinstance(event, Gone) and event.card == mistake.really:
            del events[earlier]  # it had only been rolled aside
        elif isinstance(event, Dealt):
            return


def _pass_on_rulings(events: dict[int, Event], no_face: int) -> None:
    """A try that seemed to begin with a hand began with the next face, and what was ruled of it holds."""
    later = {cause: event for cause, event in events.items() if cause > no_face}
    face = next((cause for cause, event in later.items() if isinstance(event, TurnedUp)), None)
    for cause, event in later.items():
        if isinstance(event, OF_A_TRY) and event.turn == no_face and face is not None:
            events[cause] = replace(event, turn=face)
