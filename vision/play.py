"""One deal under the camera: the way from a frame to an observation."""

import math

from calibration.plane import Plane
from referee.observations import Observation, ViewBack, ViewLost
from vision.evidence import Evidence
from vision.explain.cards import Card
from vision.explain.explainer import Explainer
from vision.frames.frame import Frame
from vision.likeness import Backs
from vision.measure.decks import DeckReader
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
        self.explainer = Explainer(cards, table.area)
        self.evidence: Evidence | None = None  # the latest
        self._looked_at = -math.inf

    def see(self, frame: Frame) -> list[Observation]:
        if frame.t - self._looked_at < LOOK_EVERY:
            return []
        self._looked_at, was_lost = frame.t, self.view.lost
        look = self.view.look(frame)
        if look is None:
            return [ViewLost(frame.t)] if self.view.lost and not was_lost else []
        self.evidence = self.view.lookout.note(look)
        observations = self.explainer.explain(self.evidence)
        return [ViewBack(frame.t), *observations] if was_lost else observations
