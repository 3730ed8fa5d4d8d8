"""Finds every card in a whole picture, whatever their size."""

from collections.abc import Iterable

import cv2
import numpy as np

from calibration.fitting import sides
from calibration.plane import Points
from vision.frames.frame import Image
from vision.nets.crops import halved, size_px
from vision.nets.framer import Framed, frame_card
from vision.nets.locator import CARD_PX, Marks, mark, rough_outlines

SMALLEST_PX = 36  # a picture narrower than this holds no card that could be read
_SCALE_STEP = 1.6
_SETTLED = 0.97  # the confidence from which another outline of the same card is not tried
_BARS = (0.6, 0.9, 0.3)  # a high one parts cores that have run together, and a low one finds faint cards
_DUDS = 20  # at one scale. More mean a patterned table, where faint marks are not worth trying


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


def shrunk(bgr: Image, scale: float) -> Image:
    return _shrunk_from([bgr], scale)


def _shrunk_from(halvings: list[Image], scale: float) -> Image:
    """Halving is far quicker than any other averaging. The list grows by the halvings that are needed."""
    level = 0
    while scale < 0.55 and min(halvings[level].shape[:2]) > 64:
        level, scale = level + 1, scale * 2
        if level == len(halvings):
            halvings.append(halved(halvings[-1]))
    return cv2.resize(halvings[level], None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def marks_at(bgr: Image, scale: float) -> Marks:
    return mark(shrunk(bgr, scale))


class Markings:
    """The locator's runs over one picture. They are dear, so one may serve for a scale near its own."""

    def __init__(self, bgr: Image) -> None:
        self._halvings = [bgr]
        self._cores: dict[float, Image] = {}

    def outlines(
        self, scale: float, bars: tuple[float, ...] = _BARS, give: float = 1
    ) -> list[tuple[float, Points]]:
        """`give` is how many times finer than `scale` an earlier run may be."""
        scale = min((done for done in self._cores if scale <= done <= scale * give), default=scale)
        if scale not in self._cores:
            self._cores[scale] = mark(_shrunk_from(self._halvings, scale)).cores
        return outlines_in(self._cores[scale], scale, bars)


def outlines_in(cores: Image, scale: float, bars: tuple[float, ...] = _BARS) -> list[tuple[float, Points]]:
    """Each with how plainly it is marked, the plainest first."""
    rough = [corners for least in bars for corners in rough_outlines(cores, least)]
    outlines = [
        (float(cv2.getRectSubPix(cores, (5, 5), (corners.mean(axis=0) / 2).tolist()).mean()), corners)
        for corners in rough
        if 0.5 * CARD_PX < size_px(corners) < 2.4 * CARD_PX
    ]
    outlines.sort(key=lambda outline: -round(outline[0], 1))
    return [(marked, (corners + 0.5) / scale - 0.5) for marked, corners in outlines]


def find_cards(bgr: Image, scales: Iterable[float], known: Iterable[Framed] = ()) -> list[Framed]:
    """Those already `known` come first, and are not looked at again."""
    found, markings = list(known), Markings(bgr)
    for scale in scales:
        found = frame_marks(bgr, markings.outlines(scale), found)
    return found


def frame_marks(
    bgr: Image, outlines: list[tuple[float, Points]], known: list[Framed], polish: int = 0
) -> list[Framed]:
    """Those `known`, and the cards at the outlines of one scale."""
    found = list(known)
    settled, duds = [card.corners_px for card in found if card.confidence > _SETTLED], 0
    for marked, corners in outlines:
        if duds > _DUDS and marked < 0.9:
            break
        if is_among(corners, settled, 0.75) or _is_on_a_face(corners, found):
            continue
        framed = frame_card(bgr, corners, polish)
        found += [framed] if framed else []
        if framed and framed.confidence > _SETTLED:
            settled.append(framed.corners_px)
        elif not framed or framed.confidence < 0.7:
            duds += 1
            settled += [corners] * (duds > _DUDS)
    return found


def _is_on_a_face(corners: Points, found: list[Framed]) -> bool:
    """Then it is a pip, a panel or that card again."""
    return any(card.is_certainly_a_face and overlap(corners, card.corners_px) > 0.8 for card in found)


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
