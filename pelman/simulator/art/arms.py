"""A right arm seen from above, modelled as a relief of rounded limbs and then shaded.

The fingertips are at the origin, and the arm runs along x to the shoulder.
"""

import random
from dataclasses import dataclass
from functools import cache, lru_cache

import cv2
import numpy as np

from pelman.simulator.art.brush import Colour, Sprite
from pelman.simulator.art.tables import mottle
from pelman.simulator.game import Sleeve
from vision.frames.frame import Image

SCALE = 56  # pixels to a card width
AHEAD = 0.4  # how far the sprite starts before the fingertips
WIDTH = 2.5
HAND_LENGTH = 4.5
LENGTH = 26.0
GRIPS = 5
ELBOW = 0.8

SKINS: list[Colour] = [(150, 178, 228), (98, 138, 190), (168, 190, 234), (60, 86, 128), (122, 160, 208)]
SLEEVES: list[Colour] = [
    (58, 150, 205),
    (132, 84, 52),
    (70, 62, 168),
    (222, 226, 228),
    (50, 48, 46),
    (96, 128, 88),
]

Joint = tuple[float, float, float]  # x, y and radius


@dataclass(frozen=True)
class Looks:
    skin: Colour
    sleeve: Colour
    cuff: float  # card widths from the fingertips
    size: float  # 1 is an adult's
    pattern: Sleeve


@lru_cache(maxsize=32)
def looks_of(player: int, seed: int, cuff: float | None, pattern: Sleeve) -> Looks:
    rng = random.Random(f"{seed} {player}")
    skin, sleeve = SKINS[(seed + player) % len(SKINS)], SLEEVES[(seed + player) % len(SLEEVES)]
    long_sleeve = rng.choice((2.95, 3.1, 3.4, 4.2))
    return Looks(skin, sleeve, cuff or long_sleeve, rng.uniform(0.78, 0.98), pattern)


def _grid(length: float) -> tuple[Image, Image]:
    x = np.arange(round(length * SCALE), dtype=np.float32)[None, :] / SCALE - AHEAD
    y = (np.arange(round(WIDTH * SCALE), dtype=np.float32)[:, None] + 0.5) / SCALE - WIDTH / 2
    return x, y


def _limb(start: Joint, end: Joint) -> tuple[Image, Image]:
    """How far inside a tapering capsule each pixel lies, and the capsule's height there."""
    x, y = _grid(HAND_LENGTH + AHEAD)
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = np.clip(((x - start[0]) * dx + (y - start[1]) * dy) / (dx * dx + dy * dy), 0, 1)
    distance = np.hypot(x - start[0] - along * dx, y - start[1] - along * dy)
    radius = start[2] + along * (end[2] - start[2])
    return radius - distance, np.sqrt(np.maximum(radius**2 - distance**2, 0))


def _fingers(grip: float) -> list[list[Joint]]:
    """From knuckle to tip: the thumb first. Gripping draws them together and curls them out of sight."""
    spread = [(0.92, 0.98), (0.02, 0.42), (-0.12, 0.04), (0.02, -0.33), (0.38, -0.7)]
    pinched = [(0.42, 0.47), (0.02, 0.2), (0.02, -0.05), (0.28, -0.28), (0.66, -0.5)]
    knuckles = [
        (2.1, 0.3, 0.27),
        (1.25, 0.36, 0.155),
        (1.2, 0.07, 0.16),
        (1.27, -0.2, 0.15),
        (1.42, -0.44, 0.135),
    ]
    fingers = []
    for i, (knuckle, a, b) in enumerate(zip(knuckles, spread, pinched, strict=True)):
        x, y = (p + (q - p) * grip for p, q in zip(a, b, strict=True))
        bow = 0.2 if i == 0 else 0.05 * grip
        radius = 0.14 if i == 0 else knuckle[2] * 0.8
        middle = ((knuckle[0] + x) / 2, (knuckle[1] + y) / 2 + bow, radius + 0.024)
        fingers.append([knuckle, middle, (x, y, radius)])
    return fingers


@cache
def _hand(grip: int) -> tuple[Image, Image, Image]:
    """Its outline, its shading and its nails, each from 0 to about 1."""
    fingers = _fingers(grip / (GRIPS - 1))
    bones = [(finger[i], finger[i + 1]) for finger in fingers for i in (0, 1)]
    bones += [((x + 0.08, y, r + 0.03), (2.45, y * 0.3, 0.27)) for (x, y, r), *_ in fingers[1:]]
    bones.append(((2.5, 0.02, 0.37), (6.0, 0.02, 0.56)))
    limbs = [_limb(*bone) for bone in bones]
    inside = np.max([limb[0] for limb in limbs], axis=0)
    relief = np.max([limb[1] for limb in limbs], axis=0)
    x, _ = _grid(HAND_LENGTH + AHEAD)
    fleshy = np.clip((x - 1.0) / 0.7, 0, 1)
    relief = (
        cv2.GaussianBlur(relief, (0, 0), 1.0) * (1 - fleshy) + cv2.GaussianBlur(relief, (0, 0), 4) * fleshy
    )
    nails = np.zeros_like(relief)
    for _, (mx, my, _), (tx, ty, radius) in fingers:
        root = (tx + (mx - tx) * 0.13, ty + (my - ty) * 0.13, radius * 0.6)
        nails = np.maximum(nails, np.clip(_limb((tx - 0.015, ty, radius * 0.6), root)[0] * SCALE, 0, 1))
    return np.clip(inside * SCALE * 0.8 + 0.5, 0, 1), _shade(relief), nails


