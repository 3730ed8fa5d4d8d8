"""Lays a game's first error at the door of one stage, so that work goes where the errors are."""

import math
import re

from benchmarks.recordings import Recording
from pelman.simulator.truth import TrueReveal, Truth
from pelman.simulator.verdict import Verdict
from vision.evidence import Side

WHILE_IT_SHOWS = (-0.3, 1.0)  # seconds from when a face first lies clear
NEAR = 1.2  # card widths from its place, as it may be rolled


def first_slip(truth: Truth, verdict: Verdict, recording: Recording) -> str | None:
    """One of deal, detection, side, which card, reading and referee."""
    if not verdict.errors:
        return None
    deals = [moment.dealt[0] for moment in recording.moments if moment.dealt]
    if not deals or len(deals[-1].places) != truth.cards:
        return "deal"
    error = verdict.errors[0]
    if missed := re.match(r"turn (\d+) .* was missed", error):
        sides = [_sides_sighted(face, recording) for face in truth.turns[int(missed[1]) - 1].cards]
        unseen = [each for each in sides if "up" not in each]
        return "which card" if not unseen else "side" if unseen[0] else "detection"
    if re.search("read as|was called|swapped", error):
        return "reading"
    return "referee" if re.search("went to|should be", error) else "which card"


def _sides_sighted(face: TrueReveal, recording: Recording) -> set[Side]:
    plane = [moment.dealt[1].plane for moment in recording.moments if moment.dealt][-1]
    assert plane
    place = plane.to_table(face.at)
    return {
        seen.side
        for moment in recording.moments
        if moment.evidence and WHILE_IT_SHOWS[0] < moment.t - face.t < WHILE_IT_SHOWS[1]
        for seen in moment.evidence.sightings
        if math.dist(seen.at, place) < (NEAR if seen.side == "up" else NEAR / 3)
    }
