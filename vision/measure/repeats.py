"""Keeps the better of two sightings of one card."""

import math

import numpy as np

from calibration.fitting import sides
from vision.finder import overlap
from vision.measure.decks import CLEAR
from vision.tracking.cards import Sighting


def one_for_each_card(kept: list[Sighting], fresh: list[Sighting], card_height: float) -> list[Sighting]:
    return _one_for_each_face(_one_for_each_back(kept, fresh), card_height)


def _one_for_each_back(kept: list[Sighting], fresh: list[Sighting]) -> list[Sighting]:
    """A back that lies across a printed outline may be cut out twice, once by that outline."""

    def fault(seen: Sighting) -> float:
        return 0.15 * (seen.unlike_back + (seen in fresh)) - seen.in_view

    backs = [seen for seen in kept + fresh if seen.side == "down"]
    repeats: set[Sighting] = set()
    for seen in fresh:
        for other in backs if seen.side == "down" else ():
            is_rival = (
                other is not seen and not repeats & {seen, other} and math.dist(seen.at, other.at) < 0.5
            )
            if is_rival and overlap(seen.corners, other.corners) + overlap(other.corners, seen.corners) > 1.3:
                repeats.add(max(seen, other, key=fault))
    return [seen for seen in kept + fresh if seen not in repeats]


def _one_for_each_face(sightings: list[Sighting], card_height: float) -> list[Sighting]:
    """A face that lies on another card may be cut out twice, once with some of that card."""

    def fault(seen: Sighting) -> float:
        return (
            float(np.abs(np.log(sides(seen.corners) / (1, card_height))).sum())
            - seen.in_view
            - seen.spotted_face / 2
        )

    faces: list[Sighting] = []
    for seen in sorted((seen for seen in sightings if seen.side == "up"), key=fault):
        most = 0.5 if seen.in_view > CLEAR - 0.05 or seen.looks > 2 else 0.3
        most = most if seen.spotted_face > 0.4 else 0.15  # it may be what is left in view of a back
        if all(overlap(seen.corners, other.corners) < most for other in faces):
            faces.append(seen)
    return [seen for seen in sightings if seen.side != "up" or seen in faces]
