"""Families of picture cards that differ in one thing only, as those of a real set often do."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from training import tiles
from training.art import Art
from training.chance import Chance, Colour
from training.faces import HEIGHT, WIDTH
from training.paint import clouds, outline, plain, stamp
from training.patterns import blob, doodle, mottled, strewn, wood
from vision.frames.frame import Image

FILLINGS = ("solid", "hollow", "hatched")
_PIXELS = np.dstack(np.meshgrid(np.arange(WIDTH), np.arange(HEIGHT))).astype(np.float32)


@dataclass(frozen=True)
class Recipe:
    ground: Image
    figure: Image | None  # a drawing; with none, the card shows a shape
    shape: Image
    filling: str
    line: int
    ink: Colour
    count: int
    size: tuple[float, float]
    border: Colour | None
    extra: tuple[Image, float, float] | None = None
    bend: Image | None = None  # how far each pixel is pushed

    def printed(self) -> Image:
        card, (wide, tall) = self.ground.copy(), self.size
        tall = min(tall, HEIGHT * 0.72 / self.count)
        mark = self._mask() if self.figure is None else self.figure
        for index in range(self.count):
            y = HEIGHT / 2 + (index - (self.count - 1) / 2) * tall * 1.2
            stamp(card, mark, (WIDTH / 2, y, wide, tall), self.ink)
        if self.bend is not None:
            card = cv2.remap(card, _PIXELS + self.bend, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
        if self.extra:
            stamp(card, self.extra[0], (*self.extra[1:], 45, 55))
        if self.border:
            outline(card, (WIDTH / 2, HEIGHT / 2, WIDTH, HEIGHT), self.border, 16)
        return card

    def _mask(self) -> Image:
        mask, points = np.zeros((200, 200), np.uint8), [(self.shape * 90 + 100).astype(np.int32)]
        if self.filling != "hollow":
            cv2.fillPoly(mask, points, (255,), cv2.LINE_AA)
        if self.filling == "hatched":
            mask[:, np.arange(200) % (self.line + 3) > self.line // 4] = 0
        return cv2.polylines(mask, points, True, (255,), self.line, cv2.LINE_AA)


def family(chance: Chance, art: Art) -> list[Image]:
    """Up to four cards that anyone could tell apart."""
    first = _recipe(chance, art)
    cards = [first.printed() if chance.happens(0.9) else tiles.back(chance, art)]
    for _ in range(3):
        card = (_varied(chance, art, first) if chance.happens(0.88) else _recipe(chance, art)).printed()
        if all(_visibly_differ(card, other) for other in cards):
            cards.append(card)
    return cards


def _ground(chance: Chance, art: Art, papery: float) -> Image:
    if chance.happens(papery):
        return plain(tiles.SIZE, chance.paper())
    kind = chance.choices(["colour", "wood", "scene"], [2, 1, 3])[0]
    ground = wood(chance, tiles.SIZE) if kind == "wood" else mottled(chance, tiles.SIZE, chance.colour())
    if kind == "scene":
        outline(ground, (WIDTH / 2, HEIGHT, WIDTH, HEIGHT * chance.uniform(0.3, 1.3)), chance.colour(), -1)
        strewn(chance, art, ground, chance.randint(2, 9), chance.uniform(30, 110))
    return ground


def _recipe(chance: Chance, art: Art) -> Recipe:
    u, drawing = chance.uniform, chance.happens(0.55)
    share = u(0.35, 0.9)
    return Recipe(
        ground=_ground(chance, art, 0.45 if drawing else 0.8),
        figure=doodle(chance, art) if drawing else None,
        shape=blob(chance),
        filling=chance.choice(FILLINGS),
        line=chance.randint(4, 12),
        ink=chance.hsv(chance.random(), u(0.5, 1), u(0.3, 0.95)),
        count=1 if chance.happens(0.9 if drawing else 0.4) else chance.randint(2, 4),
        size=(WIDTH * share, HEIGHT * share * (u(0.7, 1) if drawing else u(0.3, 0.8))),
        border=chance.choice([None, None, None, chance.paper(), chance.ink()]),
    )


def _varied(chance: Chance, art: Art, recipe: Recipe) -> Recipe:
    u, turn = chance.uniform, chance.uniform(0.17, 0.83)
    change = chance.choices(
        ["colour", "figure", "filling", "ground", "count", "extra", "bend"], [2.5, 3, 3, 1, 0.4, 0.5, 1.5]
    )[0]
    if change == "ground":
        return replace(recipe, ground=_ground(chance, art, 0.1))
    if change == "bend":
        pushes = [clouds(chance, tiles.SIZE, (chance.randint(4, 6), chance.randint(5, 8))) for _ in "xy"]
        return replace(recipe, bend=np.dstack(pushes) * np.float32(u(4, 8)))
    if change == "count":
        return replace(recipe, count=recipe.count % 4 + 1)
    if change == "extra":
        return replace(recipe, extra=(doodle(chance, art), WIDTH * u(0.25, 0.75), HEIGHT * u(0.25, 0.75)))
    if recipe.figure is None:
        if change == "colour":
            return replace(recipe, ink=tuple(_hue_turned(plain((1, 1), recipe.ink), turn)[0, 0].tolist()))
        if change == "filling":
            return replace(recipe, filling=chance.choice([one for one in FILLINGS if one != recipe.filling]))
        return replace(recipe, shape=blob(chance))
    if change == "colour":
        return replace(
            recipe, figure=np.dstack([_hue_turned(recipe.figure[..., :3], turn), recipe.figure[..., 3]])
        )
    other = cv2.resize(doodle(chance, art), recipe.figure.shape[1::-1])
    if change == "filling":  # the same outline with other features, as in a set of faces
        inner = cv2.erode(recipe.figure[..., 3], np.ones((15, 15), np.uint8), borderValue=(0,)) > 127
        other = np.where((inner & (other[..., 3] > 127))[..., None], other, recipe.figure)
    return replace(recipe, figure=other)


def _hue_turned(bgr: Image, turn: float) -> Image:
    hsv = cv2.cvtColor(np.ascontiguousarray(bgr), cv2.COLOR_BGR2HSV_FULL)
    hsv[..., 0] += np.uint8(turn * 255)
    return cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR_FULL)


def _visibly_differ(card: Image, other: Image) -> bool:
    gap = cv2.resize(cv2.absdiff(card, other), (35, 49), interpolation=cv2.INTER_AREA)
    return bool((gap.max(axis=2) > 28).mean() > 0.025)
