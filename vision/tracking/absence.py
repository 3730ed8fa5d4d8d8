"""What the place of a card that is not seen says of it: hidden, lifted or gone."""

import math

from vision.measure.look import Look
from vision.spotter import BACK, FACE
from vision.tracking.cards import AT_HOME, Card, Sighting


def note_absence(card: Card, look: Look, strangers: list[Sighting]) -> None:
    spot = look.spot(card.corners)
    if is_vacated(card, look, strangers):
        card.left_at = card.left_at or look.frame.t
    elif spot.covered < 0.1:  # an arm may cross a bare spot; anything else there puts it in doubt again
        card.left_at = None
    if spot.bare > 0.3 and spot.back + spot.under_backs < 0.3 * spot.bare and card.can_be_seen:
        card.lifted_at = card.lifted_at or look.frame.t
    elif spot.back > 0.5:
        card.lifted_at = None
    if card.showing and card.sighting and card.sighting.spotted_face > 0.7:
        home = look.shares(card.home)
        if home[BACK] > 0.25 and home[FACE] + spot.face + spot.under_faces < 0.05:
            card.showing.backs_at_home += float(home[BACK])


def is_vacated(card: Card, look: Look, strangers: list[Sighting]) -> bool:
    spot = look.spot(card.corners)
    if card.side == "down":
        return card.can_be_seen and spot.bare > 0.7
    # It may have been rolled on to a neighbour, or have been turned back where it came from.
    if any(seen.side == "down" and math.dist(seen.at, card.home_at) < AT_HOME for seen in strangers):
        return False
    home = look.spot(card.home)
    in_view = max(spot.covered, home.covered) < 0.25
    return in_view and spot.face < max(0.15, 0.6 * spot.bare) and spot.under_faces < 0.6 and home.back < 0.3


def has_left(card: Card, look: Look) -> bool | None:
    """What shows of a card's place says that it has gone from there, or that it has not, or nothing."""
    if card.left_at is not None or card.lifted_at is not None:
        return True
    spot = look.spot(card.corners)
    if spot.bare > 0.15 and spot.bare > 2 * spot.back:
        return True
    return False if spot.back > 0.12 and spot.back > 2 * spot.bare else None
