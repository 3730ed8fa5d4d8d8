"""How a cheap lens on a swaying stand bends the pinhole's picture."""

import math
from functools import lru_cache

import cv2
import numpy as np

from calibration.plane import Points
from pelman.simulator.game import Camera
from vision.frames.frame import Image


def bends(camera: Camera) -> bool:
    return bool(camera.barrel or camera.sway)


def bend(camera: Camera, scene: Image, t: float) -> Image:
    x, y = _sway(camera, t)
    across, down = _sources(camera.size, camera.barrel)
    bgra = cv2.cvtColor(scene, cv2.COLOR_BGR2BGRA)  # OpenCV remaps four channels twice as fast as three
    bgra = cv2.remap(bgra, across - x, down - y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    return cv2.cvtColor(bgra, cv2.COLOR_BGRA2BGR)


def bent(camera: Camera, pixels: Points, t: float) -> Points:
    """Where `bend` puts these pixels."""
    middle = (np.array(camera.size) - 1) / 2
    source = shown = pixels + _sway(camera, t) - middle
    for _ in range(8):
        shown = source / _stretch(shown, middle, camera.barrel)
    moved: Points = shown + middle
    return moved


def _sway(camera: Camera, t: float) -> tuple[float, float]:
    return camera.sway * math.sin(4.4 * t) * math.cos(0.31 * t), 0.6 * camera.sway * math.sin(2.9 * t)


def _stretch(offsets: Points, middle: Points, barrel: float) -> Points:
    squared = np.minimum((offsets**2).sum(axis=-1, keepdims=True) / (middle**2).sum(), 1)
    stretch: Points = (1 + barrel * squared) / (1 + barrel)
    return stretch


@lru_cache(maxsize=1)
def _sources(size: tuple[int, int], barrel: float) -> tuple[Image, Image]:
    middle = (np.array(size) - 1) / 2
    offsets = np.dstack(np.meshgrid(*map(np.arange, size))) - middle
    sources = middle + offsets * _stretch(offsets, middle, barrel)
    return sources[..., 0].astype(np.float32), sources[..., 1].astype(np.float32)
