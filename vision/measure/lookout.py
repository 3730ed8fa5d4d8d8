"""Says which cards lie in the playing area now, looking closely only at those that have changed."""

import math
from dataclasses import replace
from itertools import compress, product

import cv2
import numpy as np

from calibration.plane import Plane, Points
from referee.observations import Point
from vision.finder import overlap
from vision.frames.frame import Frame
from vision.likeness import Backs, log_levels
from vision.measure.chart import Chart
from vision.measure.decks import DeckReader
from vision.measure.leads import leads
from vision.measure.look import Look
from vision.measure.overhead import CHANGED, Tabletop, apart, glance_at
from vision.measure.repeats import one_for_each_card
from vision.measure.sighter import Sighter, blends_in
from vision.spotter import BACK, COVER, FACE, Dealt
from vision.tracking.cards import Sighting, middle

STILL = 0.07  # card widths between two looks
_ROUND_EVERY = 0.6  # seconds between second looks at outlines that came to nothing


class Lookout:
    def __init__(self, table: Tabletop, backs: Backs, deck: DeckReader) -> None:
        self.table, self.backs, self._deck = table, backs, deck
        self._chart: Chart | None = None
        self._last: list[Sighting] = []
        self._round_at = -math.inf
        self._sighter = Sighter(backs, deck, blend_in=False)

    def learn(self, frame: Frame, plane: Plane, backs: list[Points]) -> None:
        """Later looks are compared with this frame, in which there are backs at these outlines."""
        overhead = self.table.area.overhead(frame.bgr, plane)
        light = cv2.resize(self.table.light(glance_at(overhead)), self.table.area.size_px)
        self._chart = Chart(Dealt.of(log_levels(overhead) - light, self.table.area.mask(backs, 1, 1)))
        blend_in = any(blends_in(frame.bgr, plane, self.table, back) for back in backs[::2])
        self._sighter = Sighter(self.backs, self._deck, blend_in)

    def look(self, frame: Frame, plane: Plane, remembered: list[Sighting], expected: list[Points]) -> Look:
        """`remembered` sightings may show again, and `expected` outlines back up the spotter."""
        chart = self._chart
        assert chart
        overhead = self.table.area.overhead(frame.bgr, plane)
        glance = glance_at(overhead)
        light = self.table.light(glance)
        glance -= light
        changed = chart.update(frame.t, overhead, glance, light)
        look = Look(frame, plane, [], [], self.table, glance, light, chart)
        kept, glimpses = _unchanged(list(dict.fromkeys([*remembered, *self._last])), look)
        glimpses = [seen for seen in glimpses if seen in remembered and _is_apart(seen.at, kept)]
        for seen in kept:
            seen.since, seen.looks = (seen.since, seen.looks + 1) if seen in self._last else (frame.t, 1)
        thorough = frame.t - self._round_at > _ROUND_EVERY
        self._round_at = frame.t if thorough else self._round_at
        fresh = []
        if thorough or changed:
            backs = [seen for seen in remembered if seen.side == "down"]
            fresh = self._fresh(look, kept + glimpses, expected, backs, thorough)
        self._last = one_for_each_card(kept, fresh, plane.card_height)
        faces = [seen.corners for seen in self._last if seen.side == "up"]
        glimpses = [
            seen
            for seen in glimpses
            if seen.side == "down" or all(overlap(seen.corners, face) < 0.5 for face in faces)
        ]
        return replace(look, sightings=self._last, glimpses=glimpses)

    def forget(self) -> None:
        """Look at everything afresh: the camera has moved."""
        assert self._chart
        self._chart.forget()
        self._last = []

    def _fresh(
        self, look: Look, known: list[Sighting], expected: list[Points], backs: list[Sighting], thorough: bool
    ) -> list[Sighting]:
        found: list[Sighting] = []
        tried: list[Point] = []
        for rough in leads(look, known, expected):
            at = middle(rough)
            if all(math.dist(at, other) > 0.05 for other in tried) and _is_apart(at, known + found):
                tried.append(at)
                seen = (
                    self._sighter.sight(look, rough, backs)
                    if thorough or look.quiet_for(rough) == 0
                    else None
                )
                if seen and _is_apart(seen.at, known + found):
                    found.append(seen)
        for seen, earlier in product(found, self._last):
            if earlier.side == seen.side and math.dist(earlier.at, seen.at) < STILL:
                seen.since, seen.looks = earlier.since, earlier.looks + 1
        return found


def _is_apart(at: Point, others: list[Sighting]) -> bool:
    return all(math.dist(seen.at, at) > 0.22 for seen in others)


def _unchanged(known: list[Sighting], look: Look) -> tuple[list[Sighting], list[Sighting]]:
    """Those that show as they did, and those that do but for an arm and its shadow."""
    if not known:
        return [], []
    rows, columns = np.array([seen.cells for seen in known]).transpose(1, 0, 2)
    marks = look.chart.uppermost[*np.array([seen.marks for seen in known]).transpose(1, 0, 2)]
    shows = (marks == BACK) | (marks == FACE)
    shown, covered = shows.mean(axis=1), (marks == COVER).mean(axis=1)
    # A small drawing on a wooden tile changes few cells.
    more_face = (marks == FACE).mean(axis=1) - np.array([seen.spotted_face for seen in known])
    is_up = np.array([seen.side == "up" for seen in known])
    turned = np.where(is_up, more_face + covered < -0.55, more_face > 0.35)
    change = look.glance[rows, columns] - np.array([seen.patch for seen in known])
    shade = change.mean(axis=(1, 2), keepdims=True).clip(-0.3, 0.3)
    same = ((apart(change, shade) > CHANGED).sum(axis=1) <= 2) & (shown > 0.3) & ~turned
    alike = shows & (apart(change, change.mean(axis=2, keepdims=True).clip(-0.45, 0.05)) < CHANGED)
    same |= ~is_up & ~turned & (alike.mean(axis=1) > 0.93)  # under the edge of a shadow
    veiled = ~same & ~turned & (shown > 0.3) & (covered > 0.06) & (shown + covered > 0.88)
    veiled &= alike.mean(axis=1) > 0.85 * shown - 0.25 * np.minimum(covered, 0.3)
    kept = list(compress(known, same))
    centres = np.array([seen.at for seen in kept]).reshape(-1, 2)
    repeats = np.tril(np.abs(centres[:, None] - centres).max(axis=2) < 0.2, -1).any(axis=1)
    return list(compress(kept, ~repeats)), list(compress(known, veiled))
