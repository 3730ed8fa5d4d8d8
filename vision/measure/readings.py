"""When a face is read, and how far each reading is trusted."""

from referee.observations import Reading
from vision.measure.decks import CLEAR, WHOLE, DeckReader
from vision.measure.look import Look
from vision.tracking.cards import Showing, Sighting

HEDGED = 0.9  # a face that was moving or partly hidden is never clear enough to accuse anyone with
READS = 3  # of each showing, and more while there is doubt
MOST_READS = 10


def is_worth_rereading(showing: Showing, seen: Sighting, look: Look) -> bool:
    if showing.since == look.frame.t:
        return False
    doubtful = not showing.reading.odds or showing.reading.odds[0][1] < 0.97
    gain = _view(seen, look) - showing.best_view
    wanted = showing.reads < (READS + 2 if doubtful else READS) and gain > -0.02
    return wanted or (showing.reads < MOST_READS and gain > 0.03)


def read(showing: Showing, seen: Sighting, look: Look, deck: DeckReader, still: bool) -> Reading:
    view = _view(seen, look)
    if view > showing.best_view + 0.08:  # glimpses under a thumb only add doubt to a clear view
        showing.faces.clear()
    showing.reads, showing.best_view = showing.reads + 1, max(showing.best_view, view)
    reading = deck.read(showing, look.frame.bgr, look.plane.to_pixels(seen.corners), look.tint(seen.corners))
    trust = 1.0 if still and seen.in_view > CLEAR and deck.is_cut_well(seen) else HEDGED
    if view < WHOLE:
        trust = min(trust, deck.trust_in_part(showing))
    showing.reading = Reading(tuple((face, round(odds * trust, 4)) for face, odds in reading.odds))
    return showing.reading


def _view(seen: Sighting, look: Look) -> float:
    return seen.in_view - 0.09 * look.is_touched(seen.corners)
