"""When a face is read, and how far each reading is trusted."""

import math

from referee.observations import Reading
from vision.evidence import CLEAR, WHOLE, Sighting
from vision.measure.cutouts import Cutout, Showing
from vision.measure.decks import DeckReader
from vision.measure.look import Look

HEDGED = 0.9  # a face that was moving or partly hidden is never clear enough to accuse anyone with
GLIMPSED = 1.0  # log odds. At one look, less is most likely a sleeve, which must not be filed as a picture
READS = 3  # of each showing, and more while there is doubt
MOST_READS = 10
SAME_FACE = 0.42  # card widths: one that lies on another card is cut out less well
LANDING = 0.75  # for one that was first caught in the air, or in a hand


def read_faces(look: Look, earlier: list[Cutout], deck: DeckReader) -> dict[Sighting, Reading]:
    for face in look.cutouts:
        if face.sighting.side == "up" and face.sighting.log_odds > (0 if face.looks > 1 else GLIMPSED):
            face.showing = face.showing or _showing_of(face, earlier, look, deck)
            if _is_worth_reading(face, face.showing, look):
                _read(face, face.showing, look, deck)
    return {each.sighting: each.showing.reading for each in look.cutouts + look.glimpses if each.showing}


def _showing_of(face: Cutout, earlier: list[Cutout], look: Look, deck: DeckReader) -> Showing:
    """That of the face which lay there before, unless this is plainly another."""
    t, corners = look.frame.t, face.sighting.corners
    for other in sorted(earlier, key=lambda other: math.dist(other.sighting.at, face.sighting.at)):
        showing = other.showing
        if showing is None or other in look.cutouts:
            continue
        is_landing = showing.best_view < WHOLE and t - showing.since < 1.3 and t - other.seen_at < 0.45
        if math.dist(other.sighting.at, face.sighting.at) < (LANDING if is_landing else SAME_FACE):
            is_unbroken = face.looks > 1 and other.seen_at > t - 0.3
            if is_unbroken or deck.may_be(
                showing, look.frame.bgr, look.plane.to_pixels(corners), look.tint(corners)
            ):
                return showing
    return Showing(t)


def _is_worth_reading(face: Cutout, showing: Showing, look: Look) -> bool:
    if showing.reads >= MOST_READS or (showing.reads >= READS + 2 and showing.best_view > 0.97):
        return False
    doubtful = not showing.reading.odds or showing.reading.odds[0][1] < 0.97
    gain = _view(face, look) - showing.best_view
    return gain > 0.03 or (showing.reads < (READS + 2 if doubtful else READS) and gain > -0.02)


def _read(face: Cutout, showing: Showing, look: Look, deck: DeckReader) -> None:
    seen, view = face.sighting, _view(face, look)
    if view > showing.best_view + 0.08:  # glimpses under a thumb only add doubt to a clear view
        showing.faces.clear()
    showing.reads, showing.best_view = showing.reads + 1, max(showing.best_view, view)
    reading = deck.read(showing, look.frame.bgr, look.plane.to_pixels(seen.corners), look.tint(seen.corners))
    is_still = face.looks > 1 or view > 0.97
    trust = 1.0 if is_still and seen.in_view > CLEAR and deck.is_cut_well(face) else HEDGED
    if view < WHOLE:
        trust = min(trust, deck.trust_in_part(showing))
    showing.reading = Reading(tuple((name, round(odds * trust, 4)) for name, odds in reading.odds))


def _view(face: Cutout, look: Look) -> float:
    seen = face.sighting
    return seen.in_view - 0.09 * look.is_touched(seen.corners) - 0.15 * (seen.log_odds < 2)
