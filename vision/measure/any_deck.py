"""Tells playing cards from picture cards by the first faces, and reads each as what it proves to be."""

from calibration.plane import Points
from referee.observations import Reading
from vision.evidence import CLEAR, TOUCHED, Side
from vision.frames.frame import Image
from vision.measure.cutouts import Cutout, Showing
from vision.measure.decks import DeckReader, PictureCards, PlayingCards
from vision.measure.sides import Odds, Witnesses
from vision.nets.framer import Framed

PLAYING_CARD_HEIGHTS = (1.27, 1.7)  # in card widths
SQUARE = 1.12
SETTLED_BY = 3  # more faces of one kind than of the other


class AnyDeck:
    """Both decks are asked until it is settled, so that a mug, or a tile with a heart, loses nothing."""

    def __init__(self, pictures: PictureCards) -> None:
        self._playing_cards, self._pictures = PlayingCards(), pictures
        self._votes: dict[Showing, int] = {}  # 1 for a playing card, and -1 for a picture
        self._shape = 0.5

    def note_shape(self, card_height: float) -> None:
        low, high = PLAYING_CARD_HEIGHTS
        if card_height < SQUARE or self._pictures.gallery.sights:
            self._shape = -1.5
        else:  # a low camera mismeasures the shape, so one clear reading outweighs it
            self._shape = 0.5 if low < card_height < high else -0.5

    def sides_in_deal(self, cards: list[Framed], designs: Image, study: bool) -> list[Side | None]:
        if study and not self._votes and sum(card.picture > 0.5 for card in cards) > max(3, len(cards) / 2):
            self._shape = -1.5
        return self._likelier.sides_in_deal(cards, designs, study)

    def weigh(self, bgr: Image, corners_px: Points, witnesses: Witnesses) -> Odds:
        odds = self._likelier.weigh(bgr, corners_px, witnesses)
        # A hand or a sleeve always comes from outside a card, so it never decides.
        is_plain = witnesses.in_view > CLEAR and witnesses.cover_around < TOUCHED and witnesses.face > 0.6
        if self._is_settled or self._lean < 0 or not is_plain:
            return odds
        return max(odds, self._pictures.weigh(bgr, corners_px, witnesses), key=lambda each: each.face)

    def read(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> Reading:
        if self._is_settled:
            return self._likelier.read(showing, bgr, corners_px, tint)
        reading = self._playing_cards.read(showing, bgr, corners_px, tint)
        face = max(showing.faces, key=lambda face: face.readable)
        # Other countries' suits look much like pictures. But as pictures, a true pair would be a false claim.
        understood = face.readable * (1 - face.kinds[-1])
        if face.clarity > 0.9 or (self._shape > 0 and face.readable > 0.9 and understood < 0.5):
            self._votes[showing] = 1
        elif (face.readable if self._shape > 0 else understood) < 0.3 and showing.best_view > CLEAR:
            self._votes.setdefault(showing, -1)
        return reading if self._lean > 0 else self._pictures.read(showing, bgr, corners_px, tint)

    def is_cut_well(self, face: Cutout) -> bool:
        return self._likelier.is_cut_well(face)

    def trust_in_part(self, showing: Showing) -> float:
        return self._likelier.trust_in_part(showing)

    def may_be(self, showing: Showing, bgr: Image, corners_px: Points, tint: Image) -> bool:
        was_read_so = bool(showing.faces) or self._lean < 0
        return not was_read_so or self._likelier.may_be(showing, bgr, corners_px, tint)

    @property
    def _lean(self) -> float:
        return self._shape + sum(self._votes.values())

    @property
    def _is_settled(self) -> bool:
        return abs(self._lean) > SETTLED_BY

    @property
    def _likelier(self) -> DeckReader:
        return self._playing_cards if self._lean > 0 else self._pictures
