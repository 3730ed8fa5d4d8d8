"""Says which cards lie in the playing area now, looking closely only at those that have changed."""

import math
from dataclasses import replace
from itertools import compress, product

import cv2
import numpy as np

from calibration.plane import Plane, Points
from referee.observations import Point
from vision.evidence import (
    BACK,
    CLEAR,
    COVER,
    FACE,
    SIGHTED_BACK,
    SIGHTED_FACE,
    Evidence,
    Uppermost,
    middle,
)
from vision.frames.frame import Frame, Image
from vision.likeness import Backs, log_levels
from vision.measure.arms import ArmFinder
from vision.measure.chart import Chart
from vision.measure.cutouts import Cutout
from vision.measure.decks import DeckReader
from vision.measure.leads import leads
from vision.measure.look import Look
from vision.measure.overhead import CHANGED, Tabletop, apart, glance_at
from vision.measure.readings import read_faces
from vision.measure.repeats import one_for_each_card
from vision.measure.sighter import Sighter
from vision.measure.stirs import Stirs
from vision.nets.spotter import Dealt
from vision.photos.finder import overlap

# In card widths.
STILL = 0.07  # between two looks
SAME_SPOT = 0.3

_PLAIN = 3.0  # log odds
_ROUND_EVERY = 1.5  # seconds between second looks at outlines that came to nothing


class Lookout:
    def __init__(self, table: Tabletop, backs: Backs, deck: DeckReader, places: list[Points]) -> None:
        self.table, self.sighter = table, Sighter(backs, deck)
        self.remembered: list[Cutout] = []  # they may show again, when an arm has passed
        self._places = places  # where backs have lain, which backs up the spotter
        self._chart: Chart | None = None
        self._arm_finder, self._stirs = ArmFinder(table.area), Stirs()
        self._last: list[Cutout] = []
        self._round_at = -math.inf

    def learn(self, frame: Frame, plane: Plane, backs: list[Points]) -> None:
        """Later looks are compared with this frame, in which there are backs at these outlines."""
        overhead = self.table.area.overhead(frame.bgr, plane)
        light = cv2.resize(self.table.light(glance_at(overhead)), self.table.area.size_px)
        self._chart = Chart(Dealt.of(log_levels(overhead) - light, self.table.area.mask(backs, 1, 1)))
        self.sighter = Sighter.of(self.sighter.backs, self.sighter.deck, frame.bgr, plane, self.table, backs)

    def glance(self, frame: Frame, plane: Plane, overhead: Image) -> Look:
        """With the spotter's maps, but no cards yet."""
        assert self._chart
        glance = glance_at(overhead)
        light = self.table.light(glance)
        glance -= light
        self._chart.update(overhead, glance, light)
        return Look(frame, plane, [], [], self.table, overhead, glance, light, self._chart)

    def look(self, frame: Frame, plane: Plane, overhead: Image) -> Look:
        look = self.glance(frame, plane, overhead)
        lain = filter(_has_lain, self.remembered)
        kept, glimpses = _unchanged(list(dict.fromkeys([*self._last, *lain])), look)
        glimpses = [
            each for each in glimpses if each in self.remembered and _is_apart(each.sighting.at, kept)
        ]
        for each in kept:
            each.looks = each.looks + 1 if each in self._last else 1
        thorough = frame.t - self._round_at > _ROUND_EVERY
        self._round_at = frame.t if thorough else self._round_at
        fresh = self._fresh(look, kept + glimpses, thorough) if thorough or look.chart.changed.any() else []
        self._last = one_for_each_card(kept, fresh, plane.card_height)
        faces = [each for each in self._last if each.sighting.side == "up"]
        glimpses = [each for each in glimpses if each.sighting.side == "down" or not _is_under(each, faces)]
        return replace(look, cutouts=self._last, glimpses=glimpses)

    def note(self, look: Look) -> Evidence:
        """Takes the look as a true view of the table."""
        readings = read_faces(look, self.remembered, self.sighter.deck)
        shown = look.cutouts + look.glimpses
        for each in shown:
            each.seen_at = look.frame.t
        uppermost = self._uppermost(look, shown)
        self._remember(look, uppermost)
        arms = self._arm_finder.arms(look, [each.sighting.corners for each in self.remembered])
        sightings = tuple(each.sighting for each in shown)
        stirred = self._stirs.note(look.glance, uppermost.marks, look.frame.t)
        return Evidence(look.frame.t, uppermost, sightings, readings, arms, stirred)

    def forget(self) -> None:
        """Look at everything afresh: the camera has moved."""
        assert self._chart
        self._chart.forget()
        self._last = []

    def _fresh(self, look: Look, known: list[Cutout], thorough: bool) -> list[Cutout]:
        found: list[Cutout] = []
        tried: list[Point] = []
        expected = [each.sighting.corners for each in self.remembered] + self._places
        plain = list(filter(_bars_another_try, known))
        for rough in leads(look, [each.sighting for each in plain], expected):
            at = middle(rough)
            if all(math.dist(at, other) > 0.1 for other in tried) and _is_apart(at, plain):
                tried.append(at)
                cutout = self.sighter.sight(look, rough) if thorough or look.has_changed(rough) else None
                is_plain = cutout and _bars_another_try(cutout)
                if cutout and _is_apart(cutout.sighting.at, plain if is_plain else known + found):
                    found.append(cutout)
                    plain += [cutout] if is_plain else []
        for new, old in product(found, self._last):
            if old.sighting.side == new.sighting.side and math.dist(old.sighting.at, new.sighting.at) < STILL:
                new.looks = old.looks + 1
        return found

    def _uppermost(self, look: Look, shown: list[Cutout]) -> Uppermost:
        area, marks = self.table.area, look.chart.uppermost[::2, ::2].copy()
        is_card = (marks == BACK) | (marks == FACE)
        for side, mark in (("down", SIGHTED_BACK), ("up", SIGHTED_FACE)):
            outlines = [each.sighting.corners for each in shown if each.sighting.side == side]
            marks[area.mask(outlines, 1.08) & is_card] = mark
        return Uppermost(marks, area)

    def _remember(self, look: Look, uppermost: Uppermost) -> None:
        new = [
            each
            for each in look.cutouts
            if each not in self.remembered and _is_worth_keeping(each, self.remembered)
        ]
        self.remembered = new + [
            each
            for each in self.remembered
            if each.seen_at == look.frame.t or not _is_replaced(each, new, uppermost)
        ]
        for seen in (each.sighting for each in new):
            is_clear_back = seen.side == "down" and seen.in_view > CLEAR
            if is_clear_back and np.hypot(*(np.mean(self._places, axis=1) - seen.at).T).min() > SAME_SPOT:
                self._places = [*self._places[-300:], seen.corners]


