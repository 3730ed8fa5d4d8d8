"""Settles which cards are the deal, and lays out their places."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import get_args

import numpy as np

from calibration.fitting import fit_plane, sides
from calibration.places import place_names, together
from calibration.plane import Plane, Points
from referee.observations import Dealt, Place, Reading
from vision.deal.survey import Lying, holds, pixel
from vision.evidence import middle
from vision.frames.frame import Frame, Image
from vision.likeness import finish
from vision.measure.any_deck import PLAYING_CARD_HEIGHTS
from vision.measure.cutouts import Showing
from vision.measure.decks import DeckReader
from vision.nets.framer import frame_card
from vision.photos.finder import overlap
from vision.scene import Edge, Hints

FURTHEST_TAP = 8.0  # card widths from any card: near the horizon, a tap would make the area boundless
ALONE = 1.4  # times the usual distance to the nearest card
ANOTHER_FINISH = 0.8  # backs under one lamp differ by up to 0.3, and phones and notepads by over 1.2
FEWEST_TO_JUDGE_BY = 5
DOWN_AFTER = 2.0  # seconds for which one of the last faces is not found: the survey can miss a back
FORGOTTEN_AFTER = 10.0  # seconds for which a studied card may be out of sight


@dataclass(frozen=True, eq=False)
class Deal:
    plane: Plane
    cards: dict[int, Points]  # corners on the table, by number

    @classmethod
    def of(cls, cards_px: dict[int, Points], bgr: Image, hints: Hints) -> "Deal":
        corners = np.array(list(cards_px.values()))
        size, (low, high) = (bgr.shape[1], bgr.shape[0]), PLAYING_CARD_HEIGHTS
        plane = fit_plane(corners, size, hints.deck == "standard")
        if hints.deck == "any" and low < plane.card_height < high:
            plane = fit_plane(corners, size, playing_cards=True)
        return cls(plane, dict(zip(cards_px, plane.to_table(corners), strict=True)))

    def names(self, hints: Hints) -> list[str]:
        return place_names(np.array(list(self.cards.values())), get_args(Edge).index(hints.first_row))

    def in_order(self, hints: Hints) -> "Deal":
        """As the places are named, for set-up counts the cards off in this order."""
        counts = ([int(digits) for digits in re.findall(r"\d+", name)] for name in self.names(hints))
        return replace(
            self, cards={n: self.cards[n] for _, n in sorted(zip(counts, self.cards, strict=True))}
        )

    def dealt(self, t: float, hints: Hints, readings: dict[int, Reading] | None = None) -> Dealt:
        places = zip(self.cards.items(), self.names(hints), strict=True)
        return Dealt(
            t, tuple(Place(n, middle(card), name, (readings or {}).get(n)) for (n, card), name in places)
        )


def belonging(cards_px: Sequence[Points], plane: Plane) -> list[bool]:
    """Which cards are of the deck's size, and lie with the rest."""
    cards = plane.to_table(np.array(cards_px))
    right_size = np.abs(np.log(sides(cards) / (1, plane.card_height))).max(axis=1) < 0.25
    belongs = right_size.copy()
    belongs[right_size] = together(cards[right_size].mean(axis=1))
    return [bool(one) for one in belongs]


def are_clutter(cards_px: Sequence[Points], plane: Plane, bgr: Image) -> list[bool]:
    """A phone or a notepad has a card's size, and passes for a fine pattern in a thumbnail.

    But it lies by itself, and no other back is as light or dark, or as smooth.
    """
    if len(cards_px) < FEWEST_TO_JUDGE_BY:
        return [False] * len(cards_px)
    gaps = _to_the_nearest(plane.to_table(np.array(cards_px)).mean(axis=1))
    are_alone = gaps > ALONE * np.median(gaps)
    if are_alone.any():
        are_alone &= _to_the_nearest(np.array([finish(bgr, card) for card in cards_px])) > ANOTHER_FINISH
    return [bool(one) for one in are_alone]


def _to_the_nearest(points: Points) -> Points:
    gaps: Points = np.sort(np.linalg.norm(points[:, None] - points, axis=2))[:, 1]
    return gaps


