"""Backs, and the faces of picture cards."""

import cv2
import numpy as np

from training.art import Art
from training.chance import Chance, Colour
from training.faces import HEIGHT, WIDTH
from training.paint import blend, clouds, outline, plain, stamp
from training.patterns import doodle, mottled, scrolled, sign, strewn, wood, woven
from vision.frames.frame import Image

SIZE = (WIDTH, HEIGHT)
MIDDLE = (WIDTH / 2, HEIGHT / 2)


def back(chance: Chance, art: Art) -> Image:
    paper, ink = chance.paper(), chance.ink()
    colours = (ink, paper if chance.happens(0.7) else chance.colour())
    kind = chance.choices(["deck", "woven", "scrolled", "flat", "wood", "strewn"], [1, 4, 3, 3.5, 3, 1])[0]
    if kind == "deck" and art.backs:
        card = cv2.resize(chance.choice(art.backs), SIZE, interpolation=cv2.INTER_AREA)
        return card[..., chance.sample(range(3), 3)].copy()
    if kind in ("deck", "woven"):
        card = woven(chance, SIZE, colours, chance.scale(4, 40))
    elif kind == "scrolled":
        card = scrolled(chance, SIZE, colours)
    elif kind == "wood":
        return bare_wood(chance, art)
    elif kind == "flat" and chance.happens(0.25):
        return grey_board(chance)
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
    ground = chance.choices(
        ["paper", "colour", "wood", "scene", "photo", "word"], [5, 2, 3.5, 2.5, 1.2, 0.8]
    )[0]
    if ground == "photo":
        return _snapshot(chance, art)
    if ground == "word":
        return _word_card(chance, art)
    card = bare_wood(chance, art) if ground == "wood" else plain(SIZE, chance.paper())
    if ground == "wood" and chance.happens(0.7):
        return _drawn_on(chance, art, card)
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


def picture_on(chance: Chance, art: Art, ground: Colour) -> Image:
    """Only its drawing, and perhaps a band or a border, tells it from a table or a back of that colour."""
    u, card = chance.uniform, plain(SIZE, ground)
    if chance.happens(0.6):
        band = chance.choice([chance.colour(), wood_tone(chance), chance.paper()])
        outline(card, (WIDTH / 2, HEIGHT, WIDTH, HEIGHT * u(0.3, 0.8)), band, -1)
    strewn(chance, art, card, chance.choice([0, 1, 3]), u(15, 45))
    share = u(0.4, 0.8)
    stamp(card, doodle(chance, art), (*MIDDLE, WIDTH * share, HEIGHT * share * u(0.7, 1)))
    if chance.happens(0.6):
        outline(card, (*MIDDLE, WIDTH, HEIGHT), chance.paper(), chance.randint(6, 22))
    return card


def grey_board(chance: Chance) -> Image:
    grey = chance.hsv(chance.random(), chance.uniform(0, 0.12), chance.uniform(0.3, 0.8))
    return mottled(chance, SIZE, grey) if chance.happens(0.5) else plain(SIZE, grey)


def bare_wood(chance: Chance, art: Art, tone: Colour | None = None) -> Image:
    """Mostly beech or birch, with the grain either way and now and then a knot."""
    u, size = chance.uniform, chance.choice([SIZE, SIZE[::-1]])
    grain = _grain(chance, art, size)
    grain = grain if size == SIZE else grain.T
    for _ in range(chance.choices([0, 1, 2], [6, 2, 1])[0]):
        y, x = np.ogrid[:HEIGHT, :WIDTH]
        radius = chance.scale(4, 16)
        far = np.hypot((x - u(0, WIDTH)) * u(0.7, 1.3), (y - u(0, HEIGHT)) * 0.7) / radius
        grain = grain - u(0.15, 0.7) * np.exp(-(far**3)) + u(0, 0.15) * np.cos(far * 5) * np.exp(-far / 2)
    redder = np.array([u(1, 1.9), u(1, 1.3), 1])  # dark grain is browner too
    card = np.array(tone or wood_tone(chance)) * (1 + grain[..., None] * redder)
    return np.ascontiguousarray(card.clip(0, 255), np.uint8)


def wood_tone(chance: Chance) -> Colour:
    u = chance.uniform
    return chance.hsv(u(0.07, 0.12), u(0.15, 0.45), u(0.7, 0.95)) if chance.happens(0.7) else chance.timber()


