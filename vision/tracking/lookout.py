"""Says which cards lie in the playing area now, looking closely only at those that have changed."""

import math
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

import cv2
import numpy as np

from calibration.fitting import sides
from calibration.plane import Plane, Points, project
from referee.observations import Point
from vision.crops import UNIT_SQUARE, flatten, square_to
from vision.finder import overlap
from vision.framer import Framed, as_it_lies, frame_card
from vision.frames.frame import Frame, Image
from vision.likeness import Backs, distances, log_levels, thumbnail
from vision.locator import rough_outlines
from vision.spotter import BACK, COVER, FACE, TABLE, Dealt
from vision.tracking.cards import Side, Sighting, middle
from vision.tracking.chart import Chart
from vision.tracking.decks import CLEAR, DeckReader, Looks
from vision.tracking.look import Look
from vision.tracking.overhead import CELL_PX, CHANGED, MARK_PX, Tabletop, apart, glance_at, probes

STILL = 0.07  # card widths between two looks
_ROUND_EVERY = 0.6  # seconds between second looks at outlines that came to nothing


class Lookout:
    def __init__(self, table: Tabletop, backs: Backs, deck: DeckReader) -> None:
        self.table, self.backs, self._deck = table, backs, deck
        self._chart: Chart | None = None
        self._last: list[Sighting] = []
        self._backs_seen: list[Sighting] = []
        self._round_at = -math.inf
        self._backs_blend_in = False

    def learn(self, frame: Frame, plane: Plane, backs: list[Points]) -> None:
        """Later looks are compared with this frame, in which there are backs at these outlines."""
        overhead = self.table.area.overhead(frame.bgr, plane)
        light = cv2.resize(self.table.light(glance_at(overhead)), self.table.area.size_px)
        self._chart = Chart(Dealt.of(log_levels(overhead) - light, self.table.area.mask(backs, 1, 1)))
        grounds = [
            self.table.share_of_ground(_inside(frame.bgr, plane.to_pixels(back)), back.mean(axis=0))
            for back in backs[::2]
        ]
        self._backs_blend_in = max(grounds, default=0) > 0.7

    def look(self, frame: Frame, plane: Plane, remembered: list[Sighting], expected: list[Points]) -> Look:
        """`remembered` sightings may show again, and `expected` outlines back up the spotter."""
        chart = self._chart
        assert chart
        self._backs_seen = [seen for seen in remembered if seen.side == "down"]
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
            leads = _leads(look, kept + glimpses, expected)
            fresh = self._fresh(look, leads, kept + glimpses, thorough)
        self._last = _one_for_each_face(_one_for_each_back(kept, fresh), plane.card_height)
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
        self, look: Look, leads: Iterator[Points], known: list[Sighting], thorough: bool
    ) -> list[Sighting]:
        found: list[Sighting] = []
        tried: list[Point] = []

        for rough in leads:
            at = middle(rough)
            if all(math.dist(at, other) > 0.05 for other in tried) and _is_apart(at, known + found):
                tried.append(at)
                seen = self._sight(look, rough) if thorough or look.quiet_for(rough) == 0 else None
                if seen and _is_apart(seen.at, known + found):
                    found.append(seen)
        return found

    def _sight(self, look: Look, rough: Points) -> Sighting | None:
        shares, bgr = look.shares(rough), look.frame.bgr
        is_bare = shares[TABLE] > 0.8 and look.spot(rough).bare > 0
        if shares[COVER] > 0.5 or is_bare or not _is_card_sized(rough, look, 0.55):
            return None
        framed, is_exact = _framed(rough, look)
        corners = look.plane.to_table(framed.corners_px)
        shares, touched = look.shares(corners), look.is_touched(corners)
        design = thumbnail(bgr, framed.corners_px, look.tint(corners))
        unlike_back = self.backs.unlikeness(design)
        if self._is_hole(look, framed, shares, unlike_back):
            if shares[COVER] < 0.15:
                look.chart.clear(self.table.area.mask([corners], 1.05, MARK_PX))
            return None
        may_be_face = is_exact or (shares[FACE] + shares[COVER] > 0.8 and framed.back < 0.6)
        if framed.confidence < 0.15 or not (may_be_face or shares[BACK] > 0.3):
            return None
        # The framer doubts a face that lies on another card, though nothing hides it.
        in_view = max(framed.in_view, min(0.7 if touched else 0.95, float(shares[FACE]) + 0.1))
        # What shows of a half-hidden card can pass for the whole of a smaller one.
        whole = float((sides(corners) / (1, look.plane.card_height)).min()) + 0.04
        in_view = min(in_view, whole, 1 - touched * float(shares[COVER]), 1 if is_exact else CLEAR + 0.02)
        spotted_face = float(shares[FACE] / max(shares[FACE] + shares[BACK], 0.01))
        looks = Looks(
            unlike_back,
            self.backs.share_colour_with(design),
            self.backs.foreign_share(design),
            touched,
            spotted_face,
        )
        side = self._deck.side(bgr, replace(framed, in_view=in_view), looks)
        if side != "down" and any(_is_relit(back, corners, design) for back in self._backs_seen):
            side = "down"
        if (
            side
            and is_exact
            and shares[TABLE] > 0.25
            and self._is_overlooked(look, framed, side, unlike_back)
        ):
            look.chart.mark(self.table.area.mask([corners], 1, MARK_PX), FACE if side == "up" else BACK)
            shares = look.shares(corners)
        if side is None or (shares[TABLE] > 0.45 if side == "down" else not may_be_face):
            return None
        cells, marks = (self.table.area.cells(probes(corners), px) for px in (CELL_PX, MARK_PX))
        in_view = in_view if is_exact or side == "up" else min(in_view, CLEAR - 0.08)
        patch, faces = look.glance[cells], float(shares[FACE])
        seen = Sighting(corners, side, in_view, design, unlike_back, cells, marks, patch, faces, look.frame.t)
        for earlier in self._last:
            if earlier.side == side and math.dist(earlier.at, seen.at) < STILL:
                seen.since, seen.looks = earlier.since, earlier.looks + 1
        return seen

    def _is_overlooked(self, look: Look, framed: Framed, side: Side, unlike_back: float) -> bool:
        if side == "down":
            return framed.confidence > 0.5 and unlike_back < 1 and not self._backs_blend_in
        corners = look.plane.to_table(framed.corners_px)
        colours = look.glance[self.table.area.cells(probes(corners))]
        return (
            framed.confidence > 0.9 and self.table.coloured_like(colours, corners.mean(axis=0)).mean() < 0.6
        )

    def _is_hole(self, look: Look, framed: Framed, shares: Image, unlike_back: float) -> bool:
        """An outline printed on a mat, with the mat inside it, passes for a plain back."""
        if shares[FACE] > 0.3:
            return False
        corners = look.plane.to_table(framed.corners_px)
        inside = _inside(look.frame.bgr, framed.corners_px) - look.tint(corners)
        if self.table.share_of_ground(inside, corners.mean(axis=0)) + shares[COVER] < 0.85:
            return False
        is_vouched_for = framed.confidence > 0.9 and shares[TABLE] < 0.1
        return not (self._backs_blend_in and unlike_back < (1.5 if is_vouched_for else 1))


