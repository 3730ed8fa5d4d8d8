"""What a faultless tracker would report, given that it too sees nothing while the camera is blind."""

from dataclasses import replace

from referee.observations import Gone, Moved, Observation, PutDown, TurnedUp, ViewBack, ViewLost

# A shorter gap is a few dropped frames, not a lost view.
LOST_AFTER_SECONDS = 1.0


def as_seen(happened: list[Observation], blind_spells: list[tuple[float, float]]) -> list[Observation]:
    seen = sorted(happened, key=lambda observation: observation.t)
    for start, end in blind_spells:
        caught_up = _net_changes([each for each in seen if start <= each.t < end], end)
        if end - start >= LOST_AFTER_SECONDS:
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
