"""The second step: a net looks at a rough outline in the full-size picture, and squares it up."""

from dataclasses import dataclass, replace
from typing import Literal

import cv2
import numpy as np

from calibration.plane import Points, project
from vision import nets
from vision.frames.frame import Image
from vision.nets import crops

# The framer is better at saying what is a card. The reframer is better where one lies on another.
Net = Literal["framer", "reframer"]

SETTLED = 0.03  # of a side: another look would move the corners no more than its own error
_WITHIN_POLISH = 0.12  # after a move of less, a clear face's corners are near enough for polishing to finish


@dataclass(frozen=True, eq=False)
class Framed:
    corners_px: Points
    confidence: float  # that this is a card at all
    in_view: float  # the share of it that nothing covers
    playing_face: float  # the probability that it is a playing card's face
    picture: float  # or a picture card's

    @property
    def back(self) -> float:
        """The probability of a back, or of anything plain."""
        return 1 - self.playing_face - self.picture

    @property
    def is_surely_a_face(self) -> bool:
        """A playing card's. No pattern passes for that."""
        return self.confidence > 0.99 and self.playing_face > 0.9

    @property
    def is_certainly_a_face(self) -> bool:
        """Nothing more is learnt by looking again."""
        return self.is_surely_a_face and self.confidence > 0.999


def frame_card(bgr: Image, corners_px: Points, polish: int = 0, net: Net = "framer") -> Framed | None:
    """The card at a rough outline, if there is one. `polish` averages that many more looks."""
    for _ in range(3):
        framed, shift = _look(bgr, corners_px, net)
        corners_px = framed.corners_px
        if framed.confidence < 0.05 or not cv2.isContourConvex(corners_px.astype(np.float32)):
            return None
        if shift < (_WITHIN_POLISH if polish and framed.is_surely_a_face else SETTLED):
            break
    if polish and framed.confidence > 0.4:
        crop = _crop(bgr, corners_px)
        turns = range(0, polish, 2 if framed.is_certainly_a_face else 1)
        looks = {n: _judged(np.rot90(crop, -n), np.roll(corners_px, n, axis=0), net)[0] for n in turns}
        framed = Framed(
            np.mean([np.roll(look.corners_px, -turn, axis=0) for turn, look in looks.items()], axis=0),
            *np.mean(
                [(look.confidence, look.in_view, look.playing_face, look.picture) for look in looks.values()],
                axis=0,
            ).tolist(),
        )
    # To the net a plain tile is just like a place mat. Only its size and its fellows can tell.
    return framed if framed.confidence > (0.25 if framed.back > 0.8 else 0.5) else None


def as_it_lies(bgr: Image, corners_px: Points, net: Net) -> Framed:
    """What the net makes of an outline that is kept as it is."""
    return replace(_look(bgr, corners_px, net)[0], corners_px=corners_px)


def _look(bgr: Image, corners_px: Points, net: Net) -> tuple[Framed, float]:
    return _judged(_crop(bgr, corners_px), corners_px, net)


def _crop(bgr: Image, corners_px: Points) -> Image:
    return crops.standardised(crops.flatten(bgr, corners_px, (crops.FRAMER_PX,) * 2, crops.FRAMER_MARGIN))


def _judged(crop: Image, corners_px: Points, net: Net) -> tuple[Framed, float]:
    answer = nets.run(net, crop=crop)
    offsets = answer[:8].reshape(4, 2) * nets.OFFSET_SCALE
    confidence, in_view = nets.sigmoid(answer[8:10]).tolist()
    face, _, picture = nets.softmax(answer[10:]).tolist()
    corners = project(crops.square_to(corners_px), crops.UNIT_SQUARE + offsets)
    return Framed(corners, confidence, in_view, face, picture), float(np.abs(offsets).max())
