"""One deal under the camera: the way from a frame to an observation."""

import math

import numpy as np

from calibration.plane import Plane, Points
from referee.observations import Observation, ViewBack, ViewLost
from vision.bearings.arms import Marks
from vision.bearings.taking import Bearings
from vision.evidence import Evidence
from vision.explain.cards import Card
from vision.explain.explainer import Explainer
from vision.frames.frame import Frame
from vision.likeness import Backs
from vision.measure.decks import DeckReader
from vision.measure.look import Look
from vision.measure.lookout import Lookout
from vision.measure.overhead import Tabletop
from vision.measure.view import View

LOOK_EVERY = 0.095  # seconds, so that a reveal of 0.3 s is looked at twice


class Play:
    def __init__(
        self, plane: Plane, table: Tabletop, cards: list[Card], backs: Backs, deck: DeckReader
    ) -> None:
        homes = [card.home for card in cards]
        deck.note_shape(plane.card_height)
        self.opening_plane = plane
        self.view = View(
            plane,
            Lookout(table, backs, deck, homes),
            [card.corners for card in cards if card.lies != "gone"] or homes,
        )
        self.explainer = Explainer(cards)
        self.evidence: Evidence | None = None  # the latest
        self._bearings = Bearings(table.area, np.mean(homes, axis=1))
        self._looked_at = -math.inf

    def see(self, frame: Frame) -> list[Observation]:
        if frame.t - self._looked_at < LOOK_EVERY:
            return []
        self._looked_at, was_lost = frame.t, self.view.lost
        look = self.view.look(frame)
        if look is None:
            return [ViewLost(frame.t)] if self.view.lost and not was_lost else []
        self.evidence = self.view.lookout.note(look)
        observations = self._with_bearings(look, self.explainer.explain(self.evidence))
        return [ViewBack(frame.t), *observations] if was_lost else observations

    def _with_bearings(self, look: Look, observations: list[Observation]) -> list[Observation]:
        (height, width), chart, cards = look.frame.bgr.shape[:2], look.chart, self.explainer.cards
        marks = Marks(
            look.frame.t, chart.uppermost[::2, ::2], chart.changed, look.glance, look.plane, (width, height)
        )
        lying = {card.number: card.corners for card in cards if card.lies != "gone"}
        won = {card.number for card in cards if card.won}
        return self._bearings.take(marks, lying, won, observations, self._piles)

    def _piles(self) -> list[Points]:
        return [pile.sighting.corners for pile in self.explainer.piles()]
