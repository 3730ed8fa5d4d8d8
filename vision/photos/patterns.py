"""Tells cards from the pattern of what they lie on: a damask, tiles, a board or a printed mat.

The nets judge each thing alone, and of a pattern's many cells a few always pass. Here it is judged by the
rest of the picture. A thing is part of the table if the table has more of it, or goes on through it.
"""

from collections.abc import Sequence
from itertools import compress

import cv2
import numpy as np

from vision.frames.frame import Image
from vision.likeness import OPPONENTS, SAME_DESIGN, distances, log_levels, thumbnail
from vision.nets.crops import flatten, grown, size_px
from vision.nets.framer import Framed, as_it_lies
from vision.photos.twins import Likenesses, Twins

# Of `Twins.crookedness`. A careful hand deals to about 0.007.
_IN_STEP, _PERFECT_STEP = 0.0045, 0.0025
_APPEALS = 5
_A_BOARD = 4  # squares. Fewer do not overrule a sure card
_FAR_APART = 3.5  # card widths
# In log levels.
_BLANK = 0.018
_RULED = 0.1


def cells_among(cards: list[Framed], bgr: Image, others: Sequence[Framed] = ()) -> set[Framed]:
    """Those that are part of the table. `others` have been found too, and are not in question."""
    suspects = [card for card in cards if not card.is_surely_a_face]
    found = [*cards, *others]
    cells = _squares(suspects, others, bgr) | _empty_outlines(found, bgr)
    return cells | _repeats([card for card in suspects if card not in cells], found, bgr)


def _repeats(suspects: list[Framed], found: list[Framed], bgr: Image) -> set[Framed]:
    likenesses = Likenesses(bgr)
    centres = np.array([card.corners_px.mean(axis=0) for card in found])
    sizes = np.array([size_px(card.corners_px) for card in found])
    cells: set[Framed] = set()
    cleared: set[Framed] = set()
    backs: list[Framed] = []
    for card in sorted(suspects, key=lambda card: -card.confidence):
        if card in cells or card in cleared or _is_one_of(card, backs, bgr):
            continue
        least = _least_likeness(card)
        twins, size = likenesses.twins(card.corners_px, least), size_px(card.corners_px)
        at = np.linalg.norm(twins.centres_px[:, None] - centres, axis=2) < 0.3 * size
        at &= np.abs(np.log(sizes / size)) < 0.3
        alike = {card, *compress(found, at.any(axis=0))}.intersection(suspects)
        if _is_a_motif(card, twins) or _is_a_pattern(card, twins, ~at.any(axis=1) & ~twins.cut, bgr):
            cells |= {each for each in alike if _least_likeness(each) <= least}
        elif len(alike) > 8:
            cleared |= alike
        if card not in cells and card.back > 0.5 and card.confidence > 0.98:
            backs.append(card)
    return cells


def _is_one_of(card: Framed, backs: list[Framed], bgr: Image) -> bool:
    """Of the sure backs that have stood the test. Any blank of the cloth passes for a plain one's twin."""
    same_size = [
        each for each in backs if abs(size_px(each.corners_px) / size_px(card.corners_px) - 1) < 0.15
    ]
    if card.back < 0.5 or len(same_size) < 4:
        return False
    own, *theirs = (thumbnail(bgr, each.corners_px) for each in (card, *same_size[-8:]))
    return bool((distances(own[None], np.array(theirs)) < SAME_DESIGN).sum() >= 4)


def _least_likeness(card: Framed) -> float:
    """A tile on a board has the outline of a square. It takes more than that to overrule the nets."""
    return 0.78 if card.confidence > 0.97 else 0.66


def _is_a_motif(card: Framed, twins: Twins) -> bool:
    """No deck has a picture so often, and backs that bear one lie side by side."""
    if card.back > 0.5 or len(twins.centres_px) < 3:
        return False
    apart = np.linalg.norm(twins.centres_px[:, None] - twins.centres_px, axis=2)
    return bool(np.median(np.sort(apart)[:, 1]) > _FAR_APART * size_px(card.corners_px))


def _is_a_pattern(card: Framed, twins: Twins, passed_over: Image, bgr: Image) -> bool:
    """Backs lie askew and are all found. Cells are in step, run off the picture, and are passed over."""
    crookedness, cut = twins.crookedness(), twins.cut.sum()
    in_step = crookedness < _IN_STEP
    if cut and (crookedness < _PERFECT_STEP or (in_step and passed_over.sum() + cut >= 3)):
        return True
    if not (cut or in_step) or passed_over.sum() < (3 if in_step else max(2, 0.3 * len(passed_over))):
        return False
    # Faint backs are passed over too, but only by the locator.
    shifts = twins.centres_px[passed_over][:_APPEALS] - card.corners_px.mean(axis=0)
    appeals = [as_it_lies(bgr, card.corners_px + shift, "framer").confidence for shift in shifts]
    return bool(np.mean(appeals) < 0.5)