def tapped(cards_px: list[Points], plane: Plane, bgr: Image, hints: Hints) -> list[Points]:
    """Outlines for the cards that the players have pointed out, shaped like the nearest one."""
    added: list[Points] = []
    for tap in (pixel(share, bgr) for share in hints.added):
        if not any(holds(corners, tap) for corners in cards_px + added):
            nearest = plane.to_table(min(cards_px, key=lambda corners: math.dist(corners.mean(axis=0), tap)))
            if math.dist(plane.to_table(tap).tolist(), nearest.mean(axis=0)) > FURTHEST_TAP:
                continue
            guess = plane.to_pixels(nearest - nearest.mean(axis=0) + plane.to_table(tap))
            framed = frame_card(bgr, guess)
            added.append(framed.corners_px if framed and holds(framed.corners_px, tap) else guess)
    return added


@dataclass(frozen=True, eq=False)
class _Studied:
    lying: Lying
    seen_at: float
    reading: Reading | None


def _is_a_back(face: Lying, bgr: Image) -> bool:
    """The survey passes over a back under glare."""
    framed = frame_card(bgr, face.corners_px)
    return framed is not None and framed.back > 0.9 and framed.in_view > 0.7


class Study:
    """A deal that lies face up to be learned, until every card of it has been turned down."""

    def __init__(self, hints: Hints, deck: DeckReader) -> None:
        self._hints, self._deck = hints, deck
        self.cards: dict[int, _Studied] = {}
        self.deal: Deal | None = None

    @property
    def is_over(self) -> bool:
        down = {number for number, card in self.cards.items() if card.lying.side == "down"}
        return self.deal is not None and down >= self.deal.cards.keys()

    def numbered(self, cards_px: list[Points]) -> list[int]:
        """Cards that are surveyed again keep their numbers, by which their faces are remembered."""
        spare, fresh = dict(self.cards), count(max(self.cards, default=-1) + 1)
        numbers = []
        for corners in cards_px:
            same = [n for n, card in spare.items() if overlap(corners, card.lying.corners_px) > 0.5]
            numbers.append(same[0] if same else next(fresh))
            spare.pop(numbers[-1], None)
        return numbers

    def review(self, frame: Frame, found: list[Lying]) -> Dealt | None:
        before = {number: card.lying.side for number, card in self.cards.items()}
        for lying in found:
            self._note(lying, frame)
        faces = [card for card in self.cards.values() if card.lying.side == "up"]
        are_the_last = len(faces) < len(self.cards) / 5
        for card in faces:
            unseen = frame.t - card.seen_at
            if (are_the_last and unseen > DOWN_AFTER) or (unseen > 1 and _is_a_back(card.lying, frame.bgr)):
                self._note(replace(card.lying, side="down"), frame)
        self.cards = {n: card for n, card in self.cards.items() if frame.t - card.seen_at < FORGOTTEN_AFTER}
        if len(self.cards) < 2 or before == {number: card.lying.side for number, card in self.cards.items()}:
            return None
        corners = {number: card.lying.corners_px for number, card in self.cards.items()}
        deal = Deal.of(corners, frame.bgr, self._hints)
        belongs = dict(zip(corners, belonging(list(corners.values()), deal.plane), strict=True))
        if sum(belongs.values()) < 2:
            return None
        self.deal = replace(
            deal, cards={number: card for number, card in deal.cards.items() if belongs[number]}
        ).in_order(self._hints)
        readings = {number: card.reading for number, card in self.cards.items() if card.reading is not None}
        return self.deal.dealt(frame.t, self._hints, readings)

    def _note(self, lying: Lying, frame: Frame) -> None:
        shares = {
            number: overlap(lying.corners_px, card.lying.corners_px) for number, card in self.cards.items()
        }
        number = max(shares, key=lambda number: shares[number], default=0)
        if shares.get(number, 0) < 0.3:
            number = max(self.cards, default=-1) + 1
        elif overlap(self.cards[number].lying.corners_px, lying.corners_px) < 0.8 * shares[number]:
            lying = replace(lying, corners_px=self.cards[number].lying.corners_px)  # an arm cut it short
        reading = self.cards[number].reading if number in self.cards else None
        if lying.side == "down":
            reading = None
        elif reading is None:
            reading = self._deck.read(Showing(frame.t, best_view=1), frame.bgr, lying.corners_px, np.zeros(3))
        self.cards[number] = _Studied(lying, frame.t, reading)
