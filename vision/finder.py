"""Finds every card in a whole picture, whatever their size."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import compress

import cv2
import numpy as np

from calibration.fitting import fit_plane, sides
from calibration.plane import Points, project
from vision.crops import UNIT_SQUARE, halved, square_to
from vision.framer import Framed, frame_card
from vision.frames.frame import Image
from vision.likeness import SAME_DESIGN, distances, thumbnail
from vision.locator import CARD_PX, Marks, mark, rough_outlines
from vision.patterns import Suspect, without_patterns

SMALLEST_PX = 36  # a picture narrower than this holds no card that could be read
_SCALE_STEP = 1.6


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


def _outlines(cores: Image, scale: float) -> Iterator[Points]:
    # A high bar parts cores that have run together, and a low one finds faint cards.
    for least in (0.6, 0.9, 0.3):
        for corners in rough_outlines(cores, least):
            if 0.5 * CARD_PX < cv2.contourArea(corners.astype(np.float32)) ** 0.5 < 2.4 * CARD_PX:
                yield (corners + 0.5) / scale - 0.5


def find_cards(
    bgr: Image, scales: Iterable[float], polish: int = 0, known: Iterable[Framed] = ()
) -> list[Framed]:
    """Those already `known` come first, and are not looked at again."""
    found = list(known)
    for scale in scales:
        marks = marks_at(bgr, scale)
        for corners in _outlines(marks.cores, scale):
            centres = np.array([card.corners_px for card in found]).reshape(-1, 4, 2).mean(axis=1)
            near = compress(found, np.abs(centres - corners.mean(axis=0)).max(axis=1) < CARD_PX / scale / 2)
            if any(card.confidence > 0.97 and _is_same(corners, card.corners_px) for card in near):
                continue
            if framed := frame_card(bgr, corners, polish):
                found.append(framed)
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
        for step in steps[(along > 0.95) & (along < 1.7) & (aside < 0.25)]:
            guess = project(to_pixels, UNIT_SQUARE - step)
            inside = guess.min() > 0 and (guess.max(axis=0) < bgr.shape[1::-1]).all()
            if inside and np.linalg.norm(tried - guess.mean(axis=0), axis=1).min() > reach:
                tried = np.vstack([tried, guess.mean(axis=0)])
                framed = frame_card(bgr, guess, polish)
                if (
                    framed
                    and framed.confidence > 0.7
                    and all(overlap(framed.corners_px, c.corners_px) < 0.3 for c in cards + found)
                ):
                    found.append(framed)
    return found


def one_table(cards: list[Framed], bgr: Image, playing_cards: bool) -> list[Framed]:
    """The cards less repeats, panels printed on cards, and things of another size or in another plane."""
    cards = _distinct(without_patterns([Suspect.of(card, bgr) for card in cards]))
    cards = _outermost(_vouched_for(cards, bgr))
    if len(cards) < 2:
        return cards
    corners = np.array([card.corners_px for card in cards])
    sizes = np.log(sides(corners)).mean(axis=1)
    worth = np.array([_worth(card) for card in cards]) * np.exp(sizes)
    usual = sizes[((np.abs(sizes[:, None] - sizes) < 0.3) @ worth).argmax()]
    alike = np.abs(sizes - usual) < 0.4
    plane = fit_plane(corners[alike], (bgr.shape[1], bgr.shape[0]), playing_cards)
    misfit = np.abs(np.log(sides(plane.to_table(corners)) / (1, plane.card_height))).max(axis=1)
    return [card for card, off in zip(cards, misfit, strict=True) if off < 0.1 + 0.15 * card.confidence**8]


def overlap(corners: Points, other: Points) -> float:
    """The share of the first outline that lies within the other."""
    for ours, theirs in zip(corners.T.tolist(), other.T.tolist(), strict=True):
        if min(ours) > max(theirs) or min(theirs) > max(ours):
            return 0.0
    first = corners.astype(np.float32)
    shared, _ = cv2.intersectConvexConvex(first, other.astype(np.float32))
    return shared / max(cv2.contourArea(first), 1e-6)


def _is_same(corners: Points, other: Points) -> bool:
    return overlap(corners, other) > 0.75 and overlap(other, corners) > 0.75


def _distinct(cards: list[Framed]) -> list[Framed]:
    distinct: list[Framed] = []
    for card in sorted(cards, key=lambda card: -card.confidence * card.in_view):
        if not any(
            min(overlap(card.corners_px, c.corners_px), overlap(c.corners_px, card.corners_px)) > 0.6
            for c in distinct
        ):
            distinct.append(card)
    return distinct


def _vouched_for(cards: list[Framed], bgr: Image) -> list[Framed]:
    """Four plain things of one size and design are backs, however doubtful each is alone."""
    plain = [card for card in cards if card.back > 0.5]
    if len(plain) < 4:
        return cards
    designs = np.array([thumbnail(bgr, card.corners_px) for card in plain])
    sizes = np.log(sides(np.array([card.corners_px for card in plain]))).mean(axis=1)
    fellows = (distances(designs, designs) < SAME_DESIGN) & (np.abs(sizes[:, None] - sizes) < 0.12)
    backs = set(compress(plain, fellows.sum(axis=1) >= 4))
    return [replace(card, confidence=max(card.confidence, 0.98)) if card in backs else card for card in cards]


def _outermost(distinct: list[Framed]) -> list[Framed]:
    dropped = set()
    for outer in distinct:
        inner = [
            card
            for card in distinct
            if card is not outer and overlap(card.corners_px, outer.corners_px) > 0.6
        ]
        # A mat with cards on it, or a card with diamonds or a panel on it.
        if _holds_cards(outer, inner):
            dropped.add(outer)
        else:
            dropped.update(inner)
    return [card for card in distinct if card not in dropped]


def _holds_cards(outer: Framed, inner: list[Framed]) -> bool:
    worths = sorted((_worth(card) for card in inner), reverse=True)
    if outer.confidence < 0.995 and sum(card.confidence > 0.995 for card in inner) >= 4:
        return True  # a deal can pass for the pips of one great card
    if outer.playing_face > 0.5 and outer.confidence > 0.9:
        return sum(card.playing_face > 0.5 and card.confidence > 0.95 for card in inner) > 1
    return sum(worths[:1]) > 1.5 * _worth(outer) or sum(worths[1:]) > 2.5 * _worth(outer)


def _worth(card: Framed) -> float:
    """Many things pass for a plain back, and few for a face."""
    return card.confidence**8 * card.in_view * (1 + 9 * card.playing_face + 3 * card.picture)