def _shade(relief: Image) -> Image:
    down, along = np.gradient(relief * SCALE)
    facing = (0.9 + 0.12 * along + 0.3 * down) / np.sqrt(1 + along**2 + down**2)
    shade: Image = 0.52 + 0.52 * np.clip(facing, 0, 1)
    return shade


@lru_cache(maxsize=8)
def _sleeve(looks: Looks) -> Image:
    x, y = _grid(LENGTH)
    up = x - looks.cuff
    size = (x.size, y.size)
    rng = np.random.default_rng(looks.sleeve)
    folds = mottle(rng, size, (0.42 * SCALE, 0.9 * SCALE)) * np.clip((up - 0.45) * 3, 0, 1)
    radius = 0.4 + 0.02 * looks.cuff + 0.13 * np.clip((up - 0.45) * 2.5, 0, 1) + 0.03 * np.clip(up, 0, 9)
    radius = radius + 0.014 * folds
    relief = np.sqrt(np.maximum(radius**2 - y**2, 0)) + 0.045 * folds
    ribs = np.where(up < 0.45, 0.045 * np.sin(y * 62) - 0.07, 0)
    shade = _shade(relief) + ribs + 0.018 * mottle(rng, size, (1.5, 1.5))
    alpha = np.clip(np.minimum(radius - abs(y), up + 0.25 * y * y) * SCALE, 0, 1)
    dye = np.array(looks.sleeve, np.float32)
    if looks.pattern != "plain":
        round_the_arm = radius * np.arcsin(np.clip(y / radius, -1, 1))
        woven = _woven(looks.pattern, x + 0.03 * folds, round_the_arm)
        dye = dye + ((60 if dye.mean() > 180 else 235) - dye) * woven[..., None]
    colour = np.clip(shade[..., None] * dye, 0, 255)
    sleeve: Image = np.dstack([colour * alpha[..., None], alpha * 255]).astype(np.uint8)
    return sleeve


def _woven(pattern: Sleeve, along: Image, around: Image) -> Image:
    """How much of a second colour shows, from 0 to 1."""
    warp, weft = np.sin(along * 15), np.sin(around * 15)
    shares: dict[Sleeve, Image] = {
        "checks": (warp > 0) / 2 + (weft > 0) / 2,
        "stripes": np.clip(warp * 4, 0, 1),
        "dots": np.clip((warp * weft - 0.6) * 8, 0, 1),
    }
    return shares[pattern]


def arm(looks: Looks, grip: int) -> Sprite:
    outline, shade, nails = _hand(grip)
    # Skin reddens where it turns from the light.
    skin = shade[..., None] ** np.array((1.25, 1.15, 0.85)) * looks.skin
    skin += (np.array((196, 200, 238)) - skin) * 0.35 * nails[..., None]
    bare = np.dstack([skin.clip(0, 255), np.full_like(outline, 255)]) * outline[..., None]
    if looks.cuff > HAND_LENGTH:
        bare = np.hstack([bare, _forearm(bare[:, -1:], looks.cuff + 0.3 - HAND_LENGTH)])
    bgra = _sleeve(looks).copy()
    over = bgra[:, : bare.shape[1]]
    over[:] = over + bare * (1 - over[..., 3:] / 255)
    return Sprite(bgra, LENGTH * looks.size, WIDTH * looks.size)


def _forearm(wrist: Image, length: float) -> Image:
    """A column of the picture drawn out, and swelling a little."""
    x, y = _grid(length)
    rows = (y / (1 + 0.14 * np.tanh((x + AHEAD) / 1.5)) + WIDTH / 2) * SCALE - 0.5
    return cv2.remap(wrist.astype(np.float32), np.zeros_like(rows), rows, cv2.INTER_LINEAR)


def jointed(whole: Sprite, elbow: float) -> tuple[Sprite, Sprite]:
    """The forearm and the upper arm, each rounded off `ELBOW` past the joint, which is so far along."""
    rows, columns = whole.bgra.shape[:2]
    scale = columns / whole.width
    joint, spare = round(elbow * scale), round(ELBOW * scale)
    radius = np.count_nonzero(whole.bgra[:, joint, 3]) / 2
    y, x = np.ogrid[-rows / 2 + 0.5 : rows / 2, :spare]
    cap = np.clip(radius - np.hypot(x, y), 0, 1)[..., None]
    lower, upper = whole.bgra[:, : joint + spare].copy(), whole.bgra[:, joint - spare :].copy()
    lower[:, joint:] = lower[:, joint:] * cap
    upper[:, :spare] = upper[:, :spare] * cap[:, ::-1]
    return (
        Sprite(lower, lower.shape[1] / scale, whole.height),
        Sprite(upper, upper.shape[1] / scale, whole.height),
    )
