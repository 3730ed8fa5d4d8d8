"""What differs between playing cards and picture cards: telling a face from a back, and reading it."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from calibration.plane import Points
from referee.observations import Reading
from vision import lettering
from vision.framer import Framed
from vision.frames.frame import Image
from vision.gallery import Gallery, picture_reading
from vision.likeness import repeated
from vision.pictures import Picture, log_odds_alike
from vision.reader import MIRRORED, Face, pooled, read_face
from vision.tracking.cards import Showing, Side, Sighting

CLEAR = 0.88  # the share of a card in view when at most a fingertip is on it
WHOLE = 0.92  # and when nothing is
LEAST_SHARE = 5  # a design on fewer than one card in so many is the cloth's, and not a second deck's


@dataclass(frozen=True)
class Looks:
    """How a card compares with this deck's backs."""

    unlike_back: float  # under 1 for a back that is cut out well
    back_coloured: bool
    foreign: float  # the share of its middle in other colours
    touched: bool
    spotted_face: float  # the share of what shows that the spotter calls a face


class DeckReader(Protocol):
    def sides_in_deal(self, cards: list[Framed], designs: Image, study: bool) -> list[Side | None]:
        """Before the back is known. None for things that are no part of this deck."""

    def side(self, bgr: Image, card: Framed, looks: Looks) -> Side | None: ...

    def read(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> Reading: ...

    def is_cut_well(self, face: Sighting) -> bool:
        """Well enough for its reading to be trusted."""

    def trust_in_part(self, showing: Showing) -> float:
        """In the reading of a face with a finger on it."""

    def may_be(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> bool:
        """False only if this is plainly another face than the one that was showing."""


def _backs(candidates: Image, designs: Image, times: int) -> Image:
    backs = np.zeros(len(designs), bool)
    backs[candidates] = repeated(designs[candidates], times)
    return backs


class PlayingCards:
    def __init__(self) -> None:
        self._mirrored = -0.5  # positive once faces have read so: a mirrored 9 passes for a Q
        self._shown: dict[Showing, Image] = {}  # the glyph of every face so far, which settles the lettering

    def sides_in_deal(self, cards: list[Framed], designs: Image, study: bool) -> list[Side | None]:
        faces = np.array([card.playing_face > 0.5 for card in cards])
        backs = _backs(~faces, designs, max(3, (~faces).sum() // LEAST_SHARE) if (~faces).sum() > 8 else 2)
        return ["up" if face else "down" if back else None for face, back in zip(faces, backs, strict=True)]

    def side(self, bgr: Image, card: Framed, looks: Looks) -> Side | None:
        is_like = looks.unlike_back < (1 if card.playing_face < 0.5 else 0.6)
        seems_back = is_like or (card.playing_face < 0.1 and (looks.unlike_back < 1.5 or looks.back_coloured))
        # The framer and the spotter can both take a court card for a back of the same colours.
        may_be_court = looks.spotted_face > 0.4 or (looks.unlike_back > 1.25 and card.in_view > 0.8)
        shows = card.in_view > (0.6 if looks.spotted_face > 0.3 or card.playing_face > 0.9 else 0.8)
        if shows and (may_be_court or not seems_back):
            face = self._face(bgr, card.corners_px)
            # The framer knows no other suits than the usual four, so a clear reading needs little from it.
            if (face.readable + max(card.playing_face, 0.1) > 1 and not seems_back) or face.clarity > 0.8:
                return "up"
        return "down" if seems_back else None

    def read(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> Reading:
        showing.faces.append(self._face(bgr, corners_px, thorough=True))
        if showing.faces[-1].readable > 0.9:
            other_way = (2 * showing.faces[-1].mirrored - 1) * (-1 if self._mirrored > 0 else 1)
            self._mirrored = float(np.clip(self._mirrored + other_way, -4, 4))
        face = pooled(showing.faces)
        if face.readable <= 0.3:
            return Reading()
        self._shown[showing] = face.glyphs
        return face.reading(lettering.of_deck(self._shown.values()))

    def is_cut_well(self, face: Sighting) -> bool:
        return True  # the reader has its own doubts, and the spotter may take a court card for a back

    def trust_in_part(self, showing: Showing) -> float:
        return 1.0

    def may_be(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> bool:
        face, before = self._face(bgr, corners_px), pooled(showing.faces)
        alike = float(face.kinds @ before.kinds * (face.suits @ before.suits))
        return alike > 0.01 or face.clarity < 0.8

    def _face(self, bgr: Image, corners_px: Points, thorough: bool = False) -> Face:
        return read_face(bgr, corners_px[MIRRORED] if self._mirrored > 0 else corners_px, thorough)


class PictureCards:
    def __init__(self, gallery: Gallery) -> None:
        self.gallery = gallery
        self._backs_as_pictures = 0.5  # what the framer makes of this deck's backs, which may bear a drawing

    def sides_in_deal(self, cards: list[Framed], designs: Image, study: bool) -> list[Side | None]:
        backs = repeated(designs, max(4, 0 if study else len(cards) // LEAST_SHARE) if len(cards) > 5 else 2)
        if study:  # look-alike faces are repeats too, so a back has to look plain, or be on every card
            backs &= np.array([card.back > 0.5 for card in cards]) | repeated(designs, len(cards)).any()
        return ["down" if back else "up" for back in backs]

    def side(self, bgr: Image, card: Framed, looks: Looks) -> Side | None:
        # Each of three witnesses is wrong on some deck, so they vote.
        by_design = float(np.clip(2 * np.log(looks.unlike_back / 1.1 + 1e-3), -1.5, 1.5))
        if looks.touched:  # a finger makes any back unlike the rest
            by_design = min(by_design, 0.2 if looks.back_coloured else 1.0)
        elif looks.foreign > 0.1 and card.in_view > CLEAR:
            by_design = max(by_design, 0) + 1.5
        by_framer = 2 * (1 - card.back) - 1 - self._backs_as_pictures
        votes = by_design + by_framer + 2 * looks.spotted_face - 0.8
        if votes < -0.3 and looks.unlike_back < 1:
            self._backs_as_pictures += (1 - card.back - self._backs_as_pictures) / 4
        if votes > 0.3 and looks.touched and card.back > 0.8:
            return None  # as blank as the back of a hand
        if votes > 0.3:
            return (
                "up"
                if card.in_view > (0.5 if looks.unlike_back > 3 else 0.6) and card.confidence > 0.3
                else None
            )
        if looks.unlike_back > 1.3 and looks.spotted_face > 0.4 and not looks.touched:
            return None  # a wooden face on a wooden back, cut out with some of each
        if looks.unlike_back > 2.5 and looks.foreign > 0.3:
            return None  # under so much of a hand, it might be either
        return "down" if votes < -0.3 and (looks.back_coloured or looks.unlike_back < 1.5) else None

    def read(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> Reading:
        picture = Picture.of(bgr, corners_px, tint)
        showing.sight, odds = self.gallery.meet(picture, 0.9, showing.sight, showing.best_view >= WHOLE)
        return picture_reading(odds)

    def is_cut_well(self, face: Sighting) -> bool:
        return face.spotted_face > 0.6

    def trust_in_part(self, showing: Showing) -> float:
        """A finger is enough to make a picture seem new, but not to make it one that is known."""
        known = {sight.number for sight in self.gallery.sights if sight.whole and sight is not showing.sight}
        return 1.0 if showing.sight and showing.sight.number in known else 0.55

    def may_be(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> bool:
        known = [showing.sight.picture] if showing.sight else []
        return any(odds > -8 for odds in log_odds_alike(Picture.of(bgr, corners_px, tint), known))
