"""The first step in finding cards: a net marks their cores, and each core grows into a rough outline."""

from dataclasses import dataclass

import cv2
import numpy as np

from calibration.plane import Points
from vision import nets
from vision.frames.frame import Image
from vision.nets.crops import locator_input

CARD_PX = 34  # the net knows cards from 24 to 52 pixels wide
CORE_SHARE = 0.72  # of a card's sides, so that cards that touch have cores that do not
STRIDE = 16
_SMALLEST_CORE = 24  # in pixels of the half-size map


@dataclass(frozen=True, eq=False)
class Marks:
    """Probabilities, at half the picture's size."""

    cores: Image
    arms: Image


def mark(bgr: Image) -> Marks:
    height, width = bgr.shape[:2]
    padded = cv2.copyMakeBorder(bgr, 0, -height % STRIDE, 0, -width % STRIDE, cv2.BORDER_REPLICATE)
    cores, arms = nets.sigmoid(
        nets.run("locator", picture=locator_input(padded))[:, : height // 2, : width // 2]
    )
    return Marks(cores, arms)


def rough_outlines(cores: Image, least: float = 0.6, smallest: float = _SMALLEST_CORE) -> list[Points]:
    """Corners, clockwise, in the pixels of the picture that was marked."""
    contours, _ = cv2.findContours(
        (cores > least).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    outlines = []
    for contour in contours:
        if cv2.contourArea(contour) < smallest:
            continue
        moments = cv2.moments(contour)
        centre = np.array([moments["m10"], moments["m01"]]) / moments["m00"]
        spread = (
            np.array([[moments["mu20"], moments["mu11"]], [moments["mu11"], moments["mu02"]]])
            / moments["m00"]
        )
        # A card seen aslant is nearly a parallelogram, and that is a square once its spread is evened out.
        stretch = np.linalg.cholesky(spread + np.eye(2) * (np.trace(spread) / 2) ** 0.5 * 0.55)
        evened = (contour.reshape(-1, 2) - centre) @ np.linalg.inv(stretch).T
        turns = np.radians(cv2.minAreaRect(evened.astype(np.float32))[2] + np.array([45, 135, 225, 315]))
        square = np.column_stack([np.cos(turns), np.sin(turns)]) * 6**0.5
        outlines.append((centre + square @ stretch.T / CORE_SHARE) * 2 + 0.5)
    return outlines
