"""Searches a photograph for the cards of one deck, whatever their size."""

from dataclasses import replace

import numpy as np

from calibration.fitting import sides
from calibration.plane import Points
from vision.frames.frame import Image
from vision.nets.crops import UNIT_SQUARE, grown, size_px
from vision.nets.framer import Framed, frame_card
from vision.nets.locator import CARD_PX
from vision.nets.reader import read_face
from vision.photos.company import distinct, one_table
from vision.photos.finder import Markings, frame_marks, overlap, search_scales
from vision.photos.neighbours import cut_alike, faintly_marked, in_gaps, like_the_back

LEAST_IN_VIEW = 0.6
_POLISH = 4
_LAST_LOOK_PX = 1.25 * CARD_PX  # how large the locator need see the smallest face


def cards_in(bgr: Image, playing_cards: bool) -> list[Framed]:
    markings = Markings(bgr)
    found = [card for card in distinct(_large_to_small(bgr, markings)) if _shows(card, bgr)]
    if playing_cards:
        found = [_as_read(card, bgr) for card in found]
    cards = one_table(found, bgr, playing_cards)
    backs = [card for card in cards or found if card.back > 0.5 and card.confidence > 0.95]
    more = faintly_marked(bgr, markings, cards or backs, _POLISH)
    if backs:
        more += like_the_back(bgr, max(backs, key=lambda card: card.confidence), cards, _POLISH)
    if more := [each for each in more if _shows(each, bgr)]:
        found += more
        cards = one_table(found, bgr, playing_cards)
    while more := [
        each for each in in_gaps(bgr, cards, _POLISH, tiles=not playing_cards) if _shows(each, bgr)
    ]:
        found = [c for c in found if all(overlap(c.corners_px, new.corners_px) < 0.65 for new in more)] + more
        before, cards = len(cards), one_table(found, bgr, playing_cards)
        if len(cards) <= before:
            break
    cards = cut_alike(bgr, cards, _POLISH)
    return _or_the_whole(cards, bgr) if playing_cards else cards


def _or_the_whole(cards: list[Framed], bgr: Image) -> list[Framed]:
    """A card cut out at its edges has no outline, and only its frame or a pip may have been found."""
    is_card_shaped = 1.25 < max(bgr.shape[:2]) / min(bgr.shape[:2]) < 1.75
    faces = [card for card in cards if card.is_surely_a_face]
    if not is_card_shaped or len(cards) > 3 or any(c.confidence > 0.997 or _fills(c, bgr) for c in faces):
        return cards
    for share in (1, 0.92):
        corners = grown(_edges(bgr), share)
        if (clarity := read_face(bgr, corners, thorough=True).clarity) > 0.85:
            return [Framed(corners, clarity, in_view=1, playing_face=1, picture=0)]
    return cards


def _edges(bgr: Image) -> Points:
    return UNIT_SQUARE * bgr.shape[1::-1] - 0.5


def _fills(card: Framed, bgr: Image) -> bool:
    return bool(size_px(card.corners_px) ** 2 > 0.4 * bgr.shape[0] * bgr.shape[1])


def _large_to_small(bgr: Image, markings: Markings) -> list[Framed]:
    """The finest scales cost the most, and are not needed once the deck's size is known."""
    whole = frame_card(bgr, _edges(bgr), _POLISH)
    found = [whole] if whole and whole.back < 0.5 else []
    for scale in reversed(search_scales(bgr)):
        sure = distinct([card for card in found if card.confidence > 0.99 and card.in_view > 0.9])
        face_px = _smallest_in_company([card for card in sure if card.is_surely_a_face])
        # Other things than faces may yet prove to be the table's pattern, with smaller cards on it.
        if max(face_px / 2.1, _smallest_in_company(sure) / 3.3) * scale > CARD_PX:
            break
        if face_px:
            scale = min(scale, _LAST_LOOK_PX / face_px)
        found = frame_marks(bgr, markings.outlines(scale), found, _POLISH)
    return found


def _smallest_in_company(cards: list[Framed]) -> float:
    """The size of the smallest that has two more of its size, or 0."""
    sizes = np.log([size_px(card.corners_px) for card in cards])
    in_company = sizes[(np.abs(sizes[:, None] - sizes) < 0.3).sum(axis=1) >= 3]
    return float(np.exp(in_company.min())) if len(in_company) else 0.0


def _shows(card: Framed, bgr: Image) -> bool:
    """Any corner of clutter at the picture's edge might be part of a back."""
    beyond = np.maximum(-card.corners_px, card.corners_px - bgr.shape[1::-1]).max()
    is_cut = beyond > 0.1 * sides(card.corners_px)[0]
    return card.in_view > LEAST_IN_VIEW and not (is_cut and card.back > 0.5)


def _as_read(card: Framed, bgr: Image) -> Framed:
    """The reader has the last word on what is surely a face, even where the art is new to the framer."""
    if card.playing_face < 0.1 and not _fills(card, bgr):
        return card
    if card.is_certainly_a_face:
        return card
    face = read_face(bgr, card.corners_px)
    if face.readable < 0.9 or (face.clarity < 0.7 and not _fills(card, bgr)):
        return replace(card, playing_face=min(card.playing_face, 0.9))
    if face.clarity < 0.7 and card.confidence < 0.9:
        return card
    return replace(card, confidence=max(card.confidence, 0.991), playing_face=0.99, picture=0.01)
