"""Until the first try is over the deal is open: cards that arrive or leave make it a new deal."""

import math

import numpy as np

from calibration.plane import Plane, Points
from referee.observations import Gone, Mistook, Moved, Observation, PutDown, TurnedUp
from vision.deal.dealing import Deal, Study, are_clutter, belonging, tapped
from vision.deal.survey import A_LARGE_DEAL, Lying, Surveyor, is_wanted
from vision.evidence import CLEAR
from vision.explain.cards import Card
from vision.explain.spells import Spell
from vision.frames.frame import Frame, Image
from vision.likeness import ANOTHER_DESIGN, Backs
from vision.measure.decks import LEAST_SHARE, DeckReader
from vision.measure.overhead import Tabletop
from vision.photos.finder import overlap
from vision.play import Play
from vision.scene import Hints

# In seconds.
REDEAL_EVERY = 0.6
WHILE_DEALING = 3.5  # between new deals, each of which looks at every card afresh
NEXT_CARD_WITHIN = 0.8
DEALING_OVER_AFTER = 2.0
OUT_OF_THE_DEAL_AFTER = 3.0  # the first card of a game may be held up for a while before it lands

BACKS_KEPT = 32
TOUCHING = 1.05  # card widths between middles
QUIET = 0.003  # the share of the playing area that changed between two looks
PLAIN = 4.0  # log odds


