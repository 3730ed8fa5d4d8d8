"""Cutting a card out of a picture, and preparing pictures for the nets. Training uses these too."""

import math

import cv2
import numpy as np

from calibration.plane import Points
from vision.frames.frame import Image

UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)

# The framer sees a card stretched to a square, with enough table around it to find its edges.
FRAMER_PX = 64
FRAMER_MARGIN = 0.22

# The reader sees the whole face small, and its two indices at full size.
READER_SIZE = (96, 136)
READER_MARGIN = 0.03
INDEX_SIZE = (32, 48)
FACE_SIZE = (64, 96)

# In logarithms an edge looks the same in any light.
_LOG_LEVELS = (np.log(np.arange(256) + 14.0) - 4.6).astype(np.float32) * 2


def square_to(corners_px: Points) -> Image:
    """The homography from the unit square to a card."""
    return cv2.getPerspectiveTransform(UNIT_SQUARE, np.asarray(corners_px, np.float32))


def size_px(corners_px: Points) -> float:
    """The side of a square of the same area."""
    return float(cv2.contourArea(corners_px.astype(np.float32)) ** 0.5)


def grown(corners: Points, times: float) -> Points:
    middle = corners.mean(axis=-2, keepdims=True)
    bigger: Points = middle + (corners - middle) * times
    return bigger


def flatten(bgr: Image, corners_px: Points, size: tuple[int, int], margin: float = 0.0) -> Image:
    """The card as seen from straight above, its first corner at the top left."""
    first, second, _, last = corners_px.tolist()
    across, down = math.dist(first, second), math.dist(first, last)
    span = 1 + 2 * margin
    # Warping skips pixels, so a big card is warped big and then averaged down.
    fold = int(min(max(span * max(across / size[0], down / size[1]) + 0.6, 1), 6))
    width, height = size[0] * fold, size[1] * fold
    step_x, step_y = span / width, span / height
    to_square = np.array([[step_x, 0, step_x / 2 - margin], [0, step_y, step_y / 2 - margin], [0, 0, 1]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    # Black beyond the picture would look like a card's edge.
    warp, border = square_to(corners_px) @ to_square, cv2.BORDER_REPLICATE
    flat = cv2.warpPerspective(bgr, warp, (width, height), flags=flags, borderMode=border)
    return flat if fold == 1 else cv2.resize(flat, size, interpolation=cv2.INTER_AREA)


def halved(bgr: Image) -> Image:
    height, width = bgr.shape[0] // 2, bgr.shape[1] // 2
    return cv2.resize(bgr[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)


def locator_input(bgr: Image) -> Image:
    """Levels against their surroundings, so that open table is zero, as the net's own padding is."""
    levels = cv2.LUT(bgr, _LOG_LEVELS)
    return cv2.subtract(levels, cv2.blur(levels, (63, 63)))


def standardised(bgr: Image) -> Image:
    """The picture without its brightness, tint and contrast."""
    mean, spread = cv2.meanStdDev(bgr)
    scale = 1 / (float(spread.mean()) + 4)
    return cv2.transform(bgr.astype(np.float32), np.hstack([np.eye(3), -mean.reshape(3, 1)]) * scale)


def reader_inputs(flat: Image) -> tuple[Image, Image]:
    """The whole face, and its two index corners side by side and both upright."""
    level = standardised(flat)
    width, height = INDEX_SIZE
    indices = np.hstack([level[:height, :width], cv2.flip(level[-height:, -width:], -1)])
    return cv2.resize(level, FACE_SIZE, interpolation=cv2.INTER_LINEAR), indices
