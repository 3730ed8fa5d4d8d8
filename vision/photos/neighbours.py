"""A second search, beside the cards that have been found, now that their size and their backs are known."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.fitting import sides
from calibration.plane import Points, project
from vision.frames.frame import Image
from vision.likeness import OPPONENTS, SAME_DESIGN, distances, log_levels, thumbnail
from vision.nets.crops import UNIT_SQUARE, flatten, grown, size_px, square_to
from vision.nets.framer import Framed, frame_card
from vision.nets.locator import CARD_PX, CORE_SHARE
from vision.photos.finder import Markings, outlines_in, overlap, scale_for, shrunk

_SAME_PAINT = np.array([0.16, 0.05, 0.05])  # in log levels: brightness, and two kinds of colour
_ANOTHER_PAINT = 0.35
_FAINT = 0.15
_GIVE_FOR_FACES = 1.35  # backs get none: a faint one is marked only at the scale that suits it best
_OF_THE_DESIGN = 0.94  # the confidence in a back that only its design vouches for
_SAME_SIZE = 0.03
_SWOLLEN = 0.12  # a clear face is cut again only if its outline has run on to the table's pattern
_INSET = 0.78  # of a tile's sides: its picture, within the margin
_TOUCHING_THE_EDGE = 0.2  # of a card's width


def in_gaps(bgr: Image, cards: list[Framed], polish: int = 0, tiles: bool = True) -> list[Framed]:
    """Cards too faint for the locator, sought where the rows and columns of the others lead."""
    if len(cards) < 3:
        return []
    outlines = np.array([card.corners_px for card in cards])
    tried = outlines.mean(axis=1)
    found: list[Framed] = []
    for corners in outlines:
        to_pixels, width = square_to(corners), sides(corners)[0]
        steps = project(np.linalg.inv(to_pixels), outlines.mean(axis=1)) - 0.5
        along, aside = np.abs(steps).max(axis=1), np.abs(steps).min(axis=1)
        beyond = -steps[(along > 0.95) & (along < 2.4) & (aside < 0.25)]
        between = steps[(along > 1.9) & (along < 3.2) & (aside < 0.3)] / 2
        for step in (*beyond, *between):
            guess = project(to_pixels, UNIT_SQUARE + step)
            inside = np.maximum(-guess, guess - bgr.shape[1::-1]).max() < _TOUCHING_THE_EDGE * width
            if inside and np.linalg.norm(tried - guess.mean(axis=0), axis=1).min() > width / 2:
                tried = np.vstack([tried, guess.mean(axis=0)])
                framed = _in_gap(bgr, guess, polish, tiles)
                if framed and all(overlap(framed.corners_px, c.corners_px) < 0.3 for c in cards + found):
                    found.append(framed)
    return found


def faintly_marked(bgr: Image, markings: Markings, cards: list[Framed], polish: int = 0) -> list[Framed]:
    """The size of so faint a mark says nothing, so each is given that of the nearest card."""
    if not cards:
        return []
    outlines = np.array([card.corners_px for card in cards])
    found = []
    give = _GIVE_FOR_FACES if all(card.playing_face > 0.5 for card in cards) else 1
    for marked, corners in markings.outlines(scale_for(outlines), (_FAINT,), give):
        steps = corners.mean(axis=0) - outlines.mean(axis=1)
        nearest = np.linalg.norm(steps, axis=1).argmin()
        is_beside = 0.8 < np.linalg.norm(steps[nearest]) / size_px(outlines[nearest]) < 2.4
        if marked < 3 * _FAINT and is_beside:
            found.append(
                frame_card(bgr, grown(corners, size_px(outlines[nearest]) / size_px(corners)), polish)
            )
    return list(filter(None, found))


def like_the_back(bgr: Image, back: Framed, cards: list[Framed], polish: int = 0) -> list[Framed]:
    """Patches of its paint and its size. On a bold pattern the locator may mark everything, or nothing."""
    scale = scale_for(back.corners_px[None]) / 2
    paint = log_levels(cv2.blur(flatten(bgr, back.corners_px, (8, 8), -0.15), (3, 3))).mean(axis=(0, 1))
    soft = cv2.GaussianBlur(shrunk(bgr, scale), (0, 0), 1.2)  # or a coarse design would ripple through
    gaps = cv2.transform(log_levels(soft) - paint, OPPONENTS)
    alike = cv2.inRange(gaps, -_SAME_PAINT, _SAME_PAINT) / np.float32(255)
    reach = round(CARD_PX * (1 - CORE_SHARE) / 2)
    found: list[Framed] = []
    for _, corners in outlines_in(cv2.blur(alike, (reach, reach)), 2 * scale, bars=(0.9,)):
        is_its_size = 0.6 < size_px(corners) / size_px(back.corners_px) < 1.4
        if is_its_size and all(overlap(corners, card.corners_px) < 0.3 for card in cards):
            guess = grown(corners, size_px(back.corners_px) / size_px(corners))
            found += filter(None, [_as_a_back(bgr, guess, back, polish)])
    return found


def _as_a_back(bgr: Image, guess_px: Points, back: Framed, polish: int) -> Framed | None:
    """The framer doubts a back with no border, but its design is known."""
    framed = frame_card(bgr, guess_px, polish)
    if framed and framed.confidence > _OF_THE_DESIGN:
        return framed
    design = thumbnail(bgr, back.corners_px)[None]
    for corners in [framed.corners_px, guess_px] if framed else [guess_px]:
        is_its_size = np.abs(np.log(sides(corners) / sides(back.corners_px))).max() < 0.2
        if is_its_size and distances(thumbnail(bgr, corners)[None], design).item() < SAME_DESIGN:
            return replace(back, corners_px=corners, confidence=_OF_THE_DESIGN)
    return framed


def cut_alike(bgr: Image, cards: list[Framed], polish: int = 0) -> list[Framed]:
    """A frame printed on a tile may have been taken for its edge. Twins must be cut alike to be matched."""
    if len(cards) < 4:
        return cards
    cards = [_to_its_edge(bgr, card) if card.back > 0.9 else card for card in cards]
    centres = np.array([card.corners_px.mean(axis=0) for card in cards])
    sizes = np.array([size_px(card.corners_px) for card in cards])
    nearest = np.argsort(np.linalg.norm(centres[:, None] - centres, axis=2))[:, 1:6]

    def recut(card: Framed, usual: float) -> Framed:
        def misfit(card: Framed) -> float:
            return abs(size_px(card.corners_px) / usual - 1)

        if misfit(card) < (_SWOLLEN if card.is_surely_a_face else _SAME_SIZE):
            return card
        times = usual / size_px(card.corners_px)
        again = frame_card(bgr, grown(card.corners_px, times), polish)
        if again is None and 1.12 < times < 1.7 and card.picture > 0.3:  # its margin is as pale as the table
            return replace(card, corners_px=grown(card.corners_px, times))
        is_as_likely = again and again.confidence > card.confidence - 0.02
        return min(card, again, key=misfit) if again and is_as_likely else card

    return list(map(recut, cards, np.median(sizes[nearest], axis=1)))


def _to_its_edge(bgr: Image, back: Framed) -> Framed:
    """Beyond a printed frame the back's paint goes on, equally far on every side, and then stops."""
    levels = cv2.transform(log_levels(flatten(bgr, back.corners_px, (80, 80), 0.3)), OPPONENTS)
    # From well inside each side outwards, in fiftieths of the card. The outline is at 10.
    rays = np.array([np.rot90(levels, turn)[24::-1, 22:-22].mean(axis=1) for turn in range(4)])
    unlike = np.linalg.norm(rays - np.median(rays[:, :8], axis=(0, 1)), axis=2)[:, 11:]
    margins = (1 + (unlike > _ANOTHER_PAINT).argmax(axis=1)) / 50
    if margins.min() < 0.06 or np.ptp(margins) > 0.05 or margins.max() > 0.2:
        return back
    return replace(back, corners_px=grown(back.corners_px, 1 + 2 * margins.mean()))


