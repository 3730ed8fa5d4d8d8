"""Arms and hands, as sprites."""

import cv2
import numpy as np

from training.art import Art
from training.chance import Chance, Colour
from training.paint import blend, clouds, plain, shaded, smeared, trimmed
from training.patterns import mottled, woven
from vision.frames.frame import Image

CARD_PX = 50  # a card's width at the sprite's scale
SIZE = (150, 500)  # the fingertips are at the top


def skin(chance: Chance) -> Colour:
    return chance.hsv(chance.uniform(0, 0.09), chance.uniform(0.1, 0.65), chance.uniform(0.22, 1))


def arm(chance: Chance, art: Art) -> Image:
    u = chance.uniform
    photographed = art.hands and chance.happens(0.7)
    picture, mask, wrist_y = _photographed_hand(chance, art) if photographed else _drawn_hand(chance)
    across = np.flatnonzero(mask[wrist_y] > 127)
    middle, wrist = (across.mean(), min(len(across) / 2, 36)) if len(across) > 20 else (75, 22)
    elbow = wrist * u(1.1, 1.7)
    mask |= _tube(middle, wrist_y, wrist, elbow)
    if chance.happens(0.75):
        cuff, loose = wrist_y + (u(0, 20) if chance.happens(0.5) else u(20, 220)), u(1.05, 1.6)
        sleeve = _tube(middle, cuff, wrist * loose, min(70, elbow * loose))
        picture, mask = blend(picture, _cloth(chance, art), sleeve), np.maximum(mask, sleeve)
    roundness = cv2.blur(mask, (chance.randint(7, 35),) * 2) / np.float32(255) - 1
    picture = shaded(picture, 1 + roundness * u(0, 0.8) + clouds(chance, SIZE, (9, 26)) * u(0, 0.12))
    sprite = np.dstack([picture, mask])
    if chance.happens(0.35):
        sprite = smeared(chance, sprite, chance.scale(4, 30))
    return cv2.flip(sprite, 1) if chance.happens(0.5) else sprite


def _tube(middle: float, top: float, first: float, last: float) -> Image:
    """`first` and `last` are half its width, at the top and at the elbow."""
    shape = [(middle - first, top), (middle + first, top), (75 + last, SIZE[1]), (75 - last, SIZE[1])]
    return cv2.fillPoly(np.zeros(SIZE[::-1], np.uint8), [np.array(shape, np.int32)], (255,), cv2.LINE_AA)


def _photographed_hand(chance: Chance, art: Art) -> tuple[Image, Image, int]:
    """Its colours, which run on down the forearm, its mask, and the row of its wrist."""
    hand = trimmed(cv2.rotate(chance.choice(art.hands), cv2.ROTATE_90_CLOCKWISE))
    scale = min(chance.uniform(0.5, 0.75), 140 / hand.shape[1])
    hand = cv2.resize(hand, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)[:-3]
    own = np.median(hand[hand[..., 3] > 200][:, :3], axis=0)
    tone = np.array(skin(chance)) if chance.happens(0.6) else own * chance.uniform(0.3, 1.25)
    hand = cv2.multiply(hand, np.append(tone / (own + 1), 1))
    (height, width), picture = hand.shape[:2], plain(SIZE, tuple(tone.tolist()))
    part, mask = (
        np.s_[4 : 4 + height, 75 - width // 2 : 75 - width // 2 + width],
        np.zeros(SIZE[::-1], np.uint8),
    )
    picture[part], mask[part] = blend(picture[part], hand[..., :3].copy(), hand[..., 3]), hand[..., 3]
    return picture, mask, height


def _drawn_hand(chance: Chance) -> tuple[Image, Image, int]:
    u = chance.uniform
    mask = np.zeros(SIZE[::-1], np.uint8)
    creases = np.zeros_like(mask)
    palm, knuckles, spread, curl = round(u(25, 35)), 80, u(-0.03, 0.22), u(0.25, 1)
    cv2.ellipse(mask, (75, knuckles + 30), (palm, 44), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    fingers = [((75 + side * palm * 0.5, knuckles + 8), side * spread) for side in (-1.5, -0.5, 0.5, 1.5)]
    for (x, y), angle in [*fingers, ((75 - palm * 0.6, knuckles + 52), -u(0.3, 1))]:
        length = u(55, 75) * (curl if chance.happens(0.7) else 1)
        tip = (round(x + np.sin(angle) * length), round(y - np.cos(angle) * length))
        cv2.line(creases, (round(x), round(y)), tip, (255,), palm // 2 + 3)
        for layer, level in ((creases, 0), (mask, 255)):
            cv2.line(layer, (round(x), round(y)), tip, (level,), palm // 2, cv2.LINE_AA)
    creases[knuckles:] = 0
    return shaded(plain(SIZE, skin(chance)), 1 - creases * np.float32(u(0, 0.5) / 255)), mask, 140


def _cloth(chance: Chance, art: Art) -> Image:
    if art.tables and chance.happens(0.4):
        cloth, scale = chance.choice(art.tables), chance.scale(0.12, 0.8)
        turn = cv2.getRotationMatrix2D((0, 0), chance.choice([0, 90, chance.uniform(0, 90)]), 1)
        small = cv2.resize(cloth, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        cloth = cv2.warpAffine(small, turn, SIZE, borderMode=cv2.BORDER_WRAP)
        return cloth[..., chance.sample(range(3), 3)].copy()
    if chance.happens(0.5):
        threads = chance.colour(), chance.paper() if chance.happens(0.4) else chance.colour()
        return cv2.transpose(woven(chance, SIZE[::-1], threads, chance.uniform(8, 40)))
    return mottled(chance, SIZE, chance.paper() if chance.happens(0.2) else chance.colour())
