"""What light and a cheap camera do to a picture."""

import cv2
import numpy as np

from training.chance import Chance
from training.paint import clouds
from vision.frames.frame import Image

_GRAIN = np.random.default_rng(0).standard_normal((640, 640, 3), np.float32)
_LEVELS = np.arange(256) / 255


def photograph(
    chance: Chance, scene: Image, softness: float = 1.0, cast: float = 1.0, fair: bool = False
) -> Image:
    """`softness` scales the blur, and `cast` the colour of the light. A `fair` picture has little glare."""
    u = chance.uniform
    height, width = scene.shape[:2]
    size = (width, height)
    light = np.exp(clouds(chance, size, (2, 2)) * u(0, 0.25))
    if chance.happens(0.25):  # the edge of a shadow
        edge = np.clip(clouds(chance, size, (3, 3)) * chance.scale(2, 40), 0, 1)
        light *= 1 - edge * np.float32(u(0.15, 0.7))
    exposure = chance.scale(0.18, 0.6) if chance.happens(0.2) and not fair else u(0.6, 1.2)
    warmth, tinge = chance.gauss(0.03, 0.14), chance.gauss(0, 0.05)
    tint = exposure * np.exp(cast * np.array([-warmth, tinge, warmth]))
    vivid = u(0.55, 1.2)
    mixing = np.diag(tint) @ (vivid * np.eye(3) + (1 - vivid) / 3)
    lit = cv2.transform(cv2.multiply(scene, cv2.merge([light] * 3), dtype=cv2.CV_32F), mixing)
    if chance.happens(0.35):  # glare, broad or in a spot
        spot = np.clip(clouds(chance, size, (chance.randint(2, 4),) * 2) * 0.5 + u(-0.2, 0.5), 0, 1)
        veil = cv2.merge([spot * np.float32(u(0.2, 0.75) * (0.3 if fair else 1))] * 3)
        lit += veil * (np.float32(270 * exposure) - lit)
    if chance.happens(0.6):
        lit = cv2.GaussianBlur(lit, (5, 5), u(0.3, 1.05) * softness)
    if chance.happens(0.1):
        smear = np.zeros((5, 5), np.float32)
        dx, dy = chance.choice([(1, 0), (0, 1), (1, 1), (1, -1), (2, 0), (0, 2)])
        cv2.line(smear, (2 - dx, 2 - dy), (2 + dx, 2 + dy), (1,))
        lit = cv2.filter2D(lit, -1, smear / smear.sum())
    elif chance.happens(0.3):  # phones sharpen
        halo = u(0.3, 1.3)
        lit = cv2.addWeighted(lit, 1 + halo, cv2.blur(lit, (3, 3)), -halo, 0)
    x, y = chance.randrange(640 - width), chance.randrange(640 - height)
    noise = chance.scale(0.5, 3 if fair else 8) * exposure**0.5
    taken = cv2.addWeighted(lit, 1, _GRAIN[y : y + height, x : x + width], noise, 0, dtype=cv2.CV_8U)
    taken = cv2.LUT(taken, (255 * _LEVELS ** chance.scale(0.75, 1.35)).astype(np.uint8))
    if chance.happens(0.55):
        _, jpeg = cv2.imencode(".jpg", taken, [cv2.IMWRITE_JPEG_QUALITY, chance.randint(40, 95)])
        decoded = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
        assert decoded is not None
        return decoded
    return taken


def disturbed(chance: Chance, scene: Image) -> Image:
    """The changes of light, focus and aim that are left over once the tracker has allowed for them."""
    u, size = chance.uniform, scene.shape[1::-1]
    light = clouds(chance, size, (2, 2)) * chance.scale(0.01, 0.14)
    if chance.happens(0.25):  # the shadow of someone out of view
        light -= np.clip(clouds(chance, size, (3, 3)) * chance.scale(1, 10), 0, 1) * np.float32(u(0.1, 0.55))
    tint = chance.arrays.normal(0, chance.scale(0.005, 0.06), 3).astype(np.float32)
    lit = cv2.multiply(scene, cv2.merge([np.exp(light + shade) for shade in tint]), dtype=cv2.CV_32F)
    if chance.happens(0.25):  # exposure and glare change the contrast too
        contrast = u(0.7, 1.25)
        lit = cv2.addWeighted(lit, contrast, lit, 0, (1 - contrast) * float(lit.mean()))
    if chance.happens(0.2):
        lit = cv2.GaussianBlur(lit, (0, 0), u(0.4, 1.5))
    if chance.happens(0.4):
        shift = np.hstack([np.eye(2), chance.arrays.normal(0, chance.scale(0.2, 1.8), (2, 1))])
        lit = cv2.warpAffine(lit, shift, size, borderMode=cv2.BORDER_REFLECT)
    x, y = chance.randrange(640 - size[0]), chance.randrange(640 - size[1])
    grain = _GRAIN[y : y + size[1], x : x + size[0]]
    return cv2.addWeighted(lit, 1, grain, chance.scale(0.5, 5), 0, dtype=cv2.CV_8U)
