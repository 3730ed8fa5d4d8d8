"""Who really started a game, going by where the players sat in the one before.

The referee learns the seats afresh in each game, and takes the first arm for that of whoever was to start.
"""

from collections.abc import Mapping

import numpy as np

from calibration.plane import Points
from pelman.refereeing import Refereeing
from referee.observations import Reached

Seats = Mapping[str, Points]  # the way in the picture from the cards to each player

# An arm tells who starts only if it comes from this near one seat, and twice as far from any other.
SAME_SEAT_WITHIN_DEGREES = 30


def seats_in(refereeing: Refereeing) -> Seats:
    turns = refereeing.game.view().turns
    seats: dict[str, Points] = {}
    for t, bearing in _arms(refereeing):
        if turn := next((turn for turn in reversed(turns) if turn.t <= t), None):
            seats[turn.player] = seats.get(turn.player, np.zeros(2)) + bearing
    return seats


def starter_of(refereeing: Refereeing, seats: Seats) -> str | None:
    """The player from whose seat the first card was turned, or the one newcomer if it was from nobody's."""
    arms, players = _arms(refereeing), refereeing.game.settings.players
    seated = [player for player in players if player in seats]
    if not arms or len(seated) < max(1, len(players) - 1):
        return None
    off = {player: _degrees_between(arms[0][1], seats[player]) for player in seated}
    near = [player for player in seated if off[player] < 2 * SAME_SEAT_WITHIN_DEGREES]
    if not near:
        return next((player for player in players if player not in seats), None)
    return near[0] if len(near) == 1 and off[near[0]] <= SAME_SEAT_WITHIN_DEGREES else None


def _arms(refereeing: Refereeing) -> list[tuple[float, Points]]:
    """When each came, and from which way. In the picture, since each deal has table axes of its own."""
    plane, cards = refereeing.tracker.scene().plane, refereeing.game.view().cards
    if plane is None or not cards:
        return []
    middle = np.mean([card.place for card in cards], axis=0)
    arms = []
    for event in refereeing.game.log:
        if isinstance(event, Reached):
            way = np.subtract(event.shoulder, middle)
            near, far = plane.to_pixels(np.array([middle, middle + way / (np.linalg.norm(way) or 1)]))
            arms.append((event.t, (far - near) / (np.linalg.norm(far - near) or 1)))
    return arms


def _degrees_between(one: Points, other: Points) -> float:
    return abs(float(np.degrees(np.arctan2(one[0] * other[1] - one[1] * other[0], one @ other))))
