"""Choosing where things are put down."""

import math
import random
from collections.abc import Sequence

from pelman.simulator.deals import Deal
from pelman.simulator.hands import beyond_deal
from pelman.simulator.lens import Lens
from pelman.simulator.motion import Pose, corners, overlap

# Returns in real games: a median of 0.10 card widths off, nine in ten within 0.21, the worst 0.39.
MEDIAN_STRAY = 0.10
STRAY_SPREAD = math.log(0.21 / MEDIAN_STRAY) / 1.28
WORST_STRAY = 0.39
# Well past the half a card width at which a return becomes a fault.
LEAST_MISPLACEMENT = 0.85
# The share of the picture's width that a knock may take out of view.
KNOCK_ROOM = 0.04


class NoRoom(ValueError):
    """The script moves a card to a free spot, and the view holds none."""


def honest_stray(rng: random.Random) -> float:
    return min(WORST_STRAY, MEDIAN_STRAY * math.exp(rng.gauss(0, STRAY_SPREAD)))


class Spots:
    def __init__(self, deal: Deal, lens: Lens, rng: random.Random) -> None:
        self._deal = deal
        self._lens = lens
        self._rng = rng
        self._outside: list[Pose] = []

    def honest_return(self, place: Pose, stray: float, others: Sequence[Pose]) -> Pose:
        """`stray` from the place, a little skewed, and on as little of its neighbours as may be."""
        rng = self._rng
        dealt = min((spot.pose for spot in self._deal.spots), key=place.distance)
        # Skew is measured from the deal, so that it does not add up over a game.
        skew = (place.angle - dealt.angle + math.pi / 4) % (math.pi / 2) - math.pi / 4
        straight = place.angle - (skew if abs(skew) < 0.3 else 0)
        options = [
            place.shifted(rng.uniform(0, math.tau), stray)._replace(angle=straight + rng.gauss(0, 0.06))
            for _ in range(8)
        ]
        return min(options, key=lambda pose: 10 * self.crowding(pose, others) + pose.distance(dealt))

    def free_near(self, place: Pose, others: Sequence[Pose]) -> Pose:
        """The nearest empty spot in view that is clearly not `place`; a hole in the deal, if one is close."""
        holes = [spot.pose for spot in self._deal.spots if place.distance(spot.pose) > LEAST_MISPLACEMENT]
        start = self._rng.uniform(0, math.tau)
        around = [
            place.shifted(start + math.tau * step / 24, radius / 4)
            for radius in range(5, 48)
            for step in range(24)
        ]
        ranked = [(place.distance(pose) - 1.5, pose) for pose in holes]
        ranked += [(place.distance(pose), pose) for pose in around]
        for _, pose in sorted(ranked):
            in_view = self._lens.sees(
                corners(pose, 1, self._deal.card_height), self._lens.size[0] * KNOCK_ROOM
            )
            if in_view and not self.crowding(pose, [*others, *self._outside], margin=0.04):
                return pose
        raise NoRoom("There is no free spot in view: give the camera a wider margin.")

    def outside(self, direction: float, size: float) -> Pose:
        """A spot of its own at the edge of the view and clear of the deal, for a pile or a mug."""
        while True:
            least = beyond_deal(self._deal, direction, size / 2 + 0.45)
            pose = Pose(0, 0).shifted(direction, max(least, self._lens.edge(direction) - size * 0.7))
            if all(pose.distance(other) > 2.1 for other in self._outside):
                self.reserve(pose)
                return pose
            direction += 0.07
            size += 0.01

    def reserve(self, spot: Pose) -> None:
        self._outside.append(spot)

    def vacate(self, spot: Pose) -> None:
        self._outside = [other for other in self._outside if other.distance(spot)]

    def crowding(self, pose: Pose, others: Sequence[Pose], margin: float = 0.0) -> float:
        return sum(overlap(pose, other, self._deal.card_height, margin) for other in others)
