"""The pictures met so far in a deck that nobody taught us, each with a number."""

import math
from dataclasses import dataclass, field

import numpy as np

from referee.observations import Reading
from vision.frames.frame import Image
from vision.likeness import Backs, log_levels, repeated, thumbnail
from vision.nets.framer import Framed
from vision.pictures.matcher import Picture, log_odds_alike, log_odds_however_cut

SIGHTS_KEPT = 3  # of each picture
GLIMPSES_KEPT = 10  # of all pictures, under a thumb or on the move
# Log odds. Two pictures that both reach this may be one, filed twice, and so neither must rule out the other.
PLAINLY_ALIKE = 6.0


@dataclass(frozen=True, eq=False)
class Sight:
    number: int
    picture: Picture
    alike: dict[int, float] = field(default_factory=dict)  # the log odds of being each picture met before
    whole: bool = True


class Gallery:
    def __init__(self, in_play: bool = False) -> None:
        self._compare = log_odds_however_cut if in_play else log_odds_alike
        self.sights: list[Sight] = []
        self._most = -1  # a number is not given again when its sights are forgotten

    def meet(
        self, picture: Picture, sure: float, instead_of: Sight | None = None, whole: bool = True
    ) -> tuple[Sight, dict[int, float]]:
        """The probability of each picture that this may be, a new one among them.

        It is filed under an old number only when that is `sure`, or a look-alike would blur the two.
        """
        others = [sight for sight in self.sights if sight is not instead_of]
        taken = {sight.number for sight in others}
        new = instead_of.number if instead_of and instead_of.number not in taken else self._unused()
        # A bad cut or a finger only ever makes two faces differ, so the best look at a face counts.
        alike = {n: odds for n, odds in instead_of.alike.items() if n in taken} if instead_of else {}
        for sight, likeness in zip(
            others, self._compare(picture, [each.picture for each in others]), strict=True
        ):
            alike[sight.number] = max(alike.get(sight.number, likeness), likeness)
        weights = {n: math.exp(min(likeness, PLAINLY_ALIKE)) for n, likeness in alike.items()}
        # A picture only ever seen under a thumb was never read clearly, so it need not blur those that are.
        known = {n: weights[n] for n in {sight.number for sight in others if sight.whole}}
        fits = {n for n, weight in weights.items() if weight > sure / (1 - sure)}
        weights = {new: 1.0} | (known if whole and (fits & known.keys() or not fits) else weights)
        odds = {number: weight / sum(weights.values()) for number, weight in weights.items()}
        likeliest = max(odds, key=lambda number: odds[number])
        met = Sight(likeliest if weights[likeliest] > sure / (1 - sure) else new, picture, alike, whole)
        same = sorted((sight for sight in others if sight.number == met.number), key=lambda s: not s.whole)
        spare = same[SIGHTS_KEPT - 1 :] + [sight for sight in others if not sight.whole][:-GLIMPSES_KEPT]
        self.sights = [*(sight for sight in others if sight not in spare), met]
        return met, odds

    def flat(self, number: int) -> Image | None:
        """A sight of that picture, with no finger on it if there is one such."""
        sights = [sight for sight in self.sights if sight.number == number]
        return max(sights, key=lambda sight: sight.whole).picture.flat if sights else None

    def _unused(self) -> int:
        self._most = max([self._most, *(sight.number for sight in self.sights)])
        return self._most + 1


def picture_reading(odds: dict[int, float]) -> Reading:
    likeliest = sorted(odds, key=lambda number: -odds[number])
    return Reading(
        tuple((f"p{n}", min(odds[n], 0.999) * 1e4 // 1 / 1e4) for n in likeliest if odds[n] >= 1e-3)
    )


class Album:
    """Numbers the pictures in a series of photographs. A design that one shows four times is the back."""

    def __init__(self) -> None:
        self._gallery = Gallery()
        self._backs: Backs | None = None
        self._back_pictures: list[Picture] = []

    def number(self, bgr: Image, cards: list[Framed]) -> list[tuple[int | None, float]]:
        """Each card's picture, None for a back, and how sure that is."""
        if not cards:
            return []
        cards_px = [card.corners_px for card in cards]
        untinted = [Picture.of(bgr, corners, np.zeros(3)) for corners in cards_px]
        # The light's colour is taken from the brightest parts of the cards.
        tint = np.median(
            [np.percentile(log_levels(picture.flat), 90, axis=(0, 1)) for picture in untinted], axis=0
        )
        pictures = [Picture(picture.flat, tint) for picture in untinted]
        designs = np.array([thumbnail(bgr, corners) for corners in cards_px])
        # A knot in the wood passes for a drawing, so that only sways what the net says.
        plain = [
            card.back > (0.65 if each.has_drawing else 0.35)
            for card, each in zip(cards, pictures, strict=True)
        ]
        backs = self._backs_among(designs, pictures, plain)
        return [
            (None, 1.0) if back else self._learn(picture)
            for picture, back in zip(pictures, backs, strict=True)
        ]

    def _backs_among(self, designs: Image, pictures: list[Picture], plain: list[bool]) -> list[bool]:
        """Look-alikes pass for one design in thumbnails, and no two wooden backs do on a close look."""
        common = np.flatnonzero(repeated(designs, 4))
        among = [pictures[index] for index in common]
        alike = [
            index
            for index in common
            if plain[index] or sum(odds > 0 for odds in log_odds_alike(pictures[index], among)) >= 4
        ]
        if len(alike) >= 4:
            self._backs, self._back_pictures = Backs.of(designs[alike]), [pictures[index] for index in alike]
        return [self._is_back(*card) for card in zip(designs, pictures, plain, strict=True)]

    def _is_back(self, design: Image, picture: Picture, plain: bool) -> bool:
        if self._backs is None or (unlikeness := self._backs.unlikeness(design)) > 3:
            return False
        if self._backs.are_plainer_than(design):
            return False
        return (plain and unlikeness < 1.5) or max(log_odds_alike(picture, self._back_pictures, 4)) > 0

    def _learn(self, picture: Picture) -> tuple[int, float]:
        sight, odds = self._gallery.meet(picture, sure=0.5)
        return sight.number + 1, odds[sight.number]
