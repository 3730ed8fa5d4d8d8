"""From frames to what happened to the cards of one deal."""

import math

import numpy as np

from calibration.plane import Points
from referee.observations import Gone, Moved, Observation, PutDown, TurnedUp
from vision import memory
from vision.finder import overlap
from vision.frames.frame import Frame, Image
from vision.gallery import Gallery
from vision.likeness import Backs
from vision.measure.any_deck import AnyDeck
from vision.measure.decks import CLEAR, DeckReader, PictureCards, PlayingCards
from vision.play import Play, tabletop
from vision.scene import Deck, Hints, Outline, Scene
from vision.tracking.cards import Card
from vision.tracking.dealing import Deal, Study, belonging, tapped
from vision.tracking.survey import Lying, Surveyor, is_wanted

# In seconds.
REDEAL_EVERY = 0.6
DEALING_OVER_AFTER = 2.0
OUT_OF_THE_DEAL_AFTER = 3.0  # the first card of a game may be held up for a while before it lands

BACKS_KEPT = 32


class Tracker:
    """Until the first try is over the deal is open: cards that arrive or leave make it a new deal."""

    def __init__(self, hints: Hints) -> None:
        self._hints, self._gallery = hints, Gallery(in_play=True)
        pictures = PictureCards(self._gallery)
        decks: dict[Deck, DeckReader] = {
            "standard": PlayingCards(),
            "pictures": pictures,
            "any": AnyDeck(pictures),
        }
        self._deck = decks[hints.deck]
        self._surveyor: Surveyor | None = Surveyor(hints, self._deck)
        self._study = Study(hints, self._deck) if hints.study else None
        self._play: Play | None = None
        self._turned = self._backs_learnt = 0
        self._dealt_at = -math.inf
        self._rearranged = False

    @classmethod
    def resume(cls, hints: Hints, saved: bytes) -> "Tracker":
        tracker = cls(hints)
        if saved:
            tracker._play = memory.unpack(saved, tracker._deck, tracker._gallery)
            tracker.close_deal()
        return tracker

    def memory(self) -> bytes:
        return memory.pack(self._play, self._gallery) if self._play else b""

    def close_deal(self) -> None:
        if self._play:
            self._surveyor = self._study = None
            self._turned = max(self._turned, 1)

    def see(self, frame: Frame) -> list[Observation]:
        events = self._play.see(frame) if self._play else []
        if self._surveyor is None:
            return events
        self._turned += sum(isinstance(event, TurnedUp) for event in events)
        if not self._turned:  # straightening the deal is no part of play
            self._rearranged |= any(isinstance(event, Moved | PutDown) for event in events)
            events = [event for event in events if not isinstance(event, Moved | PutDown | Gone)]
        elif self._turned >= 2 and self._is_in_earnest(frame.t, events):
            self.close_deal()
            return events
        found = self._surveyor.survey(frame)
        if found is None:
            return events
        return (
            self._review_study(frame, found, self._study)
            if self._study and not self._study.is_over
            else events + self._review_deal(frame, found)
        )

    def note_won(self, cards: frozenset[int]) -> None:
        """Won cards end up anywhere, and must not be confused with those still in play."""
        for card in self._play.follower.cards if self._play else ():
            card.won = card.number in cards

    def face_picture(self, face: str) -> Image | None:
        return self._gallery.flat(int(face[1:])) if face[1:].isdigit() else None

    def scene(self) -> Scene:
        play = self._play
        if play is None:
            return self._study_scene(self._study) if self._study else Scene()
        cards, look = play.follower.cards, play.latest
        corners_px = play.plane.to_pixels(np.array([card.corners for card in cards]))
        clear = (
            {seen for seen in look.sightings if seen.in_view > CLEAR} if look and play.is_steady else set()
        )
        outlines = tuple(
            Outline(
                card.number,
                corners,
                "gone" if card.gone else card.side,
                not card.gone and card.sighting in clear,
            )
            for card, corners in zip(cards, corners_px, strict=True)
        )
        faces = tuple(
            play.plane.to_pixels(seen.corners) for seen in play.follower.strangers if seen.side == "up"
        )
        return Scene(outlines, play.plane, play.opening_plane, self._turned > 0, faces)

    def _is_in_earnest(self, t: float, events: list[Observation]) -> bool:
        """Faces that show while cards are still arriving were only glimpsed."""
        assert self._play
        faces = sum(card.side == "up" for card in self._play.follower.cards)
        is_over = any(isinstance(event, PutDown | Gone) for event in events)
        return is_over or (faces >= 2 and t - self._dealt_at > DEALING_OVER_AFTER)

    @staticmethod
    def _study_scene(study: Study) -> Scene:
        if study.deal is None:
            return Scene()
        cards = [(number, study.cards[number].lying) for number in study.deal.cards if number in study.cards]
        outlines = tuple(Outline(number, card.corners_px, card.side, clear=False) for number, card in cards)
        return Scene(outlines, study.deal.plane, study.deal.plane)

    def _review_study(self, frame: Frame, found: list[Lying], study: Study) -> list[Observation]:
        dealt = study.review(frame, found)
        if dealt and study.deal and study.is_over:
            self._open(frame, study.deal, [study.cards[number].lying for number in study.deal.cards])
        return [dealt] if dealt else []

    def _review_deal(self, frame: Frame, found: list[Lying]) -> list[Observation]:
        backs = [card for card in found if card.side == "down"]
        if len(backs) < 2 or frame.t - self._dealt_at < REDEAL_EVERY:
            return []
        play = self._play
        if play and not self._are_the_same(play, backs):
            play = None  # what was taken for the deal was something else, and now the cards have come
        kept = self._still_dealt(play, frame.t) if play else []
        arrivals: list[Points] = []
        spare = (
            [each for each in play.spare_backs(frame.t) if is_wanted(each, frame.bgr, self._hints)]
            if play
            else []
        )
        for corners in [card.corners_px for card in backs] + spare:
            if all(overlap(corners, known) < 0.3 for known in kept + arrivals):
                arrivals.append(corners)
        if play and len(kept) >= 4:
            belongs = belonging(kept + arrivals, play.plane)[len(kept) :]
            arrivals = [
                corners for corners, one_of_them in zip(arrivals, belongs, strict=True) if one_of_them
            ]
        if play and not self._has_changed(play, frame.t, len(kept), bool(arrivals)):
            if len(backs) > self._backs_learnt and not self._turned:  # the dealer's arm has gone
                self._learn(frame, backs)
            return []
        cards = kept + arrivals
        plane = Deal.of(dict(enumerate(cards)), frame.bgr, self._hints).plane
        cards = [corners for corners, belongs in zip(cards, belonging(cards, plane), strict=True) if belongs]
        if len(cards) < 2:
            return []
        cards += tapped(cards, plane, frame.bgr, self._hints)
        numbers = self._study.numbered(cards) if self._study else range(len(cards))
        deal = Deal(plane, dict(zip(numbers, plane.to_table(np.array(cards)), strict=True))).in_order(
            self._hints
        )
        self._open(frame, deal, backs)
        return [deal.dealt(frame.t, self._hints)]

    @staticmethod
    def _are_the_same(play: Play, backs: list[Lying]) -> bool:
        learnt, now = play.lookout.backs, Backs.of(_designs(backs))
        if np.median([learnt.unlikeness(design) for design in now.thumbnails[::3]]) > 2:
            return False
        # The empty outlines of a mat may have been counted in, until cards were laid on them.
        vanished = sum(now.unlikeness(design) > 2 for design in learnt.thumbnails)
        return vanished < 2 or len(backs) < 0.85 * len(play.follower.cards)

    def _has_changed(self, play: Play, t: float, kept: int, arrivals: bool) -> bool:
        cards = play.follower.cards
        if self._turned:  # a back in a new spot may be a card of the first try, going down astray
            return arrivals and all(card.side == "down" or card.seen_at > t - 0.3 for card in cards)
        return arrivals or self._rearranged or kept < len(cards)

    def _still_dealt(self, play: Play, t: float) -> list[Points]:
        if play.lost:
            return []
        cards = [
            c for c in play.follower.cards if not (c.gone and t - (c.left_at or t) > OUT_OF_THE_DEAL_AFTER)
        ]
        return [play.plane.to_pixels(card.home) for card in cards]

    def _open(self, frame: Frame, deal: Deal, backs: list[Lying]) -> None:
        cards = [Card(number, corners, corners) for number, corners in deal.cards.items()]
        table = tabletop(frame, deal.plane, list(deal.cards.values()))
        self._play = Play(deal.plane, table, cards, Backs.of(_designs(backs)), self._deck)
        self._learn(frame, backs)
        self._turned, self._dealt_at, self._rearranged = 0, frame.t, False

    def _learn(self, frame: Frame, backs: list[Lying]) -> None:
        assert self._play
        play, self._backs_learnt = self._play, len(backs)
        homes = [play.plane.to_pixels(card.home) for card in play.follower.cards]
        play.learn(frame, homes + [card.corners_px for card in backs])


def _designs(backs: list[Lying]) -> Image:
    return np.array([card.design for card in backs[:: math.ceil(len(backs) / BACKS_KEPT)]])
