"""What a faultless tracker would report, given that it too sees nothing while the camera is blind."""

import math
from dataclasses import replace

from pelman.simulator.handling import Hiding
from pelman.simulator.script import Outage
from referee.observations import (
    HIDDEN_AFTER_S,
    Dealt,
    Gone,
    Hidden,
    Moved,
    Observation,
    PutDown,
    TurnedUp,
    ViewBack,
    ViewLost,
)


def as_seen(
    happened: list[Observation], hidings: list[Hiding], blind_spells: list[tuple[float, Outage]]
) -> list[Observation]:
    dealt = [each.t for each in happened if isinstance(each, Dealt)]
    in_sight = [Hidden(t, (), t) for t in dealt[-1:]]
    seen = sorted([*happened, *in_sight, *_hidden(hidings)], key=lambda observation: observation.t)
    for start, outage in blind_spells:
        end = start + outage.seconds
        caught_up = _net_changes([each for each in seen if start <= each.t < end], end)
        if outage.loses_the_view:
            caught_up = [ViewLost(start), ViewBack(end), *caught_up]
        seen = (
            [each for each in seen if each.t < start] + caught_up + [each for each in seen if each.t >= end]
        )
    return seen


def _hidden(hidings: list[Hiding]) -> list[Hidden]:
    long = [each for each in hidings if each.end > each.start + HIDDEN_AFTER_S]
    changes = [(each.start + HIDDEN_AFTER_S, each.start) for each in long]
    changes += [(each.end, each.end) for each in long if each.end < math.inf]
    reports = []
    for t, since in changes:
        cards = {card for each in long if each.start + HIDDEN_AFTER_S <= t < each.end for card in each.cards}
        reports.append(Hidden(t, tuple(sorted(cards)), since))
    return reports


def _net_changes(missed: list[Observation], t: float) -> list[Observation]:
    changes: dict[int, Observation] = {}
    for each in missed:
        if isinstance(each, PutDown) and isinstance(changes.get(each.card), TurnedUp):
            changes[each.card] = Moved(t, each.card, each.at)
        elif isinstance(each, TurnedUp | PutDown | Moved | Gone):
            changes[each.card] = replace(each, t=t)
    hidden = [replace(each, t=t) for each in missed if isinstance(each, Hidden)]
    return [*changes.values(), *hidden[-1:]]
