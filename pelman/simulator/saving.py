"""Writes a film as a video file."""

import json
import math
from bisect import bisect_right
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from pelman.simulator.game import Camera
from vision.frames.frame import Frame, Image

CODECS = {".mp4": "mp4v", ".avi": "MJPG"}


class Footage(Protocol):
    seconds: float

    @property
    def times(self) -> list[float]: ...

    def frame_at(self, t: float) -> Frame: ...


def save(film: Footage, camera: Camera, path: Path, truth: object) -> Path:
    """A dropped frame repeats the last."""
    if path.suffix not in CODECS:
        raise ValueError(f"A film is saved as {' or '.join(CODECS)}, not as {path.name}.")
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*CODECS[path.suffix]), camera.fps, camera.size)
    if not writer.isOpened():
        raise OSError(f"Cannot write {path}.")
    try:
        for tick in range(math.ceil(film.seconds * camera.fps)):
            latest = film.times[max(0, bisect_right(film.times, tick / camera.fps) - 1)]
            writer.write(_fitted(film.frame_at(latest).bgr, camera.size))
    finally:
        writer.release()
    path.with_suffix(".json").write_text(json.dumps(truth), encoding="utf-8")
    return path


def _fitted(bgr: Image, size: tuple[int, int]) -> Image:
    """A video file has one size, so a picture turned on its side is shrunk between black bars."""
    if bgr.shape[1::-1] == size:
        return bgr
    scale = min(size[0] / bgr.shape[1], size[1] / bgr.shape[0])
    left, top = (size[0] - scale * bgr.shape[1]) / 2, (size[1] - scale * bgr.shape[0]) / 2
    return cv2.warpAffine(bgr, np.array([(scale, 0, left), (0, scale, top)]), size)
