"""What Undo and Redo mean at this point of a game."""

from dataclasses import replace
from typing import NamedTuple

from referee.appeals.decisions import AlreadyDone
from referee.log.replay import undoings
from referee.observations import Observation, TurnedUp
from referee.play.state import State
from referee.rulings import Decide, Event, Join, Leave, Pause, Redo, Resume, SawAll, Undo
from referee.settings import Refused


class Offer(NamedTuple):
    event: Undo | Redo
    what: str  # such as "Ben's turn 12"


def to_undo(state: State, log: list[Event]) -> Offer | None:
    """The latest ruling or try. Undoing again goes further back."""
    ruling = next(
        (r for r in reversed(state.rulings) if r.can_undo and not isinstance(log[r.id], Undo)), None
    )
    attempt = next(state.table.tries_backwards(), None)
    if attempt and (ruling is None or ruling.id < max([attempt.id, *(s.id for s in attempt.showings)])):
        undo = Undo(0.0, turn=attempt.id)
    elif ruling:
        undo = Undo(0.0, ruling=ruling.id)
    else:
        return None
    return Offer(undo, _described(state, undo))


def to_redo(log: list[Event]) -> Offer | None:
    """The latest Undo that stands, unless play has gone on since."""
    redone = set()
    for cause in reversed(range(len(log))):
        event = log[cause]
        if isinstance(event, Redo):
            redone.add(event.undo)
        elif isinstance(event, Undo):
            if cause not in redone:
                return Offer(Redo(0.0, cause), event.what or "The last step")
        elif isinstance(event, TurnedUp) or not isinstance(event, Observation | SawAll | Pause | Resume):
            break
    return None


def specific(state: State, log: list[Event], event: Event) -> Event:
    """An Undo or Redo that names what it is for, as it goes into the log. Other events pass unchanged."""
    if isinstance(event, Redo):
        offer = to_redo(log)
        if offer is None:
            raise Refused("There is nothing to redo.")
        return replace(offer.event, t=event.t)
    if not isinstance(event, Undo):
        return event
    if event.ruling is None and event.turn is None:
        offer = to_undo(state, log)
        if offer is None:
            raise Refused("There is nothing to undo.")
        event = replace(offer.event, t=event.t)
        assert isinstance(event, Undo)
    elif event.ruling is not None:
        if any(undo.ruling == event.ruling for undo in undoings(log).values()):
            raise AlreadyDone
        if not any(ruling.id == event.ruling for ruling in state.rulings):
            raise Refused("There is no such ruling to undo.")
    return event


def described(state: State, log: list[Event], undo: Undo) -> Undo:
    """With what it takes back, and the pairs that it must leave where they are."""
    ruling = next((each for each in state.rulings if each.id == undo.ruling), None)
    is_fresh_pause = undo.ruling == len(log) - 1 and isinstance(log[-1], Pause | Resume)
    if ruling and not (ruling.can_undo or is_fresh_pause):
        raise Refused("That cannot be undone.")
    # The table acted on these. The other rulings only say who played, and so go with what they said.
    was_obeyed = ruling is not None and isinstance(log[ruling.id], Decide | Join | Leave)
    played = state.standings.played
    since = [turn for turn in played if ruling and was_obeyed and turn > ruling.id]
    keeps = tuple((turn, played[turn].player) for turn in since if played[turn].attempt.matched)
    return replace(undo, keeps=keeps, what=_described(state, undo))


def _described(state: State, undo: Undo) -> str:
    if undo.ruling is not None:
        return next(each for each in state.rulings if each.id == undo.ruling).sentence.removesuffix(".")
    played = state.standings.played.get(undo.turn or 0)
    return f"{played.player}'s turn {played.number}" if played else ""
