"""Finds and names the cards in photographs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from calibration.fitting import fit_plane
from calibration.places import rows_and_columns
from calibration.plane import Points
from referee.observations import JOKER, SUITS
from vision.frames.frame import Image
from vision.nets import lettering
from vision.nets.framer import Framed
from vision.nets.reader import Face, read_face
from vision.photos.finder import SMALLEST_PX
from vision.photos.search import cards_in
from vision.pictures.gallery import Album
from vision.scene import Deck

SURE_OF_RANK = 0.7
SURE_OF_SUIT = 0.6
_LARGEST_PX = 3000  # more pixels than this read no better


@dataclass(frozen=True, eq=False)
class FoundCard:
    corners_px: Points
    face: Literal["up", "down"]
    confidence: float
    rank: str | None = None
    suit: str | None = None
    picture: int | None = None
    row: int | None = None
    column: int | None = None
    read: Face | None = None  # what a playing card's rank and suit are named from


def read_photos(photos: Iterable[Image], deck: Deck) -> Iterator[list[FoundCard]]:
    """Playing cards are named once the last photograph is in, since any may tell what a letter means."""
    if deck != "standard":
        yield from _found(photos, deck)
    elif found := list(_found(photos, deck)):
        glyphs = [[card.read.glyphs for card in cards if card.read] for cards in found]
        for cards, letterings in zip(found, lettering.of_photos(glyphs), strict=True):
            yield [_named(card, letterings) for card in cards]


def _named(card: FoundCard, letterings: Image) -> FoundCard:
    if (face := card.read) is None:
        return card
    ranks, suits = face.ranks(letterings), face.suits * (1 - face.foreign)
    least = SURE_OF_RANK + 0.2 * (1 - face.readable)  # the less it is like a face, the surer its rank must be
    rank = lettering.NAMES[ranks.argmax()] if ranks.max() > least and face.readable > 0.2 else None
    suit = SUITS[suits.argmax()] if suits.max() > SURE_OF_SUIT and rank != JOKER else None
    return replace(card, confidence=float(ranks.max()), rank=rank, suit=suit)


def _found(photos: Iterable[Image], deck: Deck) -> Iterator[list[FoundCard]]:
    album = Album()
    for photo in photos:
        shrink = min(1, _LARGEST_PX / max(photo.shape[:2]))
        if min(photo.shape[:2]) * shrink < SMALLEST_PX:
            yield []
            continue
        bgr = (
            photo
            if shrink == 1
            else cv2.resize(photo, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        )
        framed = cards_in(bgr, deck == "standard")
        cards = _playing_cards(bgr, framed) if deck == "standard" else _picture_cards(bgr, framed, album)
        cards = _in_rows(cards, bgr, deck)
        yield [replace(card, corners_px=(card.corners_px + 0.5) / shrink - 0.5) for card in cards]


def _playing_cards(bgr: Image, framed: list[Framed]) -> list[FoundCard]:
    cards = []
    # With no face to vouch for it, and no fellows, a back has to look very like a card.
    least_for_a_back = 0 if sum(card.back > 0.25 for card in framed) > 3 else 0.99
    for card in framed:
        face = read_face(bgr, card.corners_px, thorough=True)
        up = (face.readable + card.playing_face) / 2
        if up > 0.4:
            cards.append(FoundCard(card.corners_px, "up", up, read=face))
        elif card.confidence > least_for_a_back:
            cards.append(FoundCard(card.corners_px, "down", card.confidence * (1 - up)))
    return cards


def _picture_cards(bgr: Image, framed: list[Framed], album: Album) -> list[FoundCard]:
    numbers = album.number(bgr, framed)
    return [
        FoundCard(
            card.corners_px, "down" if number is None else "up", card.confidence * sureness, picture=number
        )
        for card, (number, sureness) in zip(framed, numbers, strict=True)
    ]


def _in_rows(cards: list[FoundCard], bgr: Image, deck: Deck) -> list[FoundCard]:
    if not cards:
        return cards
    corners = np.array([card.corners_px for card in cards])
    plane = fit_plane(corners, (bgr.shape[1], bgr.shape[0]), deck == "standard")
    grid = rows_and_columns(plane.to_table(corners))
    if grid is None:
        return sorted(cards, key=lambda card: card.corners_px[:, 1].mean())
    placed = sorted(zip(grid, cards, strict=True), key=lambda pair: pair[0])
    return [replace(card, row=row, column=column) for (row, column), card in placed]
