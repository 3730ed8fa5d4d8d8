"""Reads a playing card's rank and suit, and keeps the doubt."""

from dataclasses import dataclass

import numpy as np

from calibration.plane import Points
from referee.observations import JOKER, RANKS, SUITS, Reading
from vision import crops, nets
from vision.frames.frame import Image

NAMES = (*RANKS, JOKER)
MIRRORED = [1, 0, 3, 2]
# The orders of corners that may put an index at the top left, each with how usual it is.
_WAYS = (([0, 1, 2, 3], 1.0), ([1, 2, 3, 0], 1.0), (MIRRORED, 0.05), ([2, 1, 0, 3], 0.05))


@dataclass(frozen=True, eq=False)
class Face:
    readable: float  # the probability that this is a playing card's face at all
    ranks: Image  # probabilities, in the order of NAMES
    suits: Image
    mirrored: float = 0.0  # the probability that it reads the other way round

    def reading(self) -> Reading:
        odds = {JOKER: float(self.ranks[-1])}
        for rank, rank_odds in zip(RANKS, self.ranks.tolist(), strict=False):
            odds |= {
                rank + suit: rank_odds * share for suit, share in zip(SUITS, self.suits.tolist(), strict=True)
            }
        likeliest = sorted(odds, key=lambda name: -odds[name])[:8]
        return Reading(tuple((name, odds[name] * 1e4 // 1 / 1e4) for name in likeliest if odds[name] >= 1e-3))


def read_face(bgr: Image, corners_px: Points, thorough: bool = False) -> Face:
    """The net calls a sideways or mirrored face no face, which is how the right way round is found."""
    across, down = np.linalg.norm(corners_px[[1, 3]] - corners_px[0], axis=1)
    corners_px = corners_px if across <= down else np.roll(corners_px, 1, axis=0)
    ranks, suits, readable, mirrored = np.zeros(len(NAMES)), np.zeros(len(SUITS)), 0.0, 0.0
    for order, usual in _WAYS:
        flat = crops.flatten(bgr, corners_px[order], crops.READER_SIZE, crops.READER_MARGIN)
        logits = np.mean([_logits(flat[::way, ::way]) for way in (1, -1)[: 1 + thorough]], axis=0)
        named = nets.softmax(logits[: -len(SUITS)])[:-1]
        weight = usual / (1.002 - named.sum())  # odds, so that a clear mirrored face beats a doubtful other
        ranks += weight * named
        mirrored += weight * named.sum() * (usual < 1)
        suits += weight * named.sum() * nets.softmax(logits[-len(SUITS) :])
        readable = max(readable, float(named.sum()))
        if readable > 0.9:
            break
    return Face(readable, ranks / ranks.sum(), suits / suits.sum(), float(mirrored / ranks.sum()))


def pooled(faces: list[Face]) -> Face:
    """Frames of one showing share their faults, so they are averaged, with the surest counting most."""
    weights = np.array([(face.readable * face.ranks.max()) ** 4 for face in faces]) + 1e-9
    return Face(
        max(face.readable for face in faces),
        np.average([face.ranks for face in faces], axis=0, weights=weights),
        np.average([face.suits for face in faces], axis=0, weights=weights),
    )


def _logits(flat: Image) -> Image:
    face, indices = crops.reader_inputs(flat)
    return nets.run("reader", face=face, indices=indices)
