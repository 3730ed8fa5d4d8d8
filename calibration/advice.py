"""What is wrong with a set-up, measured from one picture, and what to do about it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from calibration import quality
from calibration.plane import Plane, Points

Kind = Literal[
    "no_cards",
    "too_small",
    "too_steep",
    "cut_off",
    "too_dark",
    "glare",
    "out_of_focus",
    "few_pixels",
    "few_frames",
]

# The limits within which cards are read reliably.
NARROWEST_CARD_PX = 55
STEEPEST_DEGREES = 50
# Advice aims past the limit, so that following it roughly is enough.
COMFORTABLE_CARD_PX = 64
FILLED_SHARE_OF_PICTURE = 0.9
# Nearer the edge than this, a card that goes back a little off is cut.
LEAST_MARGIN_CARD_WIDTHS = 0.1
# With white at a quarter of the scale, red and black ink are a few levels of noise apart.
DIMMEST_HIGHLIGHT = 64
# About the width of an index's strokes.
MOST_BLUR_CARD_WIDTHS = 0.025
SHORT_OF_PROMISE = 0.7
# Many webcams promise 30 frames a second and give 15 indoors, which is plenty.
PLENTY_FPS = 12
# Slower than this, a quick reveal can fall between two frames.
SLOWEST_FPS = 4.5


@dataclass(frozen=True)
class Advice:
    kind: Kind
    problem: str
    remedy: str


@dataclass(frozen=True)
class CameraFigures:
    fps: float | None = None  # as measured
    promised_size: tuple[int, int] | None = None  # width and height
    promised_fps: float | None = None


def advise(
    bgr: quality.Picture,
    corners_px: Sequence[Points],
    plane: Plane | None,
    camera: CameraFigures | None = None,
) -> list[Advice]:
    """Most pressing first, and empty when all is well. `corners_px` holds four corners for each card."""
    quads = np.asarray(corners_px, np.float64).reshape(-1, 4, 2)
    advice = [*_light(bgr, quads), *_camera(bgr, camera or CameraFigures())]
    if plane is None or not len(quads):
        remedy = "Deal them face down, and point the camera at them from above."
        return [*advice, Advice("no_cards", "No cards are in view yet.", remedy)]
    spots = plane.to_table(quads).mean(axis=1)
    widths_px = np.array([plane.scales(spot)[0] for spot in spots])
    return [
        *advice,
        *_angle(plane, spots),
        *_framing(bgr, quads, widths_px, plane),
        *_size(bgr, quads, widths_px),
        *_glare(bgr, quads),
        *_focus(bgr, quads, widths_px),
    ]


def _light(bgr: quality.Picture, quads: Points) -> Iterator[Advice]:
    if quality.highlight_level(bgr, quads) < DIMMEST_HIGHLIGHT:
        remedy = "Switch on a lamp, and check that nothing covers the lens."
        yield Advice("too_dark", "The picture is too dark.", remedy)


def _camera(bgr: quality.Picture, camera: CameraFigures) -> Iterator[Advice]:
    height, width = bgr.shape[:2]
    if camera.promised_size and width * height < SHORT_OF_PROMISE * np.prod(camera.promised_size):
        promised = " by ".join(map(str, camera.promised_size))
        yield Advice(
            "few_pixels",
            f"The camera promised {promised} pixels but gives {width} by {height}.",
            "Plug it straight into the computer, and close other programs that use it.",
        )
    if camera.fps is None:
        return
    broken_promise = camera.fps < min(PLENTY_FPS, SHORT_OF_PROMISE * (camera.promised_fps or 0))
    if broken_promise or camera.fps < SLOWEST_FPS:
        promised = f" of the {camera.promised_fps:.0f} that it promised" if broken_promise else ""
        yield Advice(
            "few_frames",
            f"The camera gives only {camera.fps:.2g} frames a second{promised}.",
            "Add light, since cameras slow down in a dim room, and check its cable or Wi-Fi.",
        )


def _angle(plane: Plane, spots: Points) -> Iterator[Advice]:
    tilt = plane.tilt_degrees(spots.mean(axis=0))
    if round(tilt) > STEEPEST_DEGREES:
        yield Advice(
            "too_steep",
            f"The camera sees the cards from the side, {tilt:.0f} degrees from straight down.",
            "Raise the camera and point it down. A laptop's own camera is too low: use a phone or a webcam.",
        )


def _framing(bgr: quality.Picture, quads: Points, widths_px: Points, plane: Plane) -> Iterator[Advice]:
    margins_px = np.minimum(quads, np.array(bgr.shape[1::-1]) - quads).min(axis=(1, 2))
    at_the_edge = np.any(margins_px < LEAST_MARGIN_CARD_WIDTHS * widths_px)
    # One might be a pile of spare cards.
    if at_the_edge or quality.cards_past_the_edge(bgr, quads, plane) > 1:
        remedy = "Raise the camera, or move the cards towards the middle."
        yield Advice("cut_off", "The edge of the picture cuts off some cards.", remedy)


def _size(bgr: quality.Picture, quads: Points, widths_px: Points) -> Iterator[Advice]:
    far_px = float(np.percentile(widths_px, 10))
    if round(far_px) >= NARROWEST_CARD_PX:
        return
    extent_px = np.ptp(quads.reshape(-1, 2), axis=0)
    at_best_px = far_px * FILLED_SHARE_OF_PICTURE * float(np.min(bgr.shape[1::-1] / extent_px))
    pairs = int(len(quads) * (at_best_px / COMFORTABLE_CARD_PX) ** 2 / 2)
    if at_best_px >= COMFORTABLE_CARD_PX:
        remedy = "Move the camera closer, until the cards fill the picture."
    elif pairs >= 2:
        remedy = f"Deal {pairs} pairs and move the camera closer, or use a camera with more pixels."
    else:
        remedy = "Use a camera with more pixels, such as a phone's."
    problem = f"The cards look too small: {far_px:.0f} pixels wide, where {NARROWEST_CARD_PX} are needed."
    yield Advice("too_small", problem, remedy)


def _glare(bgr: quality.Picture, quads: Points) -> Iterator[Advice]:
    if quality.has_glare(bgr, quads):
        remedy = "Move the lamp or the camera to one side, or draw the curtain."
        yield Advice("glare", "Glare hides some of the cards.", remedy)


def _focus(bgr: quality.Picture, quads: Points, widths_px: Points) -> Iterator[Advice]:
    blur = quality.blur_card_widths(bgr, quads, widths_px)
    # On cards that are too small a sharp picture looks soft, and focusing would not help.
    allowed = MOST_BLUR_CARD_WIDTHS * max(1.0, COMFORTABLE_CARD_PX / float(np.median(widths_px)))
    if blur is not None and blur > allowed:
        remedy = "Wipe the lens, then focus on the cards or move the camera a little further away."
        yield Advice("out_of_focus", "The picture is out of focus.", remedy)
