"""Keeps the better of two cutouts of one card."""

import math
from itertools import product

import numpy as np

from calibration.fitting import sides
from vision.evidence import CLEAR
from vision.measure.cutouts import Cutout
from vision.photos.finder import overlap


def one_for_each_card(kept: list[Cutout], fresh: list[Cutout], card_height: float) -> list[Cutout]:
    """A card that lies across another, or across a printed outline, may be cut out twice."""

    def fault(cutout: Cutout) -> float:
        seen = cutout.sighting
        misshapen = float(np.abs(np.log(sides(seen.corners) / (1, card_height))).sum())
        return misshapen - seen.in_view - min(seen.log_odds, 6) / 8 + 0.1 * (cutout in fresh)

    repeats: set[Cutout] = set()
    for new, other in product(fresh, kept + fresh):
        is_near = (
            new.sighting.side == other.sighting.side and math.dist(new.sighting.at, other.sighting.at) < 1
        )
        if is_near and other is not new and not repeats & {new, other}:
            better, worse = sorted((new, other), key=fault)
            if overlap(worse.sighting.corners, better.sighting.corners) > _most_overlap(worse):
                repeats.add(worse)
    return [each for each in kept + fresh if each not in repeats]


def _most_overlap(cutout: Cutout) -> float:
    if cutout.sighting.side == "down":
        return 0.65
    return 0.5 if cutout.sighting.in_view > CLEAR - 0.05 or cutout.looks > 2 else 0.3
