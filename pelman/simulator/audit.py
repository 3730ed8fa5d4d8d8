"""Asks about every place of a simulated game at every moment, and holds each verdict against the truth."""

import math
from collections import Counter, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple

from calibration.plane import Plane
from pelman.hints import hints_for
from pelman.refereeing import Refereeing, real_tracker
from pelman.simulator.deals import face_of
from pelman.simulator.director import Director
from pelman.simulator.film import Film
from pelman.simulator.motion import Pose
from pelman.simulator.stage import Card, point
from pelman.simulator.tries import Planted
from referee.game import Game
from referee.observations import Dealt, Point
from referee.reports import Claim, FlagView
from referee.rulings import Event

STEP_S = 0.1
SAME_SPOT_WIDTHS = 0.55
# "It has lain still since 0:42" cannot know of a hand that is moving it at this very moment.
REPORTED_WITHIN_S = 2.0
FLAGGED_WITHIN_S = 3.0

ToTruth = Callable[[Point, float], Point]


class _Rest(NamedTuple):
    card: Card
    at: Point
    start: float
    end: float


@dataclass
class Audit:
    verdicts: int = 0
    claims: Counter[str] = field(default_factory=Counter)  # different ones, by kind
    swaps: Counter[str] = field(default_factory=Counter)  # those that a face gave away, by when flagged
    contradictions: list[str] = field(default_factory=list)


def from_pixels(film: Film) -> tuple[list[Event], ToTruth]:
    """What the real tracker reports, and how its table's coordinates lie in the simulator's."""
    refereeing = Refereeing(Game(film.settings), hints_for(film.settings, None), real_tracker)
    deals: list[tuple[float, Plane]] = []
    for frame in film.frames():
        observations = refereeing.look(frame)
        if any(isinstance(each, Dealt) for each in observations) and (
            plane := refereeing.tracker.scene().plane
        ):
            deals.append((frame.t, plane))
        refereeing.judge(observations, frame.t)

    def to_truth(at: Point, t: float) -> Point:
        dealt_at, plane = next((deal for deal in reversed(deals) if deal[0] <= t), deals[0])
        return Point(*film.plane_at(dealt_at).to_table(plane.to_pixels(at)))

    return refereeing.game.log, to_truth


def audit(film: Film, log: Iterable[Event], to_truth: ToTruth = lambda at, _: at) -> Audit:
    game, due, table = Game(film.settings), deque(log), _TrueTable(film, to_truth)
    found, raised = Audit(), []
    standing: dict[Claim, str] = {}
    held: dict[Claim, tuple[float, str]] = {}  # until when each claim was made, and in which words
    for step in range(math.ceil(film.seconds / STEP_S) + 1):
        t, before = step * STEP_S, (game.revision, len(game.log))
        news = []
        while due and due[0].t <= t:
            news += game.add(due.popleft())
        raised += [said.flag for said in news + game.advance(t) if said.kind == "flag" and said.flag]
        if before != (game.revision, len(game.log)):
            held |= {claim: (t, verdict) for claim, verdict in standing.items()}
            histories = [game.place_history(card.card) for card in game.view().cards]
            standing = {claim: each.verdict for each in histories for claim in each.claims}
            found.verdicts += len(histories)
    held |= {claim: (film.seconds, verdict) for claim, verdict in standing.items()}

    for claim, (t, verdict) in held.items():
        found.claims[claim.kind] += 1
        if not table.bears_out(claim, t):
            span = f"{claim.since:.1f} to {min(t, claim.until):.1f} s"
            found.contradictions.append(f"{claim.kind} from {span}: {verdict}")
    swaps = [flag for flag in raised if flag.kind == "swapped"]
    found.contradictions += [
        f"flag at {flag.t:.1f} s: {flag.sentence}" for flag in swaps if not table.shows_a_swap(flag)
    ]
    found.swaps.update(table.how_flagged(swaps))
    return found


class _TrueTable:
    def __init__(self, film: Film, to_truth: ToTruth) -> None:
        self._director = Director(film.game)
        self._to_truth = to_truth
        cards = self._director.stage.cards.values()
        self._rests = [rest for card in cards for rest in _rests(card, film.seconds)]

    def bears_out(self, claim: Claim, made_until: float) -> bool:
        if claim.kind == "stayed" and made_until - claim.since < REPORTED_WITHIN_S:
            return True
        first = self._rest(claim.other or claim.at, claim.since)
        last = self._rest(claim.at, min(claim.until, made_until))
        if first is None or last is None:
            return False
        match claim.kind:
            case "lies":
                return last.end >= claim.until - REPORTED_WITHIN_S
            case "won":
                claimed = any(each.kind == "false_claim" for each in self._planted_at(first.at))
                return first.card.won_at < math.inf or claimed
            case "stayed":
                return first.end >= made_until - REPORTED_WITHIN_S
            case "came_from":
                return first.card is last.card
            case "same_face" | "other_face":
                return (face_of(first.card.name) == face_of(last.card.name)) == (claim.kind == "same_face")

    def shows_a_swap(self, flag: FlagView) -> bool:
        """Each of its places came by another card, and at one of the moments that it names."""
        spans = [(each.t, each.until or flag.t) for each in flag.moments] or [(flag.since, flag.t)]
        return all(
            any(self._changed_hands(place.at, start - 1, end + 1) for start, end in spans)
            for place in flag.places
        )

    def how_flagged(self, flags: list[FlagView]) -> Iterable[str]:
        for swap in (each for each in self._director.planted if each.kind == "swapped"):
            times = [
                flag.t
                for flag in flags
                for place in flag.places
                if flag.t > swap.t - 1 and swap in self._planted_at(self._to_truth(place.at, flag.t))
            ]
            yield "never" if not times else "at once" if min(times) <= swap.by + FLAGGED_WITHIN_S else "later"

    def _planted_at(self, at: Point) -> list[Planted]:
        planted = self._director.planted
        return [
            each for each in planted if any(math.dist(at, point(p)) < SAME_SPOT_WIDTHS for p in each.places)
        ]

    def _changed_hands(self, at: Point, start: float, end: float) -> bool:
        before, after = self._rest(at, start), self._rest(at, end)
        return before is not None and after is not None and before.card is not after.card

    def _rest(self, at: Point, t: float) -> _Rest | None:
        """Of the card that lay face down there at that time, or failing that was the last to."""
        at = self._to_truth(at, t)
        there = [rest for rest in self._rests if math.dist(rest.at, at) < SAME_SPOT_WIDTHS]
        begun = [rest for rest in there if rest.start <= t + 2 * STEP_S]
        return (
            max(begun, key=lambda rest: rest.start)
            if begun
            else min(there, key=lambda r: r.start, default=None)
        )


def _rests(card: Card, seconds: float) -> Iterable[_Rest]:
    times = (step * STEP_S for step in range(math.ceil(min(seconds, card.won_at) / STEP_S) + 1))
    for pose, run in groupby(times, key=lambda t: _lying(card, t)):
        if pose:
            spell = list(run)
            yield _Rest(card, point(pose), spell[0], spell[-1])


def _lying(card: Card, t: float) -> Pose | None:
    pose = card.track.at(t) if card.track.resting_since(t) is not None else None
    return pose if pose and pose.z < 0.01 and math.cos(pose.flip) > 0.99 else None
