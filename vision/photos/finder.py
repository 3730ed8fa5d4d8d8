"""Finds every card in a whole picture, whatever their size."""

from collections.abc import Iterable
from dataclasses import replace

import cv2
import numpy as np

from calibration.fitting import sides
from calibration.plane import Points, project
from vision.frames.frame import Image
from vision.nets.crops import UNIT_SQUARE, grown, halved, size_px, square_to
from vision.nets.framer import Framed, frame_card
from vision.nets.locator import CARD_PX, Marks, mark, rough_outlines

SMALLEST_PX = 36  # a picture narrower than this holds no card that could be read
_SCALE_STEP = 1.6
_SETTLED = 0.97  # the confidence from which another outline of the same card is not tried
_INSET = 0.78  # of a tile's sides: its picture, within the margin
_DUDS = (
    20  # at one scale. More mean a patterned table, where faint marks and second tries are not worth while
)


def search_scales(bgr: Image, largest_px: int = 1500) -> list[float]:
    """Enough scales to show the locator cards from a fiftieth of the picture's width to filling it."""
    scale, scales = min(1.0, largest_px / max(bgr.shape[:2])), []
    while min(bgr.shape[:2]) * scale >= SMALLEST_PX:
        scales.append(scale)
        scale /= _SCALE_STEP
    return scales


def scale_for(cards_px: Points) -> float:
    """The scale that suits the locator for cards like these."""
    return min(1.5, CARD_PX * 1.2 / float(np.median(np.sqrt(sides(cards_px).prod(axis=1)))))


def marks_at(bgr: Image, scale: float) -> Marks:
    while scale < 0.55 and min(bgr.shape[:2]) > 64:  # halving is far quicker than any other averaging
        bgr, scale = halved(bgr), scale * 2
    return mark(cv2.resize(bgr, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))


def _outlines(cores: Image, scale: float) -> list[tuple[float, Points]]:
    """Each with how plainly it is marked, the plainest first."""
    # A high bar parts cores that have run together, and a low one finds faint cards.
    rough = [corners for least in (0.6, 0.9, 0.3) for corners in rough_outlines(cores, least)]
    outlines = [
        (float(cv2.getRectSubPix(cores, (5, 5), (corners.mean(axis=0) / 2).tolist()).mean()), corners)
        for corners in rough
        if 0.5 * CARD_PX < size_px(corners) < 2.4 * CARD_PX
    ]
    outlines.sort(key=lambda outline: -round(outline[0], 1))
    return [(marked, (corners + 0.5) / scale - 0.5) for marked, corners in outlines]


def find_cards(
    bgr: Image, scales: Iterable[float], polish: int = 0, known: Iterable[Framed] = ()
) -> list[Framed]:
    """Those already `known` come first, and are not looked at again."""
    found = list(known)
    for scale in scales:
        settled, duds = [card.corners_px for card in found if card.confidence > _SETTLED], 0
        for marked, corners in _outlines(marks_at(bgr, scale).cores, scale):
            if duds > _DUDS and marked < 0.9:
                break
            if is_among(corners, settled, 0.75):
                continue
            framed = frame_card(bgr, corners, polish)
            found += [framed] if framed else []
            if framed and framed.confidence > _SETTLED:
                settled.append(framed.corners_px)
            elif not framed or framed.confidence < 0.7:
                duds += 1
                settled += [corners] * (duds > _DUDS)
    return found


def in_gaps(bgr: Image, cards: list[Framed], polish: int = 0) -> list[Framed]:
    """Cards too faint for the locator, sought where the rows and columns of the others lead."""
    if len(cards) < 3:
        return []
    outlines = np.array([card.corners_px for card in cards])
    tried = outlines.mean(axis=1)
    found: list[Framed] = []
    for corners in outlines:
        to_pixels, reach = square_to(corners), 0.5 * sides(corners)[0]
        steps = project(np.linalg.inv(to_pixels), outlines.mean(axis=1)) - 0.5
        along, aside = np.abs(steps).max(axis=1), np.abs(steps).min(axis=1)
        beyond = -steps[(along > 0.95) & (along < 1.7) & (aside < 0.25)]
        between = steps[(along > 1.9) & (along < 3.2) & (aside < 0.3)] / 2
        for step in (*beyond, *between):
            guess = project(to_pixels, UNIT_SQUARE + step)
            inside = guess.min() > 0 and (guess.max(axis=0) < bgr.shape[1::-1]).all()
            if inside and np.linalg.norm(tried - guess.mean(axis=0), axis=1).min() > reach:
                tried = np.vstack([tried, guess.mean(axis=0)])
                framed = _in_gap(bgr, guess, polish)
                if framed and all(overlap(framed.corners_px, c.corners_px) < 0.3 for c in cards + found):
                    found.append(framed)
    return found


def _in_gap(bgr: Image, gap_px: Points, polish: int) -> Framed | None:
    whole_card = frame_card(bgr, gap_px, polish)
    framed = whole_card or frame_card(bgr, grown(gap_px, _INSET), polish)
    if framed is None or framed.confidence < 0.5:
        return None
    # How many times as wide and as tall the gap is.
    shares = (project(np.linalg.inv(square_to(framed.corners_px)), gap_px) * (UNIT_SQUARE - 0.5)).sum(axis=0)
    is_inset = 1.12 < shares.prod() ** 0.5 < 1.7 and overlap(framed.corners_px, gap_px) > 0.9
    if is_inset and framed.picture > 0.5 and framed.confidence > 0.9:  # its margin is as pale as the table
        whole = project(square_to(framed.corners_px), (UNIT_SQUARE - 0.5) * shares + 0.5)
        return replace(framed, corners_px=whole)
    return whole_card


def overlap(corners: Points, other: Points) -> float:
    """The share of the first outline that lies within the other."""
    for ours, theirs in zip(corners.T.tolist(), other.T.tolist(), strict=True):
        if min(ours) > max(theirs) or min(theirs) > max(ours):
            return 0.0
    first = corners.astype(np.float32)
    shared, _ = cv2.intersectConvexConvex(first, other.astype(np.float32))
    return shared / max(cv2.contourArea(first), 1e-6)


def is_among(corners: Points, others: list[Points], least: float) -> bool:
    """Whether it and one of the others each have that share within the other."""
    apart = np.abs(np.reshape(others, (-1, 4, 2)).sum(axis=1) - corners.sum(axis=0)).max(axis=1) / 4
    near = (others[index] for index in np.flatnonzero(apart < 0.5 * size_px(corners)))
    return any(overlap(corners, other) > least and overlap(other, corners) > least for other in near)
