"""What the table shows later of a face that was taken for the wrong card, or was no face at all."""

import math

import numpy as np

from vision.measure.decks import WHOLE
from vision.measure.look import Look
from vision.tracking.absence import has_left
from vision.tracking.cards import AT_HOME, Card, Showing, Sighting
from vision.tracking.owners import PATIENCE, ROLL, ROLLING, SQUARELY

HAIR = 0.035  # card widths


def rightful_owner(taken_for: Card, cards: list[Card], look: Look) -> Card | None:
    """The card that is up is the one whose place is bare, and never one whose back is in its place."""
    showing, face = taken_for.showing, taken_for.sighting
    assert showing and face
    unseen = [card for card in cards if card.side == "down" and not card.won and card.seen_at < showing.since]
    rivals = [card for card in unseen if showing.presumed and _was_rolled(card, showing, face, look)]
    if not rivals and _is_at_home_too(taken_for, look):
        rivals = [card for card in unseen if math.dist(face.at, card.home_at) < SQUARELY]
    return min(rivals, key=lambda card: math.dist(face.at, card.home_at), default=None)


def _was_rolled(card: Card, showing: Showing, face: Sighting, look: Look) -> bool:
    if math.dist(face.at, card.home_at) > ROLL:
        return False
    if card.left_at is not None:
        return showing.since - card.left_at < ROLLING[1]
    return bool(has_left(card, look))


def _is_at_home_too(card: Card, look: Look) -> bool:
    if card.won or card.sighting not in look.sightings or math.dist(card.at, card.home_at) < 1.5 * AT_HOME:
        return False
    home = look.spot(card.home)
    return home.back + home.under_backs > 0.6


def rightful_face(card: Card, strangers: list[Sighting], t: float) -> Sighting | None:
    """The top of a pile may pass for the card that is being turned beside it, until that card lands."""
    if not card.showing or t - card.showing.since >= PATIENCE or card.seen_at < t:
        return None
    faces = [seen for seen in strangers if seen.side == "up" and seen.looks > 1]
    at_home = [seen for seen in faces if math.dist(seen.at, card.home_at) < SQUARELY]
    return at_home[0] if at_home and math.dist(card.at, card.home_at) > AT_HOME else None


def may_be_no_face(card: Card) -> bool:
    showing = card.showing
    if showing is None or card.gone or showing.had_gone:
        return False
    in_part = showing.best_view < (WHOLE if showing.presumed else 0.78)
    return in_part and all(chance < 0.6 for _, chance in showing.reading.odds)


def never_stirred(card: Card, back: Sighting) -> bool:
    """No hand puts a card back to within a hair."""
    if card.home_sighting is None or not may_be_no_face(card):
        return False
    gaps = np.linalg.norm(back.corners[:, None] - card.home_sighting.corners, axis=2).min(axis=1)
    return bool(gaps.mean() < HAIR)
