"""The players' hands: where they rest and how they get to a card."""

import math
from typing import NamedTuple

from pelman.simulator.deals import Deal
from pelman.simulator.game import Game, Seat
from pelman.simulator.lens import Lens
from pelman.simulator.motion import Pose, Track

HOVER = 0.45  # card widths above the table
FIRST_SEAT_DEGREES = 158  # at the near end of the picture's left edge
ARM_HALF_WIDTH = 0.72
FOREARM = 6.2  # from the fingertips to the elbow
UPPER_ARM = 4.5
# From the fingertips to the middle of the card that they hold.
GRIP_OFFSET = 0.22


class Limb(NamedTuple):
    origin: Pose
    direction: float
    start: float  # card widths along that way
    end: float

    def covers(self, card: Pose) -> bool:
        dx, dy = card.x - self.origin.x, card.y - self.origin.y
        along = dx * math.cos(self.direction) + dy * math.sin(self.direction)
        across = dy * math.cos(self.direction) - dx * math.sin(self.direction)
        return math.hypot(along - min(max(along, self.start), self.end), across) < ARM_HALF_WIDTH + 0.7


class Hand:
    """Its track follows the fingertips. The arm runs from there, by the elbow, to a shoulder out of view."""

    def __init__(self, player: int, seat: Seat, left: bool, shoulder: Pose, rest: Pose, lap: Pose) -> None:
        self.player = player
        self.seat = seat
        self.left = left
        self.shoulder = shoulder
        self.rest = rest
        self.lap = lap  # out of view
        self.track = Track(rest)

    def bearing(self, spot: Pose) -> float:
        """The direction from a spot to the shoulder."""
        return math.atan2(self.shoulder.y - spot.y, self.shoulder.x - spot.x)

    def forearm(self, tips: Pose) -> float:
        """The direction from the fingertips to the elbow, which sticks out away from the body."""
        return self.bearing(tips) + math.radians(self.seat.elbow) * (1 if self.left else -1)

    def elbow(self, tips: Pose) -> Pose:
        return tips.shifted(self.forearm(tips), FOREARM)

    def upper_arm(self, tips: Pose) -> float:
        """The direction from the elbow to the shoulder, which leans back when the hand is near."""
        shoulder = tips.shifted(self.bearing(tips), max(tips.distance(self.shoulder), FOREARM + UPPER_ARM))
        elbow = self.elbow(tips)
        return math.atan2(shoulder.y - elbow.y, shoulder.x - elbow.x)

    def holding(self, card: Pose) -> Pose:
        spot = card.shifted(self.forearm(card), GRIP_OFFSET)
        return Pose(spot.x, spot.y, z=card.z + 0.1, grip=1.0)

    def clear_of(self, card: Pose, by: float = 1.25) -> Pose:
        spot = card.shifted(self.forearm(card), by)
        return Pose(spot.x, spot.y, z=HOVER, grip=0.3)

    def limbs(self, t: float) -> tuple[Limb, Limb]:
        tips = self.track.at(t) or self.rest
        forearm = Limb(tips, self.forearm(tips), ARM_HALF_WIDTH, FOREARM)
        return forearm, Limb(self.elbow(tips), self.upper_arm(tips), 0, math.inf)


def seats_of(game: Game) -> list[Seat]:
    players = len(game.rules.players)
    if game.seats and len(game.seats) != players:
        raise ValueError(f"{players} players cannot sit in {len(game.seats)} seats.")
    evenly = [Seat(FIRST_SEAT_DEGREES + 360 * i / players, shoulders=(1.2, 3.5)) for i in range(players)]
    return list(game.seats) or evenly


def beyond_deal(deal: Deal, direction: float, clearance: float) -> float:
    """How far from the middle one must go in a direction to be `clearance` outside the deal."""
    x, y = (reach + clearance for reach in deal.reach)
    return 1 / max(abs(math.cos(direction)) / x, abs(math.sin(direction)) / y)


def seat_hands(player: int, seat: Seat, deal: Deal, lens: Lens) -> tuple[Hand, Hand]:
    """The usual hand rests at the edge of the view, and the other just outside it."""
    direction = math.radians(seat.degrees)
    aside = math.pi / 2 * (1 if seat.left_handed else -1)
    edge = max(lens.edge(direction), beyond_deal(deal, direction, 0.9))
    body = Pose(0, 0).shifted(direction, edge + 6)
    resting = Pose(0, 0, z=0.1).shifted(direction, max(edge - 1.3, beyond_deal(deal, direction, 0.75)))
    lap = Pose(0, 0, z=0.1).shifted(direction, edge + 2.5).shifted(direction - aside, 1.5)
    usual, other = seat.shoulders
    return (
        Hand(player, seat, seat.left_handed, body.shifted(direction + aside, usual), resting, lap),
        Hand(player, seat, not seat.left_handed, body.shifted(direction - aside, other), lap, lap),
    )
