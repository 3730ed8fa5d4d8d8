"""From frames to what happened to the cards of one deal."""

import math

import numpy as np

from referee.observations import Observation
from vision import memory
from vision.deal.dealing import Study
from vision.deal.opening import OpenDeal
from vision.evidence import Evidence
from vision.frames.frame import Frame, Image
from vision.measure.any_deck import AnyDeck
from vision.measure.decks import DeckReader, PictureCards, PlayingCards
from vision.pictures.gallery import Gallery
from vision.play import Play
from vision.scene import Deck, Hints, Outline, Scene


class Tracker:
    def __init__(self, hints: Hints) -> None:
        self._gallery = Gallery(in_play=True)
        pictures = PictureCards(self._gallery)
        decks: dict[Deck, DeckReader] = {
            "standard": PlayingCards(),
            "pictures": pictures,
            "any": AnyDeck(pictures),
        }
        self._deck = decks[hints.deck]
        self._deal: OpenDeal | None = OpenDeal(hints, self._deck)
        self._play: Play | None = None

    @classmethod
    def resume(cls, hints: Hints, saved: bytes) -> "Tracker":
        tracker = cls(hints)
        if saved:
            tracker._play = memory.unpack(saved, tracker._deck, tracker._gallery)
            tracker.close_deal()
        return tracker

    def see(self, frame: Frame) -> list[Observation]:
        observations = self._play.see(frame) if self._play else []
        if self._deal:
            observations, self._play = self._deal.review(frame, observations), self._deal.play
            if self._deal.is_over:
                self.close_deal()
        return observations

    def close_deal(self) -> None:
        if self._play:
            self._deal = None

    def memory(self) -> bytes:
        return memory.pack(self._play, self._gallery) if self._play else b""

    @property
    def evidence(self) -> Evidence | None:
        """Of the latest look."""
        return self._play.evidence if self._play else None

    def note_won(self, cards: frozenset[int], at_a_time: int) -> None:
        """Won cards end up anywhere, and must not be confused with those still in play."""
        if self._play:
            self._play.explainer.note_won(cards, at_a_time)

    def face_picture(self, face: str) -> Image | None:
        return self._gallery.flat(int(face[1:])) if face[1:].isdigit() else None

    def scene(self) -> Scene:
        play = self._play
        if play is None:
            return self._study_scene(self._deal.study) if self._deal and self._deal.study else Scene()
        plane, latest = play.view.plane, play.explainer.latest
        t = play.evidence.t if play.evidence and play.view.is_steady else math.inf
        corners_px = plane.to_pixels(np.array([card.corners for card in latest]))
        outlines = tuple(
            Outline(card.number, corners, card.lies, spell.side == card.lies and spell.is_clear_at(t))
            for (card, spell), corners in zip(latest.items(), corners_px, strict=True)
        )
        others = [spell for spell in play.explainer.strangers if spell.side == "up"]
        others += [spell for card, spell in latest.items() if spell.side == "up" and card.lies == "down"]
        faces = tuple(plane.to_pixels(spell.sighting.corners) for spell in others)
        return Scene(outlines, plane, play.opening_plane, not self._deal or self._deal.turned > 0, faces)

    @staticmethod
    def _study_scene(study: Study) -> Scene:
        if study.deal is None:
            return Scene()
        cards = [(number, study.cards[number].lying) for number in study.deal.cards if number in study.cards]
        outlines = tuple(Outline(number, card.corners_px, card.side, clear=False) for number, card in cards)
        return Scene(outlines, study.deal.plane, study.deal.plane)
