"""Whether two faces are the same picture: a close comparison, by a net, that tells look-alikes apart."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from calibration.plane import Points
from vision import nets
from vision.frames.frame import Image
from vision.likeness import OPPONENTS, log_levels
from vision.nets.crops import flatten
from vision.pictures import recutting

SIDE = 64
UNRELATED = -12.0  # the log odds of pictures too unlike to be worth comparing
# Half the pairs in training are the same, and most others are near twins. On a table few are either.
_PRIOR, _SHARPER = -1.6, 2.0
_INSET = -0.04
_ENOUGH = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 6, 1e-3)
_LANDMARKS = np.array([(12, 12, 52, 52), (12, 52, 12, 52), (1, 1, 1, 1)])
_MOST_SHIFT = 5  # pixels
_BRUSH = np.ones((29, 29), np.uint8)


@dataclass(frozen=True, eq=False)
class Picture:
    flat: Image  # the face, stretched to a square
    tint: Image  # the light's colour, as log levels, as far as it is known

    @classmethod
    def of(cls, bgr: Image, corners_px: Points, tint: Image) -> "Picture":
        return cls(flatten(bgr, corners_px, (SIDE, SIDE), _INSET), tint)

    @cached_property
    def layers(self) -> Image:
        """The drawing against its ground, which shadows leave alone, and then the ground's own colour."""
        smooth = cv2.GaussianBlur(self.flat, (0, 0), 1)
        ground = log_levels(
            cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, _BRUSH, borderType=cv2.BORDER_REPLICATE)
        )
        ink: Image = cv2.transform(np.exp(log_levels(self.flat) - ground) - 1, OPPONENTS * [[1], [2], [2]])
        # A faint drawing is strengthened, or its colour would count for nothing.
        ink = ink / (0.08 + float(np.sqrt((ink**2).mean())))
        colour = cv2.transform((ground - self.tint).astype(np.float32), OPPONENTS * [[2], [4], [4]])
        colour[..., 0] -= colour[..., 0].mean()
        return np.dstack([ink, colour])

    @property
    def has_drawing(self) -> bool:
        """Ink on a clean ground, however faint, as against grain or a pattern all over."""
        ink = cv2.GaussianBlur(np.abs(self.layers[6:-6, 6:-6, 0]), (0, 0), 1)
        usual, most = np.percentile(ink, [40, 98])
        return bool(most > 4 * usual + 0.3)

    @cached_property
    def sketch(self) -> Image:
        """A few numbers, enough to say which pictures are worth a close look, and which way up."""
        ink = cv2.GaussianBlur(np.ascontiguousarray(self.layers[..., :3]), (0, 0), 2.5)
        small = cv2.resize(ink, (12, 12), interpolation=cv2.INTER_AREA)
        small -= small.mean(axis=(0, 1)) / 2
        unit: Image = small / (np.linalg.norm(small) + 0.3)
        return unit


def matcher_input(layers: Image, other_layers: Image) -> Image:
    warp, flags = _alignment(layers, other_layers), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    aligned = np.dstack(
        [
            cv2.warpAffine(half, warp, (SIDE, SIDE), flags=flags, borderMode=cv2.BORDER_REPLICATE)
            for half in np.dsplit(other_layers, 2)
        ]
    )
    return np.dstack([(layers + aligned) / 2, layers - aligned])


def _alignment(layers: Image, other_layers: Image) -> Image:
    """Takes out the error in cutting each card out, so that what still differs is the drawing."""
    inks = [cv2.pyrDown(np.ascontiguousarray(each[..., 0])) for each in (layers, other_layers)]
    none = np.eye(2, 3, dtype=np.float32)
    try:
        _, warp = cv2.findTransformECC(inks[0], inks[1], none.copy(), cv2.MOTION_AFFINE, _ENOUGH)
    except cv2.error:  # nothing in common to go by
        return none
    warp[:, 2] *= 2
    return warp if np.abs((warp - none) @ _LANDMARKS).max() < _MOST_SHIFT else none


def log_odds_however_cut(picture: Picture, others: list[Picture]) -> list[float]:
    """In play a face may be cut out with a strip of whatever it lies on, so near misses are cut again."""
    found = log_odds_alike(picture, others)
    turns = [np.ascontiguousarray(np.rot90(picture.flat, turn)) for turn in range(4)]
    fits = sorted(
        (
            (*recutting.rough_fit(flat, other.flat), index, turn)
            for index, other in enumerate(others)
            for turn, flat in enumerate(turns)
        ),
        key=lambda fit: -fit[0],
    )
    for likeness, shift, index, turn in fits[:4]:
        other = others[index]
        if (
            likeness > 0.55
            and found[index] < 4
            and (parts := recutting.in_common(turns[turn], other.flat, shift))
        ):
            ours, theirs = Picture(parts[0], picture.tint), Picture(parts[1], other.tint)
            found[index] = max(found[index], _compare(ours.layers, theirs.layers))
    return found


def log_odds_alike(picture: Picture, others: list[Picture], closely: int = 8) -> list[float]:
    """The log odds that each of the others is this picture, any way up. The likeliest few are compared."""
    found = [UNRELATED] * len(others)
    if others:
        turns = np.stack([np.rot90(picture.sketch, turn).ravel() for turn in range(4)])
        rough = np.stack([other.sketch.ravel() for other in others]) @ turns.T
        for index in np.argsort(-rough.max(axis=1))[:closely]:
            likely = np.flatnonzero(rough[index] > rough[index].max() - 0.06).tolist()
            found[index] = max(
                _compare(np.rot90(picture.layers, turn), others[index].layers) for turn in likely
            )
    return found


def _compare(one: Image, other: Image) -> float:
    """The net's answer wavers with the way up and the order, so the more doubt, the more ways are tried."""

    def look(turn: int) -> float:
        first, second = (other, one) if turn % 2 else (one, other)
        pair = matcher_input(np.rot90(first, turn), np.rot90(second, turn))
        return float(nets.run("matcher", pair=pair)[0]) + _PRIOR

    looks = [look(0)]
    if looks[0] > -3.6:
        looks.append(look(1))
        if abs(sum(looks) / 2) < 1.2:
            looks += [look(2), look(3)]
    return _SHARPER * sum(looks) / len(looks)
