"""Blanks a frame, but for what is positively known to be table, a back or an arm.

A face may be held up, tilted or in motion, where the tracker knows nothing of it. So the spotter looks at
each frame afresh, and it is not believed alone: table and backs must have colours that they had at the deal,
and arms lose all detail as fine as ink.

A plain face becomes a white card. What is only in doubt is smudged out, since a white card where none was
turned would be a false accusation.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from calibration.plane import Points
from pelman.footage.palette import Palette, bins_of
from pelman.footage.reel import Kept
from pelman.jpeg import from_jpeg, shrunk
from vision import nets
from vision.area import Area
from vision.evidence import BACK, COVER, FACE, TABLE
from vision.frames.frame import Image
from vision.likeness import log_levels
from vision.measure.overhead import CHANGED, Tabletop, apart, glance_at
from vision.nets.locator import CARD_PX
from vision.nets.spotter import Dealt, spotter_input

BLANK_BGR, BLANK_EDGE_BGR = (240, 246, 248), (110, 118, 124)

# The spotter's probabilities.
MAY_BE_A_FACE = 0.04
MAY_BE_A_FACE_ON_A_BACK = 0.12  # that the tracker sees lying clear
SURELY_AN_ARM = 0.99

# In card widths.
BLURRED_EDGE = 0.09
BEYOND_A_FACE = 0.15
BEYOND_INK = 0.3  # further, or the smudge would have the shape of the pips
IN_A_HAND = 0.8
FINEST_ON_AN_ARM = 0.15  # a finger is wider, and the strokes of an index narrower


@dataclass(frozen=True, eq=False)
class Known:
    """The outlines of the cards that the tracker saw lying clear."""

    backs_px: Points
    faces_px: Points
    won_px: Points  # faces that are no secret


class _Masks(NamedTuple):
    near_arms: Image
    arms: Image
    faces: Image
    doubts: Image  # all that must not show, faces included


class Blanker:
    """Compares frames with one in which no face in play shows, unless at the cards marked `doubtful`."""

    def __init__(self, dealt: Kept, doubtful: Image) -> None:
        bgr, plane = from_jpeg(dealt.jpeg), dealt.crop.plane
        outlines = plane.to_table(dealt.cards["corners_px"])
        lying = list(outlines[dealt.cards["lies"] == "down"])
        self._area = area = Area.around(dealt.crop.centres, plane, bgr)
        overhead = area.overhead(bgr, plane)
        self._trusted = self._in_view(dealt) & ~area.mask(list(outlines[doubtful]), 3, 1)
        self._table = Tabletop.between(area, glance_at(overhead), self._trusted[::4, ::4], lying)
        self._dealt = Dealt.of(log_levels(overhead), area.mask(lying, 1, 1))
        self._levels = _smooth(self._dealt.levels)
        bins = bins_of(self._levels)
        self._palettes = {
            TABLE: Palette(bins[self._trusted & ~area.mask(lying, 1, 1)]),
            BACK: Palette(bins[area.mask(list(outlines[dealt.resting]), 1.1, 1)]),
        }

    def blanked(self, kept: Kept, known: Known) -> Image:
        bgr, plane = from_jpeg(kept.jpeg), kept.crop.plane
        near_arms, arms, faces, doubts = self._as_kept(self._masks(kept, bgr, known), kept)
        card_px = plane.scales(kept.crop.centres.mean(axis=0))[0]
        shown = cv2.copyTo(_without_detail(bgr, FINEST_ON_AN_ARM * card_px), near_arms, bgr.copy())
        ground, skin = _spread(shown, ~doubts & ~near_arms), _spread(shown, ~doubts & arms)
        cv2.copyTo(ground, doubts, shown)
        for blot in _blots(faces):
            card = cv2.boxPoints(cv2.minAreaRect(blot)).astype(np.int32)
            cv2.fillConvexPoly(shown, card, BLANK_BGR)
            cv2.polylines(shown, [card], True, BLANK_EDGE_BGR, 1, cv2.LINE_AA)
        cv2.copyTo(skin, cv2.bitwise_and(arms, doubts), shown)
        for corners in known.won_px:
            won = cv2.fillConvexPoly(np.zeros_like(faces), np.rint(corners).astype(np.int32), (255,))
            cv2.copyTo(bgr, won, shown)
        return shown

    def _masks(self, kept: Kept, bgr: Image, known: Known) -> _Masks:
        area, plane, in_view = self._area, kept.crop.plane, self._in_view(kept)
        overhead = area.overhead(bgr, plane)
        levels = log_levels(overhead) - cv2.resize(self._table.light(glance_at(overhead)), area.size_px)
        odds = self._odds(levels)
        near_arms = _widened(odds[COVER] > 0.3, BLURRED_EDGE)
        backs = area.mask(list(plane.to_table(known.backs_px)), 1.15, 1)

        levels = _smooth(levels)
        bins = bins_of(levels)
        explained = near_arms | ~in_view | (self._trusted & (apart(levels, self._levels) < CHANGED))
        for kind, palette in self._palettes.items():
            explained |= (backs | _widened(odds[kind] > 0.5, BLURRED_EDGE)) & palette.holds(bins)
        # A speck is noise, unless it is by a hand: there it may be a card seen edge on.
        ink = _broad(~explained, 3) | (~explained & ~backs & _widened(near_arms, IN_A_HAND, cv2.MORPH_RECT))

        faces = _widened(_broad(odds[FACE] > 0.4, 9) & in_view, 0.03)
        faces |= area.mask(list(plane.to_table(known.faces_px)), 1, 1)
        maybe = faces | (in_view & (odds[FACE] > np.where(backs, MAY_BE_A_FACE_ON_A_BACK, MAY_BE_A_FACE)))
        doubts = _filled_out(_widened(maybe, BEYOND_A_FACE) | _widened(ink, BEYOND_INK))
        doubts &= _widened(odds[COVER] < SURELY_AN_ARM, 0.03)
        return _Masks(near_arms, _broad(odds[COVER] > 0.85, 5), faces, doubts | ~in_view)

    def _odds(self, levels: Image) -> list[Image]:
        """Of table, back, face and cover. The tracker keeps only the likeliest, and doubt matters here."""
        logits = nets.run("spotter", picture=spotter_input(levels, self._dealt))[2:]
        weights = np.exp(logits - logits.max(axis=0))
        return [cv2.resize(share, self._area.size_px) for share in weights / weights.sum(axis=0)]

    def _as_kept(self, masks: _Masks, kept: Kept) -> _Masks:
        """From the overhead view back to the camera's. What lies beyond the overhead view is in doubt."""
        to_table = np.column_stack([np.eye(2) / CARD_PX, self._area.to_table(np.zeros(2))])
        warp = kept.crop.plane.homography @ np.vstack([to_table, (0, 0, 1)])
        layers = cv2.merge([mask.view(np.uint8) * np.uint8(255) for mask in masks])
        layers = cv2.warpPerspective(layers, warp, kept.crop.size, borderValue=(0, 0, 0, 255))
        return _Masks(*cv2.split(cv2.threshold(layers, 127, 255, cv2.THRESH_BINARY)[1]))

    def _in_view(self, kept: Kept) -> Image:
        width, height = kept.crop.size
        frame = kept.crop.plane.to_table([(0, 0), (width, 0), (width, height), (0, height)])
        in_view: Image = ~_widened(~self._area.mask([frame], 1, 1), 0.06)
        return in_view


