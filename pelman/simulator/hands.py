"""The players' hands: where they rest and how they get to a card."""

import math

from pelman.simulator.deals import Deal
from pelman.simulator.lens import Lens
from pelman.simulator.motion import Pose, Track

HOVER = 0.45  # card widths above the table
FIRST_SEAT = math.radians(158)  # at the near end of the picture's left edge
ARM_HALF_WIDTH = 0.72
# From the fingertips to the middle of the card that they hold.
GRIP_OFFSET = 0.22


class Hand:
    """Its track follows the fingertips. The arm runs from there to a shoulder out of view."""

    def __init__(self, seat: int, left: bool, shoulder: Pose, rest: Pose) -> None:
        self.seat = seat
        self.left = left
        self.shoulder = shoulder
        self.rest = rest
        self.track = Track(rest)

    def bearing(self, spot: Pose) -> float:
        """The direction from a spot to the shoulder."""
        return math.atan2(self.shoulder.y - spot.y, self.shoulder.x - spot.x)

    def holding(self, card: Pose) -> Pose:
        spot = card.shifted(self.bearing(card), GRIP_OFFSET)
        return Pose(spot.x, spot.y, z=card.z + 0.1, grip=1.0)

    def clear_of(self, card: Pose, by: float = 1.25) -> Pose:
        spot = card.shifted(self.bearing(card), by)
        return Pose(spot.x, spot.y, z=HOVER, grip=0.3)

    def covers(self, card: Pose, t: float) -> bool:
        tips = self.track.at(t) or self.rest
        bearing = self.bearing(tips)
        dx, dy = card.x - tips.x, card.y - tips.y
        along = dx * math.cos(bearing) + dy * math.sin(bearing)
        across = dy * math.cos(bearing) - dx * math.sin(bearing)
        return math.hypot(min(0.0, along - ARM_HALF_WIDTH), across) < ARM_HALF_WIDTH + 0.7


def seat_direction(seat: int, players: int) -> float:
    return FIRST_SEAT + math.tau * seat / players


def beyond_deal(deal: Deal, direction: float, clearance: float) -> float:
    """How far from the middle one must go in a direction to be `clearance` outside the deal."""
    x, y = (reach + clearance for reach in deal.reach)
    return 1 / max(abs(math.cos(direction)) / x, abs(math.sin(direction)) / y)


def seat_hands(seat: int, players: int, deal: Deal, lens: Lens) -> tuple[Hand, Hand]:
    """The right hand rests at the edge of the view, and the left just outside it."""
    direction = seat_direction(seat, players)
    edge = max(lens.edge(direction), beyond_deal(deal, direction, 0.9))
    body = Pose(0, 0).shifted(direction, edge + 6)
    resting = Pose(0, 0, z=0.1).shifted(direction, max(edge - 1.3, beyond_deal(deal, direction, 0.75)))
    hidden = Pose(0, 0, z=0.1).shifted(direction, edge + 2.5).shifted(direction + math.pi / 2, 1.5)
    return (
        Hand(seat, False, body.shifted(direction - math.pi / 2, 1.2), resting),
        Hand(seat, True, body.shifted(direction + math.pi / 2, 3.5), hidden),
    )
