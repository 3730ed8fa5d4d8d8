"""Arms and hands, as sprites."""

import cv2
import numpy as np

from training.chance import Chance, Colour
from training.paint import blend, clouds, plain, shaded
from training.patterns import mottled, woven
from vision.frames.frame import Image

CARD_PX = 50  # a card's width at the sprite's scale
SIZE = (150, 500)  # the fingertips are at the top


def skin(chance: Chance) -> Colour:
    return chance.hsv(chance.uniform(0, 0.09), chance.uniform(0.1, 0.65), chance.uniform(0.22, 1))


def arm(chance: Chance) -> Image:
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
    wrist, elbow = palm * u(0.65, 0.85), palm * u(1, 1.4)
    forearm = [(75 - wrist, 135), (75 + wrist, 135), (75 + elbow, 500), (75 - elbow, 500)]
    cv2.fillPoly(mask, [np.array(forearm, np.int32)], (255,), cv2.LINE_AA)
    creases[knuckles:] = 0
    picture = shaded(plain(SIZE, skin(chance)), 1 - creases * np.float32(u(0, 0.5) / 255))
    if chance.happens(0.7):
        cuff, loose = u(150, 330), u(1.1, 1.5)
        sleeve = np.zeros_like(mask)
        shape = [(75 - palm * loose, cuff), (75 + palm * loose, cuff), (75 + elbow * loose, 500)]
        cv2.fillPoly(sleeve, [np.array([*shape, (75 - elbow * loose, 500)], np.int32)], (255,), cv2.LINE_AA)
        cloth = mottled(chance, SIZE, chance.paper() if chance.happens(0.2) else chance.colour())
        if chance.happens(0.4):
            cloth = woven(chance, SIZE[::-1], (chance.colour(), chance.colour()), u(8, 40))
            cloth = cv2.transpose(cloth)
        picture, mask = blend(picture, cloth, sleeve), np.maximum(mask, sleeve)
    roundness = cv2.blur(mask, (chance.randint(7, 35),) * 2) / np.float32(255) - 1
    picture = shaded(picture, 1 + roundness * u(0, 1) + clouds(chance, SIZE, (9, 26)) * u(0, 0.09))
    sprite = np.dstack([picture, mask])
    return cv2.flip(sprite, 1) if chance.happens(0.5) else sprite