def _is_apart(at: Point, others: list[Sighting]) -> bool:
    return all(math.dist(seen.at, at) > 0.22 for seen in others)


def _inside(bgr: Image, corners_px: Points) -> Image:
    """Finely enough that a pattern does not average out."""
    return log_levels(cv2.blur(flatten(bgr, corners_px, (40, 40), -0.15), (2, 2)))


def _framed(rough: Points, look: Look) -> tuple[Framed, bool]:
    """And whether the outline is exact. The net may take in a card that lies beneath."""
    rough_px = look.plane.to_pixels(rough)
    if framed := frame_card(look.frame.bgr, rough_px, net="reframer"):
        corners = look.plane.to_table(framed.corners_px)
        faces = [look.shares(each)[[FACE, COVER]].sum() for each in (rough, corners)]
        swollen = faces[1] < faces[0] - 0.15 and sides(corners).prod() > 1.15 * look.plane.card_height
        shrunk = sides(corners).prod() < 0.78 * min(look.plane.card_height, sides(rough).prod())
        if _is_card_sized(corners, look, 0.6) and not (swollen or (shrunk and not look.is_touched(rough))):
            return framed, True
    return as_it_lies(look.frame.bgr, rough_px, "reframer"), False


def _is_relit(back: Sighting, corners: Points, design: Image) -> bool:
    """A camera that hunts for its white can change a back's colour, but not move it or redraw it."""
    if math.dist(back.at, middle(corners)) > 0.03:
        return False
    now, then = ((each - each.mean(axis=(0, 1)))[None] for each in (design, back.design))
    return bool(distances(now, then).item() < 0.065)


