"""Reads a playing card's glyph and suit, and keeps the doubt."""

from dataclasses import dataclass

import numpy as np

from calibration.plane import Points
from referee.observations import JOKER, RANKS, SUITS, Reading
from vision import nets
from vision.frames.frame import Image
from vision.nets import crops, lettering
from vision.nets.lettering import FOREIGN, GLYPHS

MIRRORED = [1, 0, 3, 2]
# The orders of corners that may put an index at the top left, each with how usual it is.
_WAYS = (([0, 1, 2, 3], 1.0), ([1, 2, 3, 0], 1.0), (MIRRORED, 0.05), ([2, 1, 0, 3], 0.05))
_OBLONG = 1.2  # an outline so much longer than wide is no card seen sideways and aslant
_CLOSE_PX = 110  # a card this wide has more detail than the net is usually given
_CLOSER_SIZE = (136, 192)
_LETTERS = [number for number, glyph in enumerate(GLYPHS) if glyph not in (*RANKS[1:10], JOKER, FOREIGN)]


@dataclass(frozen=True, eq=False)
class Face:
    readable: float  # the probability that this is a playing card's face at all
    glyphs: Image  # probabilities, in the order of GLYPHS
    suits: Image
    mirrored: float = 0.0  # the probability that it reads the other way round

    @property
    def kinds(self) -> Image:
        return lettering.kinds(self.glyphs)

    @property
    def foreign(self) -> float:
        """The probability that its suit is none of the four."""
        return float(self.glyphs[GLYPHS.index(FOREIGN)])

    @property
    def clarity(self) -> float:
        """The probability that it is a face, and bears the likeliest of the marks that are understood."""
        return self.readable * float(self.kinds[:-1].max())

    def ranks(self, letterings: Image | None = None) -> Image:
        """In the order of NAMES. With no probabilities of letterings, it is taken for a card by itself."""
        return lettering.ranks(
            self.glyphs, lettering.of_deck([self.glyphs]) if letterings is None else letterings
        )

    def reading(self, letterings: Image) -> Reading:
        ranks = self.ranks(letterings).tolist()
        odds = {JOKER: ranks[-1]}
        for rank, rank_odds in zip(RANKS, ranks, strict=False):
            odds |= {
                rank + suit: rank_odds * share for suit, share in zip(SUITS, self.suits.tolist(), strict=True)
            }
        likeliest = sorted(odds, key=lambda name: -odds[name])[:8]
        return Reading(tuple((name, odds[name] * 1e4 // 1 / 1e4) for name in likeliest if odds[name] >= 1e-3))


def read_face(bgr: Image, corners_px: Points, thorough: bool = False, any_way: bool = True) -> Face:
    """The net calls a sideways or mirrored face no face, which is how the right way round is found."""
    across, down = np.linalg.norm(corners_px[[1, 3]] - corners_px[0], axis=1)
    corners_px = corners_px if across <= down else np.roll(corners_px, 1, axis=0)
    glyphs, suits, readable, mirrored = np.zeros(len(GLYPHS)), np.zeros(len(SUITS)), 0.0, 0.0
    is_oblong = max(across, down) > _OBLONG * min(across, down)
    for order, usual in _WAYS if any_way else _WAYS[: 1 if is_oblong else 2]:
        flat = crops.flatten(bgr, corners_px[order], crops.READER_SIZE, crops.READER_MARGIN)
        logits = np.mean([_logits(flat[::way, ::way]) for way in (1, -1)[: 1 + thorough]], axis=0)
        if thorough and min(across, down) > _CLOSE_PX and _is_a_doubtful_letter(logits):
            closer = _closer_logits(bgr, corners_px[order])
            logits[: -len(SUITS)] = (logits + closer)[: -len(SUITS)] / 2
        named = nets.softmax(logits[: -len(SUITS)])[:-1]
        weight = usual / (1.002 - named.sum())  # odds, so that a clear mirrored face beats a doubtful other
        glyphs += weight * named
        mirrored += weight * named.sum() * (usual < 1)
        suits += weight * named.sum() * nets.softmax(logits[-len(SUITS) :])
        readable = max(readable, float(named.sum()))
        if readable > 0.9:
            break
    return Face(readable, glyphs / glyphs.sum(), suits / suits.sum(), float(mirrored / glyphs.sum()))


def pooled(faces: list[Face]) -> Face:
    """Frames of one showing share their faults, so they are averaged, with the surest counting most."""
    weights = np.array([(face.readable * face.kinds.max()) ** 4 for face in faces]) + 1e-9
    return Face(
        max(face.readable for face in faces),
        np.average([face.glyphs for face in faces], axis=0, weights=weights),
        np.average([face.suits for face in faces], axis=0, weights=weights),
    )


def _is_a_doubtful_letter(logits: Image) -> bool:
    letters = nets.softmax(logits[: -len(SUITS)])[_LETTERS]
    return bool(letters.sum() > 0.5 and letters.max() < 0.97)


def _closer_logits(bgr: Image, corners_px: Points) -> Image:
    """With the indices enlarged, since continental letters can be too small to tell a B from a D."""
    flat = crops.flatten(bgr, corners_px, _CLOSER_SIZE, crops.READER_MARGIN)
    logits: Image = np.mean([_logits(flat[::way, ::way]) for way in (1, -1)], axis=0)
    return logits


def _logits(flat: Image) -> Image:
    face, indices = crops.reader_inputs(flat)
    return nets.run("reader", face=face, indices=indices)
