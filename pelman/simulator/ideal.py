"""What a faultless tracker would report, given that it too sees nothing while the camera is blind."""

from dataclasses import replace

from pelman.simulator.script import Outage
from referee.observations import Gone, Moved, Observation, PutDown, TurnedUp, ViewBack, ViewLost


def as_seen(happened: list[Observation], blind_spells: list[tuple[float, Outage]]) -> list[Observation]:
    seen = sorted(happened, key=lambda observation: observation.t)
    for start, outage in blind_spells:
        end = start + outage.seconds
        caught_up = _net_changes([each for each in seen if start <= each.t < end], end)
        if outage.loses_the_view:
            caught_up = [ViewLost(start), ViewBack(end), *caught_up]
        seen = (
            [each for each in seen if each.t < start] + caught_up + [each for each in seen if each.t >= end]
        )
    return seen


def _net_changes(missed: list[Observation], t: float) -> list[Observation]:
    changes: dict[int, Observation] = {}
    for each in missed:
        if isinstance(each, PutDown) and isinstance(changes.get(each.card), TurnedUp):
            changes[each.card] = Moved(t, each.card, each.at)
        elif isinstance(each, TurnedUp | PutDown | Moved | Gone):
            changes[each.card] = replace(each, t=t)
    return list(changes.values())
