"""What differs between playing cards and picture cards: telling a face from a back, and reading it."""

from typing import Protocol

import numpy as np

from calibration.plane import Points
from referee.observations import Reading
from vision.evidence import CLEAR, WHOLE, Side
from vision.frames.frame import Image
from vision.likeness import repeated
from vision.measure.cutouts import Cutout, Showing
from vision.measure.sides import Odds, Witnesses, weigh
from vision.nets import lettering
from vision.nets.framer import Framed
from vision.nets.reader import MIRRORED, Face, pooled, read_face
from vision.pictures.gallery import Gallery, picture_reading
from vision.pictures.matcher import Picture, log_odds_alike

WORTH_READING = 0.02  # the odds of a face, before the reader is asked
LEAST_SHARE = 5  # a design on fewer than one card in so many is the cloth's, and not a second deck's


class DeckReader(Protocol):
    def sides_in_deal(self, cards: list[Framed], designs: Image, study: bool) -> list[Side | None]:
        """Before the back is known. None for things that are no part of this deck."""

    def note_shape(self, card_height: float) -> None:
        """Only a deck that has yet to be told cares."""
        return

    def weigh(self, bgr: Image, corners_px: Points, witnesses: Witnesses) -> Odds: ...

    def read(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> Reading: ...

    def is_cut_well(self, face: Cutout) -> bool:
        """Well enough for its reading to be trusted."""

    def trust_in_part(self, showing: Showing) -> float:
        """In the reading of a face with a finger on it."""

    def may_be(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> bool:
        """False only if this is plainly another face than the one that was showing."""


def _backs(candidates: Image, designs: Image, times: int) -> Image:
    backs = np.zeros(len(designs), bool)
    backs[candidates] = repeated(designs[candidates], times)
    return backs


class PlayingCards(DeckReader):
    def __init__(self) -> None:
        self._mirrored = -0.5  # positive once faces have read so: a mirrored 9 passes for a Q
        self._shown: dict[Showing, Image] = {}  # the glyph of every face so far, which settles the lettering

    def sides_in_deal(self, cards: list[Framed], designs: Image, study: bool) -> list[Side | None]:
        faces = np.array([card.playing_face > 0.5 for card in cards])
        backs = _backs(~faces, designs, max(3, (~faces).sum() // LEAST_SHARE) if (~faces).sum() > 8 else 2)
        return ["up" if face else "down" if back else None for face, back in zip(faces, backs, strict=True)]

    def weigh(self, bgr: Image, corners_px: Points, witnesses: Witnesses) -> Odds:
        odds = weigh(witnesses._replace(playing_cards=1))
        return odds if odds.face < WORTH_READING else weigh(self.with_a_reading(bgr, corners_px, witnesses))

    def with_a_reading(self, bgr: Image, corners_px: Points, witnesses: Witnesses) -> Witnesses:
        face = self._face(bgr, corners_px)
        return witnesses._replace(playing_cards=1, was_read=1, readable=face.readable, clarity=face.clarity)

    def read(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> Reading:
        showing.faces.append(self._face(bgr, corners_px, thorough=True))
        if showing.faces[-1].readable > 0.9:
            other_way = (2 * showing.faces[-1].mirrored - 1) * (-1 if self._mirrored > 0 else 1)
            self._mirrored = float(np.clip(self._mirrored + other_way, -4, 4))
        face = pooled(showing.faces)
        if face.readable <= 0.3:
            return Reading()
        # A sleeve or a blur passes for a foreign card, and a few of those would make the whole deck foreign.
        if face.readable > 0.9 and showing.best_view > CLEAR:
            self._shown[showing] = face.glyphs
        return face.reading(lettering.of_deck((self._shown | {showing: face.glyphs}).values()))

    def is_cut_well(self, face: Cutout) -> bool:
        return True  # the reader has its own doubts, and the spotter may take a court card for a back

    def trust_in_part(self, showing: Showing) -> float:
        return 1.0

    def may_be(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> bool:
        face, before = self._face(bgr, corners_px), pooled(showing.faces)
        alike = float(face.kinds @ before.kinds * (face.suits @ before.suits))
        return alike > 0.01 or face.clarity < 0.8

    def _face(self, bgr: Image, corners_px: Points, thorough: bool = False) -> Face:
        corners_px = corners_px[MIRRORED] if self._mirrored > 0 else corners_px
        # Most things that are asked about are no faces, and those would be tried every way round.
        return read_face(bgr, corners_px, thorough, any_way=thorough or abs(self._mirrored) < 3)


class PictureCards(DeckReader):
    def __init__(self, gallery: Gallery) -> None:
        self.gallery = gallery

    def sides_in_deal(self, cards: list[Framed], designs: Image, study: bool) -> list[Side | None]:
        backs = repeated(designs, max(4, 0 if study else len(cards) // LEAST_SHARE) if len(cards) > 5 else 2)
        if study:  # look-alike faces are repeats too, so a back has to look plain, or be on every card
            backs &= np.array([card.back > 0.5 for card in cards]) | repeated(designs, len(cards)).any()
        return ["down" if back else "up" for back in backs]

    def weigh(self, bgr: Image, corners_px: Points, witnesses: Witnesses) -> Odds:
        return weigh(witnesses)

    def read(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> Reading:
        picture = Picture.of(bgr, corners_px, tint)
        showing.sight, odds = self.gallery.meet(picture, 0.9, showing.sight, showing.best_view >= WHOLE)
        return picture_reading(odds)

    def is_cut_well(self, face: Cutout) -> bool:
        return face.spotted_face > 0.6 or face.sighting.log_odds > 3

    def trust_in_part(self, showing: Showing) -> float:
        """A finger is enough to make a picture seem new, but not to make it one that is known."""
        known = {sight.number for sight in self.gallery.sights if sight.whole and sight is not showing.sight}
        return 1.0 if showing.sight and showing.sight.number in known else 0.55

    def may_be(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> bool:
        known = [showing.sight.picture] if showing.sight else []
        return any(odds > -8 for odds in log_odds_alike(Picture.of(bgr, corners_px, tint), known))