def _squares(suspects: list[Framed], others: Sequence[Framed], bgr: Image) -> set[Framed]:
    """Of a board. Whatever stands on one makes it unlike the rest, but it still shares their corners."""
    found = [*suspects, *(card for card in others if not card.is_surely_a_face)]
    corners = np.array([card.corners_px for card in found])

    def adjoining(square: Framed) -> list[Framed]:
        apart = np.linalg.norm(corners[:, :, None] - square.corners_px, axis=3).min(axis=2)
        return list(compress(found, (apart < 0.1 * size_px(square.corners_px)).sum(axis=1) == 2))

    in_question = [card for card in found if card in suspects or adjoining(card)]
    squares = [card for card in in_question if card.confidence > 0.7 and _is_a_check(card, bgr)]
    for square in squares:  # the list grows
        squares += [card for card in adjoining(square) if card not in squares]
    return {card for card in squares if len(squares) >= _A_BOARD or card.confidence < 0.995}


def _is_a_check(card: Framed, bgr: Image) -> bool:
    """Two colours cross with no gap between them, at its own corners and at those round it."""
    levels = log_levels(flatten(bgr, card.corners_px, (64, 64), 1.5))
    quarters = levels.reshape(4, 16, 4, 16, 3)[:, [5, 6, 9, 10]][:, :, :, [5, 6, 9, 10]]
    colours = quarters.reshape(4, 2, 2, 4, 2, 2, 3).mean(axis=(2, 5))
    one, other = colours[:, [0, 1], :, [0, 1]], colours[:, [0, 1], :, [1, 0]]  # the two diagonals
    step = np.abs(one.mean(axis=0) - other.mean(axis=0)).max(axis=2)
    unevenness = np.abs([one[0] - one[1], other[0] - other[1]]).max(axis=(0, 3))
    crossings = step > 0.1 + 1.5 * unevenness
    return bool(crossings[1:3, 1:3].sum() >= 2 and crossings.sum() >= 4)


def _empty_outlines(found: list[Framed], bgr: Image) -> set[Framed]:
    """Blanks in the very paint of the table round the deal, and their like where glare has changed it."""
    insides = {
        card: log_levels(flatten(bgr, card.corners_px, (16, 16), -0.2)) for card in found if card.back > 0.5
    }
    blanks = [
        card for card, inside in insides.items() if _roughness(inside) < _BLANK and _is_ruled(card, bgr)
    ]
    if not blanks:
        return set()
    paints = {card: np.median(insides[card], axis=(0, 1)) for card in blanks}
    step = max(1, bgr.shape[1] // 160)
    small = bgr[::step, ::step]
    taken = np.zeros(small.shape[:2], np.uint8)
    sure = [[card] for card in found if card.confidence > 0.98]
    for together in (blanks, *sure):  # what lies among the blanks may be one more, that was not found
        corners = grown(np.array([card.corners_px for card in together]), 1.4).reshape(-1, 2) / step
        cv2.fillConvexPoly(taken, cv2.convexHull(corners.astype(np.int32)), (1,))
    spots, colours = np.argwhere(taken == 0)[:, ::-1] * step, log_levels(small)[taken == 0]

    def is_table(card: Framed) -> bool:
        nearest = np.argsort(((spots - card.corners_px.mean(axis=0)) ** 2).sum(axis=1))[:200]
        light, *hues = np.abs(OPPONENTS @ (paints[card] - np.median(colours[nearest], axis=0)))
        # A cloth of black and white is grey on the whole.
        as_light = np.abs((colours[nearest] - paints[card]) @ OPPONENTS[0]) < 0.15
        return bool(light < 0.1 and max(hues) < 0.02 and as_light.mean() > 0.4)

    empty = [card for card in blanks if len(spots) and is_table(card)]
    for known in empty if len(empty) >= 3 else ():  # the list grows: glare changes the paint by degrees
        empty += [c for c in blanks if c not in empty and np.abs(paints[c] - paints[known]).max() < 0.2]
    return set(empty)


def _is_ruled(card: Framed, bgr: Image) -> bool:
    """A line runs all round it. A tile on a table of the same wood has only a shadow, on one or two sides."""
    levels = log_levels(flatten(bgr, card.corners_px, (48, 48), 0.1))
    edges = [np.median(np.rot90(levels, turn)[:12, 10:-10], axis=1) for turn in range(4)]
    return bool(min(np.abs(edge - edge[-1]).max() for edge in edges) > _RULED)


def _roughness(levels: Image) -> float:
    """Less the slope of the light, and a crest."""
    slope = cv2.resize(cv2.resize(levels, (2, 2), interpolation=cv2.INTER_AREA), (32, 32))[8:24, 8:24]
    slope = 2 * slope - slope.mean(axis=(0, 1))
    rest = levels - slope
    return float(np.median(np.abs(rest - np.median(rest, axis=(0, 1)))))