def _in_gap(bgr: Image, gap_px: Points, polish: int, tiles: bool) -> Framed | None:
    # A guess that is a little too small finds less than one that is too large.
    whole_card = frame_card(bgr, gap_px, polish) or frame_card(bgr, grown(gap_px, 1.12), polish)
    framed = whole_card or (frame_card(bgr, grown(gap_px, _INSET), polish) if tiles else None)
    if framed is None or framed.confidence < 0.5:
        return None
    # How many times as wide and as tall the gap is.
    shares = (project(np.linalg.inv(square_to(framed.corners_px)), gap_px) * (UNIT_SQUARE - 0.5)).sum(axis=0)
    is_inset = 1.12 < shares.prod() ** 0.5 < 1.7 and overlap(framed.corners_px, gap_px) > 0.9
    if is_inset and framed.picture > 0.5 and framed.confidence > 0.9:  # its margin is as pale as the table
        whole = project(square_to(framed.corners_px), (UNIT_SQUARE - 0.5) * shares + 0.5)
        return replace(framed, corners_px=whole)
    is_swollen = shares.min() < 0.87 < shares.max() and overlap(gap_px, framed.corners_px) > 0.85
    if is_swollen and framed.confidence > 0.9:  # it has run on to a line of the table's pattern
        return replace(framed, corners_px=gap_px)
    return whole_card
