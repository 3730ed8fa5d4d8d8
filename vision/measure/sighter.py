"""A closer look at one rough outline: whether a card lies there, just where, and which way up."""

import math
from dataclasses import replace

import cv2

from calibration.fitting import sides
from calibration.plane import Plane, Points
from vision.crops import flatten
from vision.framer import Framed, as_it_lies, frame_card
from vision.frames.frame import Image
from vision.likeness import Backs, distances, log_levels, thumbnail
from vision.measure.decks import CLEAR, DeckReader, Looks
from vision.measure.look import Look
from vision.measure.overhead import CELL_PX, MARK_PX, Tabletop, probes
from vision.spotter import BACK, COVER, FACE, TABLE
from vision.tracking.cards import Side, Sighting, middle


class Sighter:
    def __init__(self, backs: Backs, deck: DeckReader, blend_in: bool) -> None:
        """`blend_in` says that the backs have the table's own colour."""
        self._backs, self._deck, self._blend_in = backs, deck, blend_in

    def sight(self, look: Look, rough: Points, known_backs: list[Sighting]) -> Sighting | None:
        shares, bgr, area = look.shares(rough), look.frame.bgr, look.table.area
        is_bare = shares[TABLE] > 0.8 and look.spot(rough).bare > 0
        if shares[COVER] > 0.5 or is_bare or not _is_card_sized(rough, look, 0.55):
            return None
        framed, is_exact = _framed(rough, look)
        corners = look.plane.to_table(framed.corners_px)
        shares, design = look.shares(corners), thumbnail(bgr, framed.corners_px, look.tint(corners))
        unlike_back = self._backs.unlikeness(design)
        if self._is_hole(look, framed, shares, unlike_back):
            if shares[COVER] < 0.15:
                look.chart.clear(area.mask([corners], 1.05, MARK_PX))
            return None
        may_be_face = is_exact or (shares[FACE] + shares[COVER] > 0.8 and framed.back < 0.6)
        if framed.confidence < 0.15 or not (may_be_face or shares[BACK] > 0.3):
            return None
        looks = Looks(
            unlike_back,
            back_coloured=self._backs.share_colour_with(design),
            foreign=self._backs.foreign_share(design),
            touched=look.is_touched(corners),
            spotted_face=float(shares[FACE] / max(shares[FACE] + shares[BACK], 0.01)),
        )
        in_view = min(_in_view(look, framed, shares, looks.touched), 1 if is_exact else CLEAR + 0.02)
        side = self._deck.side(bgr, replace(framed, in_view=in_view), looks)
        if side != "down" and any(_is_relit(back, corners, design) for back in known_backs):
            side = "down"
        if side is None or (side == "up" and not may_be_face):
            return None
        if is_exact and shares[TABLE] > 0.25 and self._is_overlooked(look, framed, side, unlike_back):
            look.chart.mark(area.mask([corners], 1, MARK_PX), FACE if side == "up" else BACK)
            shares = look.shares(corners)
        if side == "down" and shares[TABLE] > 0.45:
            return None
        cells, marks = (area.cells(probes(corners), px) for px in (CELL_PX, MARK_PX))
        in_view = in_view if is_exact or side == "up" else min(in_view, CLEAR - 0.08)
        patch, faces = look.glance[cells], float(shares[FACE])
        return Sighting(corners, side, in_view, design, unlike_back, cells, marks, patch, faces, look.frame.t)

    def _is_overlooked(self, look: Look, framed: Framed, side: Side, unlike_back: float) -> bool:
        """The spotter says table, but the framer and the colours say card."""
        if side == "down":
            return framed.confidence > 0.5 and unlike_back < 1 and not self._blend_in
        corners = look.plane.to_table(framed.corners_px)
        like_table = look.table.coloured_like(
            look.glance[look.table.area.cells(probes(corners))], corners.mean(axis=0)
        )
        return framed.confidence > 0.9 and like_table.mean() < 0.6

    def _is_hole(self, look: Look, framed: Framed, shares: Image, unlike_back: float) -> bool:
        """An outline printed on a mat, with the mat inside it, passes for a plain back."""
        if shares[FACE] > 0.3:
            return False
        corners = look.plane.to_table(framed.corners_px)
        inside = _inside(look.frame.bgr, framed.corners_px) - look.tint(corners)
        if look.table.share_of_ground(inside, corners.mean(axis=0)) + shares[COVER] < 0.85:
            return False
        is_vouched_for = framed.confidence > 0.9 and shares[TABLE] < 0.1
        return not (self._blend_in and unlike_back < (1.5 if is_vouched_for else 1))


def blends_in(bgr: Image, plane: Plane, table: Tabletop, back: Points) -> bool:
    return table.share_of_ground(_inside(bgr, plane.to_pixels(back)), back.mean(axis=0)) > 0.7


def _in_view(look: Look, framed: Framed, shares: Image, touched: bool) -> float:
    # The framer doubts a face that lies on another card, though nothing hides it.
    in_view = max(framed.in_view, min(0.7 if touched else 0.95, float(shares[FACE]) + 0.1))
    in_view = in_view if touched else max(in_view, min(0.8, float(shares[BACK])))  # and a back across a line
    # What shows of a half-hidden card can pass for the whole of a smaller one.
    whole = float((sides(look.plane.to_table(framed.corners_px)) / (1, look.plane.card_height)).min())
    return min(in_view, whole + 0.04, 1 - float(shares[COVER])) if touched else min(in_view, whole + 0.08)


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
