"""The evidence that faultless eyes would give. If a game fails even so, the nets are not to blame."""

import math

import numpy as np

from benchmarks.recordings import Moment, Recording
from calibration.plane import Points
from pelman.simulator.film import Film, TrueCard
from pelman.simulator.trial import settings_for, watched_times
from referee.observations import Dealt, Reading, ViewBack, ViewLost
from vision.area import CELL_PX, MARGIN, Area
from vision.evidence import COVER, SIGHTED_BACK, SIGHTED_FACE, Arm, Evidence, Sighting, Uppermost
from vision.frames.frame import Image
from vision.nets.locator import CARD_PX
from vision.scene import Outline, Scene

SURE = 8.0  # log odds


def faultless(film: Film) -> Recording:
    """A card shows while it is at rest and no hand is on it, or while its face is held still in the air."""
    recording, eyes = Recording(settings_for(film)), _Eyes(film)
    due = [each for each in film.observations if isinstance(each, Dealt | ViewLost | ViewBack)]
    is_dealt = is_lost = False
    for t in watched_times(film):
        now, due = [each for each in due if each.t <= t], [each for each in due if each.t > t]
        view = [each for each in now if not isinstance(each, Dealt)]
        is_lost = isinstance(view[-1], ViewLost) if view else is_lost
        deal = next((each for each in reversed(now) if isinstance(each, Dealt)), None)
        evidence = eyes.look(t) if is_dealt and not is_lost else None
        recording.moments.append(Moment(t, list(view), evidence, (deal, eyes.scene(deal)) if deal else None))
        is_dealt = not any(place.reading for place in deal.places) if deal else is_dealt
    return recording


class _Eyes:
    def __init__(self, film: Film) -> None:
        self._film = film
        reach = np.array(film.game.deal.reach) + MARGIN
        width, height = (np.ceil(2 * reach * CARD_PX / CELL_PX).astype(int) * CELL_PX).tolist()
        self._area = Area(-reach, (width, height))
        self._sightings: dict[str, Sighting] = {}
        self._cells: dict[str, Image] = {}
        self._rests: dict[str, float] = {}  # when each card came to rest where it last lay clear

    def scene(self, deal: Dealt) -> Scene:
        plane, lying = self._film.opening_plane, self._film.cards_at(deal.t)
        nearest = (min(lying, key=lambda card: math.dist(card.at, place.at)) for place in deal.places)
        corners_px = (
            plane.to_pixels(self._film.plane_at(deal.t).to_table(card.corners_px)) for card in nearest
        )
        outlines = (
            Outline(place.card, each, "down", True)
            for place, each in zip(deal.places, corners_px, strict=True)
        )
        return Scene(tuple(outlines), plane, plane)

    def look(self, t: float) -> Evidence:
        plane, marks = self._film.plane_at(t), np.zeros(self._area.shape(), np.uint8)
        cards = sorted(
            self._film.cards_at(t), key=lambda card: (not card.resting, card.side == "up", card.since)
        )
        shown: dict[Sighting, TrueCard] = {}
        stirred = np.zeros(marks.shape, bool)
        outlines = plane.to_table(np.reshape([card.corners_px for card in cards], (-1, 4, 2)))
        for card, corners in zip(cards, outlines, strict=True):
            seen, before = Sighting(corners, card.side, SURE, 1.0), self._sightings.get(card.name)
            if before and before.side == seen.side and math.dist(before.at, seen.at) < 0.01:
                seen = before
            else:
                self._sightings[card.name] = seen
                self._cells[card.name] = np.flatnonzero(self._area.mask([corners]))
            is_shown = card.clear or (card.side == "up" and seen is before and not card.won)
            mark = COVER if not is_shown else SIGHTED_FACE if card.side == "up" else SIGHTED_BACK
            marks.put(self._cells[card.name], mark)
            if card.clear and self._rests.get(card.name, card.since) != card.since:
                stirred.put(self._cells[card.name], True)
            self._rests |= {card.name: card.since} if card.clear else {}
            shown = {each: other for each, other in shown.items() if math.dist(each.at, seen.at) > 0.4}
            if is_shown and (np.abs(seen.at) < -self._area.origin).all():
                shown[seen] = card
        readings = {seen: Reading(((card.face, 1.0),)) for seen, card in shown.items() if card.side == "up"}
        forearms = (self._arm(player, *plane.to_table(ends)) for player, ends in self._film.forearms_at(t))
        arms = tuple(filter(None, forearms))
        return Evidence(t, Uppermost(marks, self._area), tuple(shown), readings, arms, stirred)

    def _arm(self, player: int, hand: Points, elbow: Points) -> Arm | None:
        """As far as the edge of the watched area. Each player has a colour of their own."""
        along = hand + np.outer(np.linspace(0, 4, 100), elbow - hand)
        inside = along[(np.abs(along) < -self._area.origin).all(axis=1)]
        return Arm(hand, inside[-1], True, (np.array([player, 0.0, 0.0]),) * 2) if len(inside) else None