def _has_lain(cutout: Cutout) -> bool:
    """A face that was caught once, in a hand, would be found again in any hand that passed its spot."""
    seen = cutout.sighting
    return seen.side == "down" or seen.in_view > CLEAR or cutout.seen_at > cutout.cut_at or cutout.looks > 1


def _bars_another_try(cutout: Cutout) -> bool:
    """A doubtful face may be a bad cut of a plain one."""
    return cutout.sighting.side == "down" or cutout.sighting.log_odds > _PLAIN


def _is_worth_keeping(cutout: Cutout, remembered: list[Cutout]) -> bool:
    seen = cutout.sighting
    if seen.side == "up":
        return seen.log_odds > 0
    better = [
        each for each in remembered if each.sighting.side == "down" and each.sighting.in_view > seen.in_view
    ]
    return seen.log_odds > 1 and (seen.in_view > CLEAR or (cutout.looks > 1 and _is_apart(seen.at, better)))


def _is_replaced(old: Cutout, new: list[Cutout], uppermost: Uppermost) -> bool:
    """Its spot shows the table, the other side of a card, or a newer view."""
    shares, seen = uppermost.shares(old.cells), old.sighting
    if shares.table + (shares.back + shares.sighted_back) * (seen.side == "up") > 0.6:
        return True
    return any(
        math.dist(each.sighting.at, seen.at) < SAME_SPOT
        and (each.sighting.side == seen.side or each.sighting.log_odds > 3)
        for each in new
    )


def _is_under(cutout: Cutout, others: list[Cutout]) -> bool:
    return any(overlap(cutout.sighting.corners, other.sighting.corners) > 0.5 for other in others)


def _is_apart(at: Point, others: list[Cutout]) -> bool:
    return all(math.dist(other.sighting.at, at) > 0.22 for other in others)


def _unchanged(known: list[Cutout], look: Look) -> tuple[list[Cutout], list[Cutout]]:
    """Those that show as they did, and those that do but for an arm and its shadow."""
    if not known:
        return [], []
    marks = look.chart.uppermost.take([each.marks for each in known])
    shows = (marks == BACK) | (marks == FACE)
    shown, covered = shows.mean(axis=1), (marks == COVER).mean(axis=1)
    # A small drawing on a wooden tile changes few cells.
    more_face = (marks == FACE).mean(axis=1) - np.array([each.spotted_face for each in known])
    is_up = np.array([each.sighting.side == "up" for each in known])
    # More face is news on a face too: the spotter may have taken half of it for the hand that laid it.
    was_clear = np.array([each.sighting.in_view > CLEAR for each in known])
    turned = more_face > np.where(is_up & ~was_clear, 0.2, 0.35)
    turned |= is_up & (more_face + covered < -0.55)
    patches = np.array([each.patch for each in known])
    change = look.glance.reshape(-1, 3).take([each.cells for each in known], axis=0) - patches
    shade = change.mean(axis=(1, 2), keepdims=True).clip(-0.3, 0.3)
    changed = (apart(change, shade) > CHANGED).sum(axis=1)
    same = (changed <= 2) & (shown > 0.3) & ~turned
    # A bold picture that shows as it did is there, though the spotter may take it for the table.
    same |= is_up & was_clear & (more_face < 0) & (changed < [0.15 * each.detail for each in known])
    grey = (change[..., :1] + change[..., 1:2] + change[..., 2:]) / 3
    alike = shows & (apart(change, grey.clip(-0.45, 0.05)) < CHANGED)
    same |= was_clear & ~is_up & ~turned & (alike.mean(axis=1) > 0.93)  # under the edge of a shadow
    veiled = ~same & ~turned & (shown > 0.3) & (covered > 0.06) & (shown + covered > 0.88)
    veiled &= alike.mean(axis=1) > 0.85 * shown - 0.25 * np.minimum(covered, 0.3)
    kept = sorted(compress(known, same), key=lambda each: -each.sighting.in_view)
    centres = np.array([complex(*each.sighting.at) for each in kept])
    repeats = np.tril(np.abs(centres[:, None] - centres) < 0.25, -1).any(axis=1)
    return list(compress(kept, ~repeats)), list(compress(known, veiled))