def _grain(chance: Chance, art: Art, size: tuple[int, int]) -> Image:
    """About 0 on the whole. Any photograph of a table lends a grain more lifelike than a drawn one."""
    patch = wood(chance, size)
    for photo in chance.choices(art.tables, k=2) if art.tables and chance.happens(0.65) else ():
        span = int(min(photo.shape[:2]) * chance.scale(0.08, 0.4))
        x, y = chance.randint(0, photo.shape[1] - span), chance.randint(0, photo.shape[0] - span)
        part = photo[y : y + span, x : x + span]
        if 0.04 < part[..., 1].std() / (part[..., 1].mean() + 1) < 0.3:  # neither blank nor a bold cloth
            patch = cv2.resize(part, size, interpolation=cv2.INTER_AREA)
    grey = patch[..., 1].astype(np.float32)
    grain: Image = (grey - grey.mean()) / (grey.std() + 1) * chance.scale(0.02, 0.14)
    patches: Image = clouds(chance, size, (chance.randint(2, 5),) * 2) * chance.scale(0.005, 0.05)
    return grain + patches


def _drawn_on(chance: Chance, art: Art, card: Image) -> Image:
    """Thin ink through which the grain shows, or lines burnt in."""
    share, sheet = chance.uniform(0.35, 0.85), plain(SIZE, (255, 255, 255))
    stamp(sheet, doodle(chance, art), (*MIDDLE, WIDTH * share, HEIGHT * share))
    if chance.happens(0.45) or sheet.mean() > 248:
        lines = cv2.dilate(cv2.Canny(sheet, 40, 120), np.ones((chance.randint(2, 4),) * 2, np.uint8))
        sheet = blend(
            plain(SIZE, (255, 255, 255)), plain(SIZE, chance.choice([(20, 45, 90), chance.ink()])), lines
        )
    inked, strength = cv2.multiply(card, sheet, scale=1 / 255), chance.uniform(0.35, 1)
    return cv2.addWeighted(inked, strength, card, 1 - strength, 0)


def _snapshot(chance: Chance, art: Art) -> Image:
    """Soft colours from edge to edge, often dark, like a photograph's."""
    card = mottled(chance, SIZE, chance.colour())
    for _ in range(3):
        patch = np.clip(clouds(chance, SIZE, (chance.randint(2, 7),) * 2) * chance.scale(1, 9), 0, 1)
        card = blend(card, mottled(chance, SIZE, chance.colour()), patch * 255)
    share = chance.uniform(0.6, 1.3)
    stamp(card, doodle(chance, art), (*MIDDLE, WIDTH * share, HEIGHT * share))
    return cv2.convertScaleAbs(card, alpha=chance.uniform(0.5, 1))


def _word_card(chance: Chance, art: Art) -> Image:
    u, font = chance.uniform, chance.choice(chance.choice(art.fonts))
    card = plain(SIZE[::-1], chance.hsv(u(0.06, 0.16), u(0, 0.3), u(0.8, 1)))
    letters = chance.choices(list(font.values()), k=chance.randint(3, 9))
    word = np.hstack([np.pad(cv2.resize(letter, (12, 16)), ((0, 0), (1, 2))) for letter in letters])
    y = WIDTH * u(0.5, 0.72)
    if chance.happens(0.6):
        outline(card, (HEIGHT / 2, WIDTH / 2, HEIGHT - 20, WIDTH - 20), chance.timber())
        outline(card, (HEIGHT / 2, y, HEIGHT * 0.8, WIDTH * 0.27), chance.paper(), -1)
    stamp(card, word, (HEIGHT / 2, y, len(letters) * u(11, 17), u(14, 24)), (30, 30, 30))
    return cv2.rotate(card, cv2.ROTATE_90_CLOCKWISE)


def to_the_edge(chance: Chance, face: Image) -> Image:
    """A playing card whose art has no frame and no margin, but for its indices."""
    x, y = round(WIDTH * chance.uniform(0.14, 0.28)), round(HEIGHT * chance.uniform(0.06, 0.2))
    card = cv2.resize(face[y:-y, x:-x], SIZE)
    index = face[: round(HEIGHT * 0.26), : round(WIDTH * 0.18)]
    for _ in range(2):
        card[: index.shape[0], : index.shape[1]] = index
        card = cv2.flip(card, -1)
    return card
