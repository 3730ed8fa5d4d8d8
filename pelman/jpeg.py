"""Pictures at the size and quality that the page is served."""

import cv2
import numpy as np

from vision.frames.frame import Image

LONGEST_SIDE = 960
QUALITY = 78


def shrunk(bgr: Image, longest_side: int = LONGEST_SIDE) -> Image:
    scale = longest_side / max(bgr.shape[:2])
    if scale >= 1:
        return bgr
    # Averaging costs several times more at uneven scales, and is needed only when pixels would be skipped.
    method = cv2.INTER_LINEAR if scale >= 0.5 else cv2.INTER_AREA
    size = (max(1, round(bgr.shape[1] * scale)), max(1, round(bgr.shape[0] * scale)))
    return cv2.resize(bgr, size, interpolation=method)


def to_jpeg(bgr: Image) -> bytes:
    return cv2.imencode(".jpg", bgr, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()


def from_jpeg(jpeg: bytes) -> Image:
    bgr = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR) if jpeg else None
    if bgr is None:
        raise ValueError("a stored picture is damaged")
    return bgr
