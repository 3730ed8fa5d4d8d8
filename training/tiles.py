"""Backs, and the faces of picture cards."""

import cv2

from training.art import Art
from training.chance import Chance
from training.faces import HEIGHT, WIDTH
from training.paint import outline, plain, stamp
from training.patterns import doodle, mottled, scrolled, sign, strewn, wood, woven
from vision.frames.frame import Image

SIZE = (WIDTH, HEIGHT)
MIDDLE = (WIDTH / 2, HEIGHT / 2)


def back(chance: Chance, art: Art) -> Image:
    paper, ink = chance.paper(), chance.ink()
    colours = (ink, paper if chance.happens(0.7) else chance.colour())
    kind = chance.choices(["deck", "woven", "scrolled", "flat", "wood", "strewn"], [1, 4, 3, 3, 0.8, 1])[0]
    if kind == "deck" and art.backs:
        card = cv2.resize(chance.choice(art.backs), SIZE, interpolation=cv2.INTER_AREA)
        return card[..., chance.sample(range(3), 3)].copy()
    if kind in ("deck", "woven"):
        card = woven(chance, SIZE, colours, chance.scale(4, 40))
    elif kind == "scrolled":
        card = scrolled(chance, SIZE, colours)
    elif kind == "wood":
        return wood(chance, SIZE)
    else:
        card = mottled(chance, SIZE, ink if chance.happens(0.6) else chance.colour())
        if kind == "strewn":
            strewn(chance, art, card, chance.randint(8, 40), chance.scale(14, 45))
    if chance.happens(0.7 if kind == "flat" else 0.25):  # a maker's mark, sometimes from edge to edge
        mark = doodle(chance, art)
        mark = chance.choice([mark, mark[..., 3].copy(), mark[..., 3].copy(), sign(chance)])
        share = chance.uniform(0.25, 0.95)
        stamp(card, mark, (*MIDDLE, WIDTH * share, HEIGHT * share * chance.uniform(0.7, 1)), colours[1])
    if chance.happens(0.3):
        inset = chance.uniform(20, 50)
        outline(card, (*MIDDLE, WIDTH - inset, HEIGHT - inset), chance.choice(colours), chance.randint(1, 4))
    if chance.happens(0.62):
        outline(card, (*MIDDLE, WIDTH, HEIGHT), paper if chance.happens(0.9) else ink, chance.randint(7, 26))
    return card


def picture(chance: Chance, art: Art) -> Image:
    u = chance.uniform
    ground = chance.choices(["paper", "colour", "wood", "scene"], [5, 2, 1, 2.5])[0]
    card = wood(chance, SIZE) if ground == "wood" else plain(SIZE, chance.paper())
    if ground in ("colour", "scene"):
        card = mottled(chance, SIZE, chance.colour())
    if ground == "scene":
        outline(card, (WIDTH / 2, HEIGHT, WIDTH, HEIGHT * u(0.3, 1.3)), chance.colour(), -1)
        strewn(chance, art, card, chance.randint(2, 9), u(30, 110))
    if chance.happens(0.35):  # things to count
        mask, ink, count = sign(chance), chance.ink(), chance.randint(1, 4)
        wide, tall = WIDTH * u(0.3, 0.8), min(HEIGHT * u(0.15, 0.6), HEIGHT * 0.72 / count)
        for index in range(count):
            stamp(
                card, mask, (WIDTH / 2, HEIGHT / 2 + (index - (count - 1) / 2) * tall * 1.2, wide, tall), ink
            )
    else:
        share = u(0.35, 0.92)
        stamp(card, doodle(chance, art), (*MIDDLE, WIDTH * share, HEIGHT * share * u(0.7, 1)))
    if chance.happens(0.3):
        border = chance.paper() if chance.happens(0.6) else chance.ink()
        outline(card, (*MIDDLE, WIDTH, HEIGHT), border, chance.randint(6, 24))
    return card
