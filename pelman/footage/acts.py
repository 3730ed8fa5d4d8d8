"""Finds the stretches of footage in which something was done: to one card, or to any."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from pelman.footage.reel import Kept
from referee.observations import Dealt, Gone, Moved, PutDown, TurnedUp
from referee.rulings import Event

Span = tuple[float, float]
Deed = TurnedUp | PutDown | Moved | Gone

# In seconds.
REPORTED_WITHIN = 1.5  # of the hand's leaving a card
BUSY_AROUND = 0.6  # an arm that is over other cards this near to a deed is on its way to or from it
LINGERS = 0.6
BREATH = 0.35  # a card that shows for less between two spells was never let alone
PAUSE = 1.5  # between two bouts of movement
LONGEST_BOUT = 15.0

HIDDEN, TURNED = "Out of my sight", "Turned"


@dataclass(frozen=True)
class Act:
    since: float
    until: float
    label: str = ""

    def meets(self, other: "Act") -> bool:
        return self.since <= other.until and other.since <= self.until


def deeds(log: Sequence[Event]) -> list[Deed]:
    return [event for event in log if isinstance(event, Deed)]


def dealt_at(log: Sequence[Event]) -> float:
    return next((event.t for event in reversed(log) if isinstance(event, Dealt)), 0.0)


def acts_on(log: Sequence[Event], frames: Sequence[Kept], card: int) -> list[Act]:
    """Each time that the card was handled since the deal. Arms that only passed over it are left out."""
    since = dealt_at(log)
    done = [deed for deed in deeds(log) if deed.t >= since]
    own, times = [deed for deed in done if deed.card == card], sorted(deed.t for deed in done)
    spells = list(_unrest([kept for kept in frames if kept.t >= since], card))
    acts = []
    for (first, last), (following, _) in pairwise([*spells, (float("inf"), 0.0)]):
        reported_by = min(last + REPORTED_WITHIN, following - BREATH)
        if kinds := {type(deed) for deed in own if first - BREATH <= deed.t <= reported_by}:
            acts.append(Act(first, last, _label(kinds)))
        elif _lingered(first, last, times):
            acts.append(Act(first, last, HIDDEN))
    return acts


def bouts(frames: Sequence[Kept]) -> list[Act]:
    """The whole reel, cut where the table was still. They are counted from the end, which is wanted most."""
    found: list[Act] = []
    for kept in reversed(frames):
        if kept.still:
            continue
        if found and found[-1].since - kept.t < PAUSE and found[-1].until - kept.t < LONGEST_BOUT:
            found[-1] = Act(kept.t, found[-1].until)
        else:
            found.append(Act(kept.t, kept.t))
    return [act for act in reversed(found) if act.until - act.since >= LINGERS]  # less is a change of light


def merged(acts: Iterable[Act]) -> list[Act]:
    """Those that overlap are one."""
    found: list[Act] = []
    for act in sorted(acts, key=lambda act: act.since):
        if found and act.meets(last := found[-1]):
            found[-1] = Act(
                last.since, max(last.until, act.until), act.label if last.label == HIDDEN else last.label
            )
        else:
            found.append(act)
    return found


def between(frames: Sequence[Kept], since: float, until: float) -> Sequence[Kept]:
    """With the frame that stood at `since`."""
    first, last = (bisect_right(frames, t, key=lambda kept: kept.t) for t in (since, until))
    return frames[max(0, first - 1) : last]


def _unrest(frames: Sequence[Kept], card: int) -> Iterator[Span]:
    """The spells in which the card was not at rest. One that leaves the table ends its spell by leaving."""
    spell: Span | None = None
    open_ = False
    for kept in frames:
        ours = kept.cards["number"] == card
        if not kept.cards["clear"].any() and (kept.cards["lies"] == "down").sum() > 4:
            continue  # a knock or a covered lens, and no hand
        astir = not kept.resting[ours].all() and (kept.cards["lies"][ours] != "gone").all()
        if astir and spell and not open_ and kept.t - spell[1] > BREATH:
            yield spell
            spell = None
        if astir or open_:
            spell = (spell[0] if spell else kept.t, kept.t)
        open_ = astir
    if spell:
        yield spell


def _lingered(first: float, last: float, deeds_at: list[float]) -> bool:
    near = deeds_at[bisect_left(deeds_at, first - BUSY_AROUND) : bisect_right(deeds_at, last + BUSY_AROUND)]
    marks = [first - BUSY_AROUND, *near, last + BUSY_AROUND]
    return any(later - earlier >= LINGERS + 2 * BUSY_AROUND for earlier, later in pairwise(marks))


def _label(kinds: set[type]) -> str:
    if TurnedUp in kinds:
        return TURNED
    return "Taken" if kinds == {Gone} else "Moved"