def _is_card_sized(corners: Points, look: Look, least: float) -> bool:
    """A card in a hand is tilted, and nearer. One that is much longer than it should be is two."""
    short, long = sorted(sides(corners) / (1, look.plane.card_height))
    return bool(short > least and long < min(1.6, 1.35 * max(1, short)))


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


def _leads(look: Look, known: list[Sighting], expected: list[Points]) -> Iterator[Points]:
    area, height = look.table.area, look.plane.card_height
    # Cores that are accounted for are wiped out, so that the work does not grow with the deal.
    unknown = ~area.mask([seen.corners for seen in known], 0.9, MARK_PX)
    backs, faces = look.chart.cores * unknown
    # A face on a back stands out only among faces, and a card that the spotter is torn over only in the sum.
    for marked, least in ((faces, 0.7), (backs + faces, 0.45)):
        for corners in map(area.to_table, rough_outlines(marked, 0.5)):
            if sides(corners).prod() > least * height:
                yield from (*_ends(corners, height), corners)
    centres = np.array([seen.at for seen in known]).reshape(-1, 2)
    gaps = np.abs(np.array(expected).reshape(-1, 1, 4, 2).mean(axis=2) - centres).max(axis=2)
    missing = list(compress(expected, (gaps > 0.22).all(axis=1)))
    yield from missing
    # Of a white face on a white table, the spotter may mark only the drawing.
    for blot in (
        map(area.to_table, rough_outlines((look.chart.uppermost == FACE) * unknown, 0.5)) if missing else ()
    ):
        centre = blot.mean(axis=0)
        nearest = min(missing, key=lambda corners: math.dist(corners.mean(axis=0), centre))
        guess = nearest - nearest.mean(axis=0) + centre
        if math.dist(nearest.mean(axis=0), centre) < 1.5 and look.shares(guess)[[TABLE, FACE]].min() > 0.25:
            yield guess


def _one_for_each_back(kept: list[Sighting], fresh: list[Sighting]) -> list[Sighting]:
    """A back that lies across a printed outline may be cut out twice, once by that outline."""

    def fault(seen: Sighting) -> float:
        return 0.15 * (seen.unlike_back + (seen in fresh)) - seen.in_view

    backs = [seen for seen in kept + fresh if seen.side == "down"]
    repeats: set[Sighting] = set()
    for seen in fresh:
        for other in backs if seen.side == "down" else ():
            is_rival = (
                other is not seen and not repeats & {seen, other} and math.dist(seen.at, other.at) < 0.5
            )
            if is_rival and overlap(seen.corners, other.corners) + overlap(other.corners, seen.corners) > 1.3:
                repeats.add(max(seen, other, key=fault))
    return [seen for seen in kept + fresh if seen not in repeats]


def _one_for_each_face(sightings: list[Sighting], card_height: float) -> list[Sighting]:
    """A face that lies on another card may be cut out twice, once with some of that card."""

    def fault(seen: Sighting) -> float:
        return (
            float(np.abs(np.log(sides(seen.corners) / (1, card_height))).sum())
            - seen.in_view
            - seen.spotted_face / 2
        )

    faces: list[Sighting] = []
    for seen in sorted((seen for seen in sightings if seen.side == "up"), key=fault):
        most = 0.5 if seen.in_view > CLEAR - 0.05 or seen.looks > 2 else 0.3
        most = most if seen.spotted_face > 0.4 else 0.15  # it may be what is left in view of a back
        if all(overlap(seen.corners, other.corners) < most for other in faces):
            faces.append(seen)
    return [seen for seen in sightings if seen.side != "up" or seen in faces]


def _ends(corners: Points, card_height: float) -> list[Points]:
    """Where the cores of two cards have run together, a card at each end of the outline."""
    across, down = corners[1] - corners[0], corners[3] - corners[0]
    lengths = np.linalg.norm([across, down], axis=1)
    if not 1.3 < lengths.prod() / card_height < 2.8:
        return []
    shapes = np.array([(1, card_height), (card_height, 1)])
    parts = []
    for shares in np.unique(shapes / lengths, axis=0):
        if 0.78 < shares.max() < 1.2:
            size = np.minimum(shares, 1)
            for start in (np.zeros(2), 1 - size):
                parts.append(project(square_to(corners), start + UNIT_SQUARE * size))
    return parts
