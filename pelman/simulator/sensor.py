"""From the scene to the picture: the room's light, a wandering exposure, noise, outages and compression."""

import math
import random
from collections.abc import Callable

import cv2
import numpy as np

from calibration.plane import Points
from pelman.simulator.game import Camera
from pelman.simulator.script import Light
from vision.frames.frame import Image

UNITY = 128  # the gain map's value for light that changes nothing
VIGNETTE = 0.16
NOISE_SPARE_ROWS = 97
BANDS = 3.3  # of flicker, down a picture
METERING = 0.5  # seconds between the looks by which exposure is set, and so its lag


class Sensor:
    def __init__(self, camera: Camera, seed: int) -> None:
        self._camera = camera
        self._seed = seed
        self._light: Light | None = None
        self._gain = self._glare = np.zeros(0, np.uint8)
        self._means: dict[int, Points] = {}
        width, height = camera.size
        # Lifted clear of zero so that one unsigned addition lays it on; a real sensor's black is too.
        grains = np.random.default_rng(seed).normal(2 * camera.noise, camera.noise, 300_007)
        shape = (height + NOISE_SPARE_ROWS, width, 3)
        self._noise = np.resize(np.rint(grains).clip(0, 255).astype(np.uint8), shape)

    def expose(self, scene: Image, t: float, light: Light, outage: str | None) -> Image:
        """Works in place."""
        if light is not self._light:
            self._light = light
            self._gain, self._glare = _gain(light, self._camera.size), _glare(light, self._camera.size)
        if outage == "covered":
            scene[:] = (14, 16, 26)
        elif outage == "blurred":
            scene = cv2.blur(scene, (self._camera.size[0] // 160 | 1,) * 2)
        drift = 1 + self._camera.drift * (0.7 * math.sin(0.45 * t + self._seed) + 0.3 * math.sin(1.7 * t))
        cv2.multiply(scene, self._gain, scene, scale=light.level * drift / UNITY)
        if light.flicker:
            _flicker(scene, light.flicker, t)
        if light.glare:
            cv2.add(scene, self._glare, scene)
        row = random.Random(t).randrange(NOISE_SPARE_ROWS)
        return cv2.add(scene, self._noise[row : row + len(scene)], scene)

    def deliver(self, bgr: Image, t: float, metered: Callable[[int], Image]) -> Image:
        """What the camera's software makes of it. `metered(n)` is the picture after n times `METERING`."""
        camera = self._camera
        if camera.automatic:
            count, share = divmod(t / METERING, 1)
            first, before, last = (self._mean(max(0, n), metered) for n in (0, int(count) - 1, int(count)))
            gains = (first / (before + (last - before) * share)) ** camera.automatic
            bgr = cv2.transform(bgr, np.diag(gains.clip(0.6, 1.8)))
        if camera.quality:
            jpeg = cv2.imencode(".jpg", bgr, (cv2.IMWRITE_JPEG_QUALITY, camera.quality))[1]
            return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
        return bgr

    def _mean(self, count: int, metered: Callable[[int], Image]) -> Points:
        if count not in self._means:
            self._means[count] = np.array(cv2.mean(metered(count))[:3]) + 1
        return self._means[count]


def _flicker(scene: Image, depth: float, t: float) -> None:
    """In place. The rows are exposed one after another, so the mains show as bands that creep."""
    waves = (1 + np.sin(np.linspace(0, BANDS * math.tau, len(scene)) + 5.3 * t)) / 2
    gains = np.rint(UNITY * (1 - depth * waves)).astype(np.uint8).repeat(scene[0].size)
    cv2.multiply(scene, gains.reshape(scene.shape), scene, scale=1 / UNITY)


def _coordinates() -> tuple[Image, Image]:
    y, x = np.mgrid[-1:1:54j, -1:1:96j].astype(np.float32)
    return x, y


def _gain(light: Light, size: tuple[int, int]) -> Image:
    x, y = _coordinates()
    cos, sin = math.cos(math.radians(light.direction)), math.sin(math.radians(light.direction))
    towards = (x * cos + y * sin) / (abs(cos) + abs(sin))
    level = light.falloff ** ((towards - 0.6) / 2) * (1 - VIGNETTE * (x * x + y * y) / 2)
    tint = np.array((1 - 0.3 * light.warmth, 1 - 0.07 * light.warmth, 1 + 0.06 * light.warmth), np.float32)
    gain: Image = cv2.convertScaleAbs(cv2.resize(level[..., None] * tint, size), alpha=UNITY)
    return gain


def _glare(light: Light, size: tuple[int, int]) -> Image:
    x, y = _coordinates()
    spot = 290 * light.glare * np.exp(-(((x + 0.15) / 0.3) ** 2) - ((y + 0.15) / 0.45) ** 2)
    return cv2.cvtColor(cv2.resize(cv2.convertScaleAbs(spot), size), cv2.COLOR_GRAY2BGR)
