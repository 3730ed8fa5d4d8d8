"""Tells a real deal from what comes before one: piles, counting, gathering and shuffling."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np

from calibration.plane import Points
from referee.observations import SUITS, Dealt, Gone, Observation, PutDown, Read, TurnedUp
from vision.frames.frame import Frame, Image
from vision.scene import Scene

if TYPE_CHECKING:
    from pelman.refereeing import Tracking

FEWEST_CARDS = 4
MOST_PILES = 9  # one for each of eight players, and the rest of the pack

# In card widths.
NEIGHBOURS_WITHIN = 3.5  # piles lie by their players, further apart than the cards of a deal
SAME_SPOT_WITHIN = 0.5

# In seconds.
FIRST_SIGHT = 4.0  # what is found this soon was not dealt: it was left by the last game
AT_REST_AFTER = 2.0
SMALLER_AT_REST_AFTER = 5.0  # a deal smaller than the last may be half done, or pairs laid out to be counted
LONGEST_TRY = 30.0


class NextDeal:
    """A tracker that says nothing until a real deal lies there, and then all that it has seen of that deal.

    `last_deal` is the number of cards that the game or round before had, or 0 if there was none.
    """

    def __init__(self, new_tracker: Callable[[], "Tracking"], last_deal: int) -> None:
        self.found = False
        self._new_tracker = new_tracker
        self._last_deal = last_deal
        self._first_sight_until: float | None = None
        self._leftovers_px = np.empty((0, 2))
        self._look_afresh()

    def see(self, frame: Frame) -> list[Observation]:
        seen = self._tracker.see(frame)
        if self.found:
            return seen
        if self._first_sight_until is None:
            self._first_sight_until = frame.t + FIRST_SIGHT
        for observation in seen:
            if isinstance(observation, Dealt):
                self._note_deal(observation, frame.t <= self._first_sight_until)
            elif self._deal:
                self._since.append(observation)
        if self._deal and self._is_real(self._deal, frame.t):
            self.found = True
            return [self._deal, *self._since]
        if self._deal and self._was_misled(self._deal, frame.t):
            self._look_afresh()
        return []

    def note_won(self, cards: frozenset[int], at_a_time: int) -> None:
        if self.found:
            self._tracker.note_won(cards, at_a_time)

    def scene(self) -> Scene:
        return self._tracker.scene()

    def face_picture(self, picture: str) -> Image | None:
        return self._tracker.face_picture(picture)

    def memory(self) -> bytes:
        return self._tracker.memory() if self.found else b""

    def _look_afresh(self) -> None:
        self._tracker = self._new_tracker()
        self._deal: Dealt | None = None
        self._since: list[Observation] = []
        self._is_new = False

    def _note_deal(self, deal: Dealt, at_first_sight: bool) -> None:
        self._deal, self._since = deal, []
        plane = self._tracker.scene().plane
        if plane is None:
            return
        spots = _spots(deal)
        if at_first_sight:
            self._leftovers_px = plane.to_pixels(spots)
        gaps = np.linalg.norm(plane.to_table(self._leftovers_px)[:, None] - spots, axis=2)
        # A spot that has once been seen bare may be dealt to again.
        self._leftovers_px = self._leftovers_px[gaps.min(axis=1, initial=math.inf) < SAME_SPOT_WITHIN]
        self._is_new = len(spots) >= min(self._last_deal, 2 * len(self._leftovers_px) + 1)

    def _is_real(self, deal: Dealt, t: float) -> bool:
        if not _is_laid_out(deal):
            return False
        turned = self._cards(TurnedUp)
        if not self._is_new:  # only a whole try shows that such cards are being played with, and not counted
            return len(turned & self._cards(PutDown)) >= 2 or (len(turned) == 2 and self._show_a_pair())
        if turned or not self._last_deal:
            return True
        wait = AT_REST_AFTER if len(deal.places) >= self._last_deal else SMALLER_AT_REST_AFTER
        outlines = self.scene().outlines
        undisturbed = sum(outline.clear or outline.lies == "up" for outline in outlines)
        return t - deal.t >= wait and undisturbed >= 0.75 * len(outlines)

    def _was_misled(self, deal: Dealt, t: float) -> bool:
        """A tracker that takes a face for the start of play would look for no other deal."""
        first = next((each for each in self._since if isinstance(each, TurnedUp)), None)
        if first is None:
            return False
        gathered = len(self._cards(Gone)) > len(deal.places) / 2
        return gathered or not _is_laid_out(deal) or t - first.t > LONGEST_TRY

    def _show_a_pair(self) -> bool:
        """The tops of two piles seldom do."""
        readings = (each for each in self._since if isinstance(each, TurnedUp | Read) and each.reading.odds)
        faces = {each.card: each.reading.odds[0][0].rstrip("".join(SUITS)) for each in readings}
        return len(faces) == 2 and len(set(faces.values())) == 1

    def _cards(self, kind: type[TurnedUp | PutDown | Gone]) -> set[int]:
        return {each.card for each in self._since if isinstance(each, kind)}


def _spots(deal: Dealt) -> Points:
    return np.array([place.at for place in deal.places]).reshape(-1, 2)


def _is_laid_out(deal: Dealt) -> bool:
    spots = _spots(deal)
    if len(spots) > MOST_PILES:
        return True
    neighbours = (np.linalg.norm(spots[:, None] - spots, axis=2) < NEIGHBOURS_WITHIN).sum(axis=1) - 1
    return bool((neighbours >= 1).sum() >= FEWEST_CARDS and (neighbours >= 2).any())
