"""Says what lies in the playing area now, running the nets only where the picture has changed."""

import math
from dataclasses import replace
from itertools import compress

import cv2
import numpy as np

from calibration.fitting import sides
from calibration.plane import Plane, Points, project
from vision.crops import UNIT_SQUARE, square_to
from vision.finder import overlap
from vision.framer import as_it_lies, frame_card
from vision.frames.frame import Frame, Image
from vision.likeness import Backs, distances, thumbnail
from vision.locator import CARD_PX, STRIDE, mark, rough_outlines
from vision.tracking.cards import Sighting, middle
from vision.tracking.decks import DeckReader, Looks
from vision.tracking.look import Look
from vision.tracking.overhead import CELL_PX, CHANGED, Tabletop, apart, glance_at, probes

STILL = 0.07  # card widths between two looks
_CONTEXT_PX = 24  # what the locator needs around a change
_ROUND_EVERY = 0.6  # seconds between second looks at outlines that came to nothing


class Lookout:
    def __init__(self, table: Tabletop, backs: Backs, deck: DeckReader) -> None:
        self.table, self.backs, self._deck = table, backs, deck
        width, height = table.area.size_px
        self._cores = np.zeros((height // 2, width // 2), np.float32)
        self._arms = np.zeros_like(self._cores)
        self._changed_at = np.zeros(table.known.shape)
        self._examined = np.full_like(table.levels, np.inf)  # each cell as the locator last saw it
        self._last: list[Sighting] = []
        self._backs_seen: list[Sighting] = []
        self._round_at = -math.inf

    def look(self, frame: Frame, plane: Plane, remembered: list[Sighting], expected: list[Points]) -> Look:
        """`remembered` sightings may show again, and `expected` outlines back up the locator."""
        self._backs_seen = [seen for seen in remembered if seen.side == "down"]
        overhead = self.table.area.overhead(frame.bgr, plane)
        glance = glance_at(overhead)
        light = self.table.light(glance)
        glance -= light
        changed = cv2.blur((apart(glance, self._examined) > CHANGED).astype(np.float32), (3, 3)) > 0.3
        self._changed_at[changed] = frame.t
        for window in _windows(changed, overhead.shape):
            self._examine(overhead, glance, window)
        arms, bare = (
            self._arms[::2, ::2],
            self.table.known & (apart(glance, self.table.levels) < CHANGED * 0.75),
        )
        cores = self._cores[::2, ::2]
        sleeve_like = bool((arms[bare] > 0.4).sum() > 0.08 * bare.sum())
        look = Look(
            frame,
            plane,
            [],
            [],
            self.table,
            glance,
            light,
            cores,
            arms * ~bare,
            sleeve_like,
            self._changed_at,
        )
        kept, glimpses = self._unchanged(list(dict.fromkeys([*remembered, *self._last])), look)
        glimpses = [seen for seen in glimpses if seen in remembered]
        for seen in kept:
            seen.since, seen.looks = (seen.since, seen.looks + 1) if seen in self._last else (frame.t, 1)
        thorough = frame.t - self._round_at > _ROUND_EVERY
        self._round_at = frame.t if thorough else self._round_at
        fresh = self._fresh(look, kept + glimpses, expected, thorough) if thorough or changed.any() else []
        self._last = _one_for_each_face(kept + fresh, plane.card_height) if fresh else kept
        return replace(look, sightings=self._last, glimpses=glimpses)

    def forget(self) -> None:
        """Look at everything afresh: the camera has moved."""
        self._examined[:], self._last = np.inf, []

    def _examine(self, overhead: Image, glance: Image, window: tuple[int, int, int, int]) -> None:
        left, top, right, bottom = window
        marks = mark(overhead[top:bottom, left:right])
        # The net sees too little around a window's own edge.
        x0, y0 = (edge + _CONTEXT_PX // 2 * (edge > 0) for edge in (left, top))
        x1 = right - _CONTEXT_PX // 2 * (right < overhead.shape[1])
        y1 = bottom - _CONTEXT_PX // 2 * (bottom < overhead.shape[0])
        inner = np.s_[(y0 - top) // 2 : (y1 - top) // 2, (x0 - left) // 2 : (x1 - left) // 2]
        self._cores[y0 // 2 : y1 // 2, x0 // 2 : x1 // 2] = marks.cores[inner]
        self._arms[y0 // 2 : y1 // 2, x0 // 2 : x1 // 2] = marks.arms[inner]
        cells = np.s_[y0 // CELL_PX : y1 // CELL_PX, x0 // CELL_PX : x1 // CELL_PX]
        self._examined[cells] = glance[cells]

    def _unchanged(self, known: list[Sighting], look: Look) -> tuple[list[Sighting], list[Sighting]]:
        """Those that show as they did, and those that do but for an arm and its shadow."""
        if not known:
            return [], []
        rows, columns = np.array([seen.cells for seen in known]).transpose(1, 0, 2)
        change = look.glance[rows, columns] - np.array([seen.patch for seen in known])
        shade = change.mean(axis=(1, 2), keepdims=True).clip(-0.3, 0.3)
        same = (apart(change, shade) > CHANGED).sum(axis=1) <= 2
        # A card the colour of the table leaves much the same patch behind, so the locator has a say.
        touched = self._changed_at[rows, columns].max(axis=1) == look.frame.t
        for index in np.flatnonzero(same & touched & (look.cores[rows, columns].mean(axis=1) < 0.3)):
            same[index] = self.table.coloured_like(known[index].patch, np.array(known[index].at)).mean() < 0.5
        free = cv2.dilate(look.arms, np.ones((3, 3), np.uint8))[rows, columns] < 0.4
        alike = free & (apart(change, change.mean(axis=2, keepdims=True).clip(-0.4, 0.05)) < CHANGED)
        veiled = ~same & (alike.mean(axis=1) > 0.3) & (free.mean(axis=1) < 0.95)
        veiled &= (free & ~alike).sum(axis=1) <= 1 + 0.1 * free.sum(axis=1)
        veiled &= (look.cores[rows, columns] * free).sum(axis=1) > 3
        kept = list(compress(known, same))
        centres = np.array([seen.at for seen in kept]).reshape(-1, 2)
        repeats = np.tril(np.abs(centres[:, None] - centres).max(axis=2) < 0.2, -1).any(axis=1)
        return list(compress(kept, ~repeats)), list(compress(known, veiled))

    def _fresh(
        self, look: Look, kept: list[Sighting], expected: list[Points], thorough: bool
    ) -> list[Sighting]:
        area = self.table.area
        found: list[Sighting] = []
        # Cores that are accounted for are wiped out, so that the work does not grow with the deal.
        cores = self._cores.copy()
        for known in kept:
            x, y = ((np.array(known.at) - area.origin) * CARD_PX / 2).astype(int).tolist()
            if 0 <= x < cores.shape[1] and 0 <= y < cores.shape[0] and cores[y, x] > 0.6:
                cv2.fillConvexPoly(
                    cores, ((known.corners - area.origin) * CARD_PX / 2).astype(np.int32), (0,)
                )
        rough = [area.to_table(corners) for corners in rough_outlines(cores)]
        rough = [corners for corners in rough if sides(corners).prod() > 0.45 * look.plane.card_height]
        ends = [end for corners in rough for end in _ends(corners, look.plane.card_height)]
        centres = np.array([seen.at for seen in kept]).reshape(-1, 2)
        leads = (("end", ends), ("core", rough), ("expected", expected))
        for lead, corners in ((lead, corners) for lead, outlines in leads for corners in outlines):
            centre = corners.mean(axis=0)
            if (np.abs(centres - centre).max(axis=1) < 0.2).any():
                continue
            rows, columns = area.cells(probes(corners))
            is_stale = not thorough and look.changed_at[rows, columns].max() < look.frame.t
            if is_stale or look.share_under_arms((rows, columns)) > 0.4:
                continue
            if (
                lead == "expected"
                and look.cores[rows, columns].mean() < 0.2
                and look.spot(corners, None).bare > 0.3
            ):
                continue
            seen = self._sight(look, corners, card_sized=lead == "end")
            if seen and not (np.abs(centres - seen.at).max(axis=1) < 0.2).any():
                found.append(seen)
                centres = np.vstack([centres, seen.at])
        return found

    def _sight(self, look: Look, rough: Points, card_sized: bool) -> Sighting | None:
        bgr, rough_px = look.frame.bgr, look.plane.to_pixels(rough)
        framed = frame_card(bgr, rough_px)
        if card_sized and (framed is None or sides(framed.corners_px).prod() > 1.2 * sides(rough_px).prod()):
            # A face on a back of its own colour has no edge for the framer to find.
            framed = as_it_lies(bgr, rough_px)
            is_picture = framed.confidence > 0.3 and framed.picture > 0.9
            framed = replace(framed, in_view=min(framed.in_view, 0.8)) if is_picture else None
        if framed is None:
            return None
        corners = look.plane.to_table(framed.corners_px)
        width, height = sides(corners) / (1, look.plane.card_height)
        # A card in a hand is tilted, and nearer. One that is much longer than it should be is two.
        if min(width, height) < 0.6 or max(width, height) > min(1.6, 1.35 * max(1, min(width, height))):
            return None
        cells = self.table.area.cells(probes(corners))
        # What shows of a half-hidden card can pass for the whole of a smaller one.
        whole = min(width, height) + 0.04
        framed = replace(framed, in_view=min(framed.in_view, whole, 1 - look.share_under_arms(cells)))
        design = thumbnail(bgr, framed.corners_px, look.tint(corners))
        unlike_back = self.backs.unlikeness(design)
        looks = Looks(unlike_back, self.backs.share_colour_with(design), look.is_touched(corners))
        side = self._deck.side(bgr, framed, looks)
        if side != "down" and any(_is_relit(back, corners, design) for back in self._backs_seen):
            side = "down"
        patch = look.glance[cells]
        if unlike_back > 1 and framed.back > 0.5 and self.table.coloured_like(patch, corners[0]).mean() > 0.8:
            return None  # a hole, or an outline printed on a mat
        seen = Sighting(corners, side, framed.in_view, design, unlike_back, cells, patch, look.frame.t)
        for earlier in self._last:
            if earlier.side == side and math.dist(earlier.at, middle(corners)) < STILL:
                seen.since, seen.looks = earlier.since, earlier.looks + 1
        return seen


def _is_relit(back: Sighting, corners: Points, design: Image) -> bool:
    """A camera that hunts for its white can change a back's colour, but not move it or redraw it."""
    if math.dist(back.at, middle(corners)) > 0.03:
        return False
    brightness = np.array([[[[1, 0, 0]]]], np.float32)
    return bool(distances(design * brightness, back.design * brightness).item() < 0.06)


def _one_for_each_face(sightings: list[Sighting], card_height: float) -> list[Sighting]:
    """A face that lies on another card may be cut out twice, once with some of that card."""

    def fault(seen: Sighting) -> float:
        return float(np.abs(np.log(sides(seen.corners) / (1, card_height))).sum()) - seen.in_view

    faces: list[Sighting] = []
    for seen in sorted((seen for seen in sightings if seen.side == "up"), key=fault):
        if all(overlap(seen.corners, other.corners) < 0.5 for other in faces):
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


def _windows(changed: Image, shape: tuple[int, ...]) -> list[tuple[int, int, int, int]]:
    """Left, top, right and bottom of the parts of the overhead picture that need the locator."""
    reach = 2 * (_CONTEXT_PX // CELL_PX) + 1
    _, _, boxes, _ = cv2.connectedComponentsWithStats(
        cv2.dilate(changed.astype(np.uint8), np.ones((reach, reach), np.uint8))
    )
    windows = []
    for x, y, width, height in (boxes[1:, :4] * CELL_PX).tolist():
        wide, tall = (
            min(-(-width // STRIDE) * STRIDE, shape[1]),
            min(-(-height // STRIDE) * STRIDE, shape[0]),
        )
        left = min(max(0, (x - (wide - width) // 2) // CELL_PX * CELL_PX), shape[1] - wide)
        top = min(max(0, (y - (tall - height) // 2) // CELL_PX * CELL_PX), shape[0] - tall)
        windows.append((left, top, left + wide, top + tall))
    if sum((right - left) * (bottom - top) for left, top, right, bottom in windows) > shape[0] * shape[1]:
        return [(0, 0, shape[1], shape[0])]
    return windows
