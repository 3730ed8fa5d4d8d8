"""Tells cards from the pattern of what they lie on: checks, floor tiles and outlines printed on a mat."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.crops import flatten, grown
from vision.framer import Framed
from vision.frames.frame import Image
from vision.likeness import OPPONENTS, log_levels

# In log levels.
_SAME_PAINT = 0.03
_BLANK = 0.025


@dataclass(frozen=True, eq=False)
class Suspect:
    card: Framed
    is_check: bool
    colour: Image
    step: float | None  # from the table's colour to its own, if it is blank and much the same

    @classmethod
    def of(cls, card: Framed, bgr: Image) -> "Suspect":
        if card.back < 0.3:
            return cls(card, False, np.full(3, np.inf), None)
        levels = log_levels(flatten(bgr, card.corners_px, (36, 36), 0.4))
        colour = levels[11:-11, 11:-11].mean(axis=(0, 1))
        return cls(card, _is_check(levels), colour, _step_from_table(levels) if card.back > 0.5 else None)


def without_patterns(suspects: list[Suspect]) -> list[Framed]:
    suspects = [each for each in suspects if not each.is_check]
    # Wooden tiles on a wooden table look blank too, but there are many, and no two woods are quite alike.
    sure = {each: each.step for each in suspects if each.step is not None and each.card.confidence > 0.97}
    tiles = len(sure) > 5 and np.median(list(sure.values())) > _SAME_PAINT
    # So does a plain back among its fellows, but those at the corners of the deal do not.
    evident = np.array(
        [each.colour for each in suspects if each.step is None and each.card.confidence > 0.97]
    )
    fellows = [
        each for each in sure if (np.abs(evident.reshape(-1, 3) - each.colour).max(axis=1) < 0.2).sum() >= 3
    ]
    return [each.card for each in suspects if each.step is None or each in (sure if tiles else fellows)]


def empty_outlines(cards: list[Framed], bgr: Image) -> list[Framed]:
    """Blanks in the very paint of the table around the deal. Close neighbours hide that from a `Suspect`."""
    insides = {
        card: log_levels(flatten(bgr, card.corners_px, (16, 16), -0.2)) for card in cards if card.back > 0.9
    }
    blanks = [card for card, inside in insides.items() if inside.std(axis=(0, 1)).mean() < _BLANK]
    if not blanks:
        return []
    step = max(1, bgr.shape[1] // 160)
    small = bgr[::step, ::step]
    taken = np.zeros(small.shape[:2], np.uint8)
    for card in cards:
        cv2.fillConvexPoly(taken, (grown(card.corners_px, 1.4) / step).astype(np.int32), (1,))
    spots, colours = np.argwhere(taken == 0)[:, ::-1] * step, log_levels(small)[taken == 0]

    def is_table(card: Framed) -> bool:
        nearest = np.argsort(((spots - card.corners_px.mean(axis=0)) ** 2).sum(axis=1))[:200]
        light, *hues = np.abs(
            OPPONENTS @ (insides[card].mean(axis=(0, 1)) - np.median(colours[nearest], axis=0))
        )
        return bool(light < 0.1 and max(hues) < 0.02)

    return [card for card in blanks if len(spots) and is_table(card)]


def _is_check(levels: Image) -> bool:
    """Four flat colours meet at the corners of a check, with no gap between them."""
    out, within, crossings = slice(1, 7), slice(9, 15), 0
    for turn in range(4):
        corner = np.rot90(levels, turn)
        quarters = np.array([corner[y, x].reshape(-1, 3) for y in (out, within) for x in (out, within)])
        opposite, one_side, other_side, _ = quarters.mean(axis=1)
        step = min(np.abs(opposite - one_side).max(), np.abs(opposite - other_side).max())
        crossings += step > 0.1 + 2 * quarters.std(axis=1).max()
    return crossings >= 2


def _step_from_table(levels: Image) -> float | None:
    inside = levels[11:-11, 11:-11].reshape(-1, 3)
    around = np.concatenate([levels[3:6], levels[-6:-3], levels[:, 3:6], levels[:, -6:-3]], None).reshape(
        -1, 3
    )
    ground = np.median(inside, axis=0)
    spread = np.abs(inside - ground).max(axis=1)
    alike = np.abs(around - ground).max(axis=1) < 0.06 + np.percentile(spread, 75)
    if alike.mean() < 0.5 or np.median(spread) > 0.2:
        return None
    return float(np.abs(around[alike].mean(axis=0) - inside.mean(axis=0)).max())