class OpenDeal:
    def __init__(self, hints: Hints, deck: DeckReader) -> None:
        self._hints, self._deck = hints, deck
        self._surveyor = Surveyor(hints, deck)
        self.study = Study(hints, deck) if hints.study else None
        self.play: Play | None = None
        self.turned = self._backs_learnt = 0
        self.is_over = False
        self._dealt_at = -math.inf
        self._rearranged = False

    def review(self, frame: Frame, events: list[Observation]) -> list[Observation]:
        """Those of the play's events that count, and a new deal if there is one."""
        self.turned += sum(isinstance(event, TurnedUp) for event in events)
        if not self.turned:  # straightening the deal is no part of play
            self._rearranged |= any(isinstance(event, Moved | PutDown) for event in events)
            events = [event for event in events if not isinstance(event, Moved | PutDown | Gone)]
        self.turned -= sum(isinstance(event, Mistook) and event.really is None for event in events)
        self.is_over = self.turned >= 2 and self._is_in_earnest(frame.t, events)
        found = None if self.is_over or self._is_as_it_was(frame.t) else self._surveyor.survey(frame)
        if found is None:
            return events
        if self.study and not self.study.is_over:
            return self._review_study(frame, found, self.study)
        return events + self._review_deal(frame, found)

    def _is_as_it_was(self, t: float) -> bool:
        """Surveys are dear while arms move, and the play itself sees cards come and go."""
        play = self.play
        if play is None or play.view.latest is None or not play.view.is_steady or self._rearranged:
            return False
        latest = play.explainer.latest
        has_gone = any(spell.left_at < t - 1 for card, spell in latest.items() if not card.showing)
        strangers = _strange_backs(play)
        ages = [t - spell.first for spell in strangers if not spell.beneath]
        if not self.turned and t - self._dealt_at < WHILE_DEALING and min(ages, default=t) < NEXT_CARD_WITHIN:
            return len(latest) >= A_LARGE_DEAL
        has_come = any(0.2 < t - spell.first < 3 for spell in strangers)
        return len(latest) >= 4 and not (
            has_gone or has_come or play.view.latest.chart.changed.mean() < QUIET
        )

    def _is_in_earnest(self, t: float, events: list[Observation]) -> bool:
        """Faces that show while cards are still arriving were only glimpsed."""
        assert self.play
        faces = sum(card.lies == "up" for card in self.play.explainer.cards)
        is_over = any(isinstance(event, PutDown | Gone) for event in events)
        return is_over or (faces >= 2 and t - self._dealt_at > DEALING_OVER_AFTER)

    def _review_study(self, frame: Frame, found: list[Lying], study: Study) -> list[Observation]:
        dealt = study.review(frame, found)
        if dealt and study.deal and study.is_over:
            self._open(frame, study.deal, [study.cards[number].lying for number in study.deal.cards])
        return [dealt] if dealt else []

    def _review_deal(self, frame: Frame, found: list[Lying]) -> list[Observation]:
        backs = [card for card in found if card.side == "down"]
        backs = self._less_odd_ones(self.play, backs) if self.play else backs
        if len(backs) < 2 or frame.t - self._dealt_at < REDEAL_EVERY:
            return []
        play = self.play
        if play and not self._are_the_same(play, backs):
            play = None  # what was taken for the deal was something else, and now the cards have come
        kept = self._still_dealt(play, frame.t) if play else []
        arrivals: list[Points] = []
        spare = (
            [each for each in _spare_backs(play) if is_wanted(each, frame.bgr, self._hints)] if play else []
        )
        for corners in [card.corners_px for card in backs] + spare:
            if all(overlap(corners, known) < 0.3 for known in kept + arrivals):
                arrivals.append(corners)
        if play and len(kept) >= 4:
            arrivals = _of_the_deal(arrivals, kept, play.view.plane, frame.bgr)
        if play and not self._has_changed(play, frame.t, len(kept), len(arrivals)):
            if len(backs) > self._backs_learnt and not self.turned:  # the dealer's arm has gone
                self._learn(frame, backs)
            return []
        cards = kept + arrivals
        plane = Deal.of(dict(enumerate(cards)), frame.bgr, self._hints).plane
        cards = _of_the_deal(cards, [], plane, frame.bgr)
        if len(cards) < 2 or _are_two_squares(plane.to_table(np.array(cards))):
            return []
        cards += tapped(cards, plane, frame.bgr, self._hints)
        numbers = self.study.numbered(cards) if self.study else range(len(cards))
        deal = Deal(plane, dict(zip(numbers, plane.to_table(np.array(cards)), strict=True))).in_order(
            self._hints
        )
        self._open(frame, deal, backs)
        return [deal.dealt(frame.t, self._hints)]

    def _less_odd_ones(self, play: Play, backs: list[Lying]) -> list[Lying]:
        """Another design is a parquet's or a sleeve's, unless many of it are dealt before play begins."""
        learnt = play.view.lookout.sighter.backs
        usual = [card for card in backs if learnt.unlikeness(card.design) < ANOTHER_DESIGN]
        are_many = LEAST_SHARE * (len(backs) - len(usual)) >= len(play.explainer.cards)
        return backs if are_many and (not self.turned or len(usual) < 2) else usual

    @staticmethod
    def _are_the_same(play: Play, backs: list[Lying]) -> bool:
        learnt, now = play.view.lookout.sighter.backs, Backs.of(_designs(backs))
        if np.median([learnt.unlikeness(design) for design in now.thumbnails[::3]]) > ANOTHER_DESIGN:
            return False
        # The empty outlines of a mat may have been counted in, until cards were laid on them.
        vanished = sum(now.unlikeness(design) > ANOTHER_DESIGN for design in learnt.thumbnails)
        return vanished < 2 or len(backs) < 0.85 * len(play.explainer.cards)

    def _has_changed(self, play: Play, t: float, kept: int, arrivals: int) -> bool:
        cards = play.explainer.latest
        if self.turned:  # a new back may be a card of the first try going down astray, or a latecomer
            is_glimpse = arrivals > 1 and all(
                spell.last > t - 0.3 for card, spell in cards.items() if card.showing
            )
            return bool(arrivals) and (is_glimpse or not any(card.showing for card in cards))
        return bool(arrivals) or self._rearranged or kept < len(cards)

    def _still_dealt(self, play: Play, t: float) -> list[Points]:
        if play.view.lost:
            return []
        cards = [
            card
            for card, spell in play.explainer.latest.items()
            if card.lies != "gone" or t - spell.left_at < OUT_OF_THE_DEAL_AFTER
        ]
        return [play.view.plane.to_pixels(card.home) for card in cards]

    def _open(self, frame: Frame, deal: Deal, backs: list[Lying]) -> None:
        cards = [Card.dealt(number, corners) for number, corners in deal.cards.items()]
        table = Tabletop.around(list(deal.cards.values()), deal.plane, frame.bgr)
        self.play = Play(deal.plane, table, cards, Backs.of(_designs(backs)), self._deck)
        self._learn(frame, backs)
        self.turned, self._dealt_at, self._rearranged = 0, frame.t, False

    def _learn(self, frame: Frame, backs: list[Lying]) -> None:
        assert self.play
        play, self._backs_learnt = self.play, len(backs)
        homes = [play.view.plane.to_pixels(card.home) for card in play.explainer.cards]
        play.view.learn(frame, homes + [card.corners_px for card in backs])


def _of_the_deal(backs: list[Points], dealt: list[Points], plane: Plane, bgr: Image) -> list[Points]:
    cards = backs + dealt
    judged = zip(backs, belonging(cards, plane), are_clutter(cards, plane, bgr), strict=False)
    return [back for back, belongs, is_clutter in judged if belongs and not is_clutter]


def _are_two_squares(cards: Points) -> bool:
    """Of a board. Cards are dealt with a gap between them, and there is no third to say otherwise."""
    return len(cards) == 2 and math.dist(*cards.mean(axis=1)) < TOUCHING


def _strange_backs(play: Play) -> list[Spell]:
    return [spell for spell in play.explainer.strangers if spell.side == "down" and spell.plainness > PLAIN]


def _spare_backs(play: Play) -> list[Points]:
    """In pixels, backs that lie clear and still but are no card of the deal."""
    return [
        play.view.plane.to_pixels(spell.sighting.corners)
        for spell in _strange_backs(play)
        if spell.sighting.in_view > CLEAR and spell.seconds > (0.3 if spell.sighting.in_view > 0.95 else 1.0)
    ]


def _designs(backs: list[Lying]) -> Image:
    return np.array([card.design for card in backs[:: math.ceil(len(backs) / BACKS_KEPT)]])
