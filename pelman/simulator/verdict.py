"""Compares what `pelman watch` said of a film with what really happened."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from pelman.simulator.truth import TrueFlag, TrueReveal, TrueTurn, Truth

Line = dict[str, Any]  # one line of `pelman watch --json`, or a turn, card or flag within one

SAME_PLACE_CARD_WIDTHS = 0.5
# A face can be read as it turns, well before it lies clear, and a fault can show while it is happening.
EARLIEST_REVEAL_SECONDS = 1.5
EARLIEST_FLAG_SECONDS = 1.0
LATEST_SECONDS = 3.0
# How many invented turns may lie between two true ones before the second counts as missed.
LOOK_AHEAD = 3


@dataclass(frozen=True)
class Verdict:
    turn_errors: list[str]  # the final score's too
    missed_faults: list[str]
    false_flags: list[str]
    questions: int
    flag_delays: list[float]  # one for each fault caught
    reveal_delays: list[float]  # one for each face that lay clear; infinite if it was never announced

    @property
    def errors(self) -> list[str]:
        return self.turn_errors + self.missed_faults + self.false_flags


def judge(truth: Truth, lines: Iterable[Line]) -> Verdict:
    *events, result = lines
    flags = [event for event in events if event["event"] == "flag"]
    reveals = [event for event in events if event["event"] == "reveal"]
    judging = _Judging(truth.card_width_px * SAME_PLACE_CARD_WIDTHS)

    unexplained = [flag for flag in flags if flag["kind"] != "question"]
    questions = len(flags) - len(unexplained)
    missed, delays = [], []
    for fault in truth.flags:
        flag = next((flag for flag in unexplained if judging.reports(flag, fault)), None)
        kept = next((flag for flag in result["flags"] if judging.reports(flag, fault)), None)
        name = f"{fault.kind} at {fault.t:.1f} s"
        if flag:
            unexplained.remove(flag)
        if flag is None or kept is None:
            missed.append(f"{name} {'is not in the result' if flag else 'was not flagged'}")
        elif fault.put_right not in (None, kept.get("put_right")):
            missed.append(f"{name} should have put_right {fault.put_right}")
        else:
            delays.append(max(0.0, flag["t"] - fault.by))

    false_flags = [f"false {flag['kind']} at {flag['t']:.1f} s, {flag['at']}" for flag in unexplained]
    known: Counter[str] = Counter(flag["kind"] for flag in flags)
    known |= Counter(fault.kind for fault in truth.flags)
    only_kept = Counter(flag["kind"] for flag in result["flags"] if flag["kind"] != "question") - known
    false_flags += [f"false {kind} in the result" for kind in only_kept.elements()]

    wrong_totals = [
        f"{key} {result[key]}, should be {getattr(truth, key)}"
        for key in ("scores", "winners", "finished")
        if result[key] != getattr(truth, key)
    ]
    faces = [card for turn in truth.turns for card in turn.cards if card.clear_frames]
    return Verdict(
        turn_errors=judging.turn_errors(truth.turns, result["turns"]) + wrong_totals,
        missed_faults=missed,
        false_flags=false_flags,
        questions=questions,
        flag_delays=delays,
        reveal_delays=[judging.delay(face, reveals) for face in faces],
    )


@dataclass(frozen=True)
class _Judging:
    tolerance_px: float

    def near(self, true: Sequence[float], line: Line) -> bool:
        return line["at"] is not None and math.dist(true, line["at"]) < self.tolerance_px

    def reports(self, flag: Line, fault: TrueFlag) -> bool:
        in_time = fault.t - EARLIEST_FLAG_SECONDS <= flag["t"] <= fault.by + LATEST_SECONDS
        # A disruption is about the whole table.
        placed = fault.kind == "disrupted" or any(self.near(place, flag) for place in fault.at)
        return bool(flag["kind"] == fault.kind and in_time and placed)

    def delay(self, face: TrueReveal, reveals: list[Line]) -> float:
        delays = (reveal["t"] - face.t for reveal in reveals if self.near(face.at, reveal))
        return min(
            (max(0.0, d) for d in delays if -EARLIEST_REVEAL_SECONDS < d < LATEST_SECONDS), default=math.inf
        )

    def turn_errors(self, true_turns: Sequence[TrueTurn], reported: list[Line]) -> list[str]:
        errors = []
        for number, true in enumerate(true_turns, start=1):
            name = f"turn {number} ({' '.join(card.card for card in true.cards)} at {true.cards[0].t:.1f} s)"
            ahead = reported[: LOOK_AHEAD + 1]
            found = next((i for i, turn in enumerate(ahead) if self._same_places(true, turn)), None)
            if found is None:
                errors.append(f"{name} was missed")
                continue
            errors += [f"{_invented(turn)} before turn {number}" for turn in reported[:found]]
            errors += [f"{name} {slip}" for slip in self._slips(true, reported[found])]
            reported = reported[found + 1 :]
        return errors + [f"{_invented(turn)} at the end" for turn in reported]

    def _same_places(self, true: TrueTurn, turn: Line) -> bool:
        return len(true.cards) == len(turn["cards"]) and all(
            any(self.near(card.at, seen) for seen in turn["cards"]) for card in true.cards
        )

    def _slips(self, true: TrueTurn, turn: Line) -> list[str]:
        slips = []
        if turn["player"] != true.player:
            slips.append(f"went to {turn['player']}, not {true.player}")
        if turn["matched"] != true.matched:
            slips.append("was called a match" if turn["matched"] else "was called a miss")
        for card in true.cards:
            rank = min(turn["cards"], key=lambda seen: math.dist(card.at, seen["at"])).get("rank")
            # A face that never lay clear may go unread, but not misread.
            allowed = [card.card, card.card[:-1], *([] if card.clear_frames else [None])]
            if not card.card.startswith("p") and rank not in allowed:
                slips.append(f"had {card.card} read as {rank}")
        return slips


def _invented(turn: Line) -> str:
    cards = ", ".join(f"{card.get('rank') or '?'} at {card['at']}" for card in turn["cards"])
    return f"a turn was invented ({cards})"
