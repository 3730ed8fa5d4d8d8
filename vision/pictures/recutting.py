"""Two cuts of one picture that slipped different ways, and the part that both of them hold."""

import cv2
import numpy as np

from calibration.plane import Points
from vision.frames.frame import Image
from vision.nets.crops import halved

_RIM = 12  # pixels of a cut that may be something else
_ENOUGH = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 20, 1e-3)


def rough_fit(flat: Image, other: Image) -> tuple[float, Points]:
    """How well the middle of one fits the other at best, and the shift at which it does."""
    fits = cv2.matchTemplate(halved(other), halved(flat[_RIM:-_RIM, _RIM:-_RIM]), cv2.TM_CCOEFF_NORMED)
    _, best, _, at = cv2.minMaxLoc(fits)
    return best, 2.0 * np.array(at) - _RIM


def in_common(flat: Image, other: Image, shift: Points) -> tuple[Image, Image] | None:
    side = len(flat)
    middle, whole = (cv2.cvtColor(each, cv2.COLOR_BGR2GRAY) for each in (flat[_RIM:-_RIM, _RIM:-_RIM], other))
    guess = np.column_stack([np.eye(2), shift + _RIM]).astype(np.float32)
    try:
        _, warp = cv2.findTransformECC(middle, whole, guess, cv2.MOTION_AFFINE, _ENOUGH)
    except cv2.error:  # nothing in common to go by
        return None
    warp[:, 2] -= warp[:, :2].sum(axis=1) * _RIM
    if np.abs(warp[:, :2] - np.eye(2)).max() > 0.3:
        return None
    outline = np.array([[(0, 0), (side, 0), (side, side), (0, side)]], np.float32)
    theirs = np.sort(cv2.transform(outline, cv2.invertAffineTransform(warp))[0], axis=0)
    first, last = np.maximum(theirs[1], 0) + 3, np.minimum(theirs[2], side) - 3
    if (last - first).min() < 0.6 * side:
        return None
    to_ours = np.vstack([np.column_stack([np.diag(last - first) / side, first]), (0, 0, 1)])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    ours, part = (
        cv2.warpAffine(each, to_each, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        for each, to_each in ((flat, to_ours[:2]), (other, warp @ to_ours))
    )
    return ours, part