def _smooth(levels: Image) -> Image:
    return cv2.GaussianBlur(levels, (3, 3), 0)


def _without_detail(bgr: Image, finest_px: float) -> Image:
    # A median over five pixels is many times quicker than any wider one.
    small = shrunk(bgr, math.ceil(max(bgr.shape) * 5 / finest_px))
    return cv2.resize(cv2.medianBlur(small, 5), bgr.shape[1::-1])


def _widened(mask: Image, card_widths: float, shape: int = cv2.MORPH_ELLIPSE) -> Image:
    brush = cv2.getStructuringElement(shape, (2 * round(card_widths * CARD_PX) + 1,) * 2)
    wide: Image = cv2.dilate(mask.view(np.uint8), brush).view(bool)
    return wide


def _broad(mask: Image, px: int) -> Image:
    """Without specks and threads."""
    broad: Image = cv2.medianBlur(mask.view(np.uint8), px).view(bool)
    return broad


def _blots(mask: Image) -> list[Image]:
    return list(cv2.findContours(mask.view(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def _filled_out(mask: Image) -> Image:
    """Each blot as its convex hull: the spotter may take the middle of a picture for a back or a hand."""
    filled = np.zeros(mask.shape, np.uint8)
    for blot in _blots(mask):
        cv2.fillConvexPoly(filled, cv2.convexHull(blot), (1,))
    return filled.view(bool)


def _spread(bgr: Image, mask: Image) -> Image:
    """The colours under the mask, spread smoothly over the whole picture. Nothing else has a part in it."""
    size = math.ceil(bgr.shape[1] / 8), math.ceil(bgr.shape[0] / 8)
    chosen = cv2.copyTo(cv2.cvtColor(bgr, cv2.COLOR_BGR2BGRA), mask)
    small = cv2.resize(chosen, size).astype(np.float32)
    totals = small.mean(axis=(0, 1)) / 1e5 + 1e-9
    for reach in (3, 9, 27):
        totals = totals + cv2.blur(small, (reach, reach)) / reach**3
    colours: Image = (255 * totals[..., :3] / totals[..., 3:]).clip(0, 255).astype(np.uint8)
    return cv2.resize(colours, bgr.shape[1::-1])
