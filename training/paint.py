"""Small painting tools."""

import cv2
import numpy as np

from calibration.plane import Points
from training.chance import Chance, Colour
from vision.frames.frame import Image
from vision.nets.crops import square_to

Box = tuple[float, float, float, float]  # centre x, centre y, width, height


def plain(size: tuple[int, int], colour: Colour) -> Image:
    picture = np.empty((size[1], size[0], 3), np.uint8)
    cv2.rectangle(picture, (0, 0), size, colour, -1)
    return picture


def clouds(chance: Chance, size: tuple[int, int], cells: tuple[int, int]) -> Image:
    """Smooth noise of about unit spread."""
    coarse = chance.arrays.standard_normal((cells[1], cells[0]), np.float32)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def blend(under: Image, over: Image, alpha: Image) -> Image:
    weight = alpha.astype(np.float32) / 255
    return cv2.blendLinear(over, under, weight, 1 - weight)


def shaded(picture: Image, gain: Image) -> Image:
    return cv2.multiply(picture, cv2.merge([gain.astype(np.float32)] * 3), dtype=cv2.CV_8U)


def smeared(chance: Chance, sprite: Image, far_px: float) -> Image:
    """A BGRA sprite that moved this far, in any direction, while the shutter was open."""
    reach, angle = max(1, round(far_px / 2)), chance.uniform(0, 7)
    streak = np.zeros((2 * reach + 1,) * 2, np.float32)
    dx, dy = round(reach * np.cos(angle)), round(reach * np.sin(angle))
    cv2.line(streak, (reach - dx, reach - dy), (reach + dx, reach + dy), (1,))
    weighted = cv2.cvtColor(sprite, cv2.COLOR_RGBA2mRGBA)
    blurred = cv2.filter2D(weighted, -1, streak / streak.sum(), borderType=cv2.BORDER_CONSTANT)
    return cv2.cvtColor(blurred, cv2.COLOR_mRGBA2RGBA)


def stamp(picture: Image, art: Image, box: Box, colour: Colour = (0, 0, 0)) -> None:
    """Print a mask in a colour, or a picture with or without alpha, to fill a box."""
    width, height = max(1, round(box[2])), max(1, round(box[3]))
    left, top = round(box[0] - width / 2), round(box[1] - height / 2)
    x0, y0 = max(left, 0), max(top, 0)
    x1, y1 = min(left + width, picture.shape[1]), min(top + height, picture.shape[0])
    if x1 <= x0 or y1 <= y0:
        return
    sized = cv2.resize(art, (width, height), interpolation=cv2.INTER_AREA)
    sized = sized[y0 - top : y1 - top, x0 - left : x1 - left]
    under = picture[y0:y1, x0:x1]
    if sized.ndim == 2:
        under[:] = blend(under, plain((x1 - x0, y1 - y0), colour), sized)
    else:
        under[:] = sized if sized.shape[2] == 3 else blend(under, sized[..., :3], sized[..., 3])


def outline(picture: Image, box: Box, colour: Colour, thickness: int = 1) -> None:
    x, y, width, height = box
    first, last = (round(x - width / 2), round(y - height / 2)), (round(x + width / 2), round(y + height / 2))
    cv2.rectangle(picture, first, last, colour, thickness)


def trimmed(art: Image) -> Image:
    x, y, width, height = cv2.boundingRect((art if art.ndim == 2 else art[..., 3]).copy())
    return art[y : y + height, x : x + width].copy()


def cut_out(chance: Chance, picture: Image) -> Image:
    """A card's picture with rounded corners, as BGRA."""
    height, width = picture.shape[:2]
    radius = round(width * chance.choice([0, 0.04, 0.05, 0.06, 0.07, 0.1]))
    alpha = np.full((height, width), 255, np.uint8)
    if radius:
        disc = np.zeros((2 * radius, 2 * radius), np.uint8)
        cv2.circle(disc, (2 * radius - 1, 2 * radius - 1), 2 * radius, (255,), -1, cv2.LINE_AA, 1)
        for side in (slice(None, radius), slice(-radius, None)):
            for end in (slice(None, radius), slice(-radius, None)):
                alpha[end, side] = disc[end, side]
    return np.dstack([picture, alpha])


def lay(
    scene: Image, sprite: Image, corners: Points, shadow: tuple[int, int, int, float] = (0, 0, 0, 0)
) -> tuple[tuple[slice, slice], Image] | None:
    """Lay a BGRA sprite on the scene. `shadow` is its offset x and y, blur and depth.

    Gives the part of the scene touched and the sprite's alpha there, or None if it is out of view.
    """
    reach = max(abs(shadow[0]), abs(shadow[1])) + shadow[2] + 2
    x0, y0 = np.maximum(corners.min(0) - reach, 0).astype(int).tolist()
    x1, y1 = np.minimum(corners.max(0) + reach, scene.shape[1::-1]).astype(int).tolist()
    if x1 - x0 < 2 or y1 - y0 < 2:
        return None
    while sprite.shape[1] > 1.9 * np.linalg.norm(corners[1] - corners[0]) and min(sprite.shape[:2]) > 8:
        sprite = cv2.resize(
            sprite, (sprite.shape[1] // 2, sprite.shape[0] // 2), interpolation=cv2.INTER_AREA
        )
    height, width = sprite.shape[:2]
    to_square = np.array([[1 / width, 0, 0.5 / width], [0, 1 / height, 0.5 / height], [0, 0, 1]])
    warp = square_to(corners - (x0, y0)) @ to_square
    size = (x1 - x0, y1 - y0)
    colour = cv2.warpPerspective(sprite, warp, size, borderMode=cv2.BORDER_REPLICATE)
    alpha = cv2.warpPerspective(cv2.extractChannel(sprite, 3), warp, size)
    part = (slice(y0, y1), slice(x0, x1))
    under = scene[part]
    if shadow[3]:
        cast = cv2.warpAffine(alpha, np.array([[1.0, 0, shadow[0]], [0, 1, shadow[1]]]), size)
        cast = cv2.blur(cast, (2 * shadow[2] + 1,) * 2)
        under = shaded(under, 1 - cast * np.float32(shadow[3] / 255))
    scene[part] = blend(under, cv2.cvtColor(colour, cv2.COLOR_BGRA2BGR), alpha)
    return part, alpha
