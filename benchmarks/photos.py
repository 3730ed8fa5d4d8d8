"""How well `pelman read` finds cards in simulated photographs that are hard in one way each.

python -m benchmarks.photos patterns --count 200
"""

import math
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import get_args

import click
import cv2
import numpy as np

from benchmarks.cloths import CLOTHS, cloth
from calibration.plane import Points, project
from pelman.simulator.art.backs import card_back
from pelman.simulator.art.brush import Canvas, Sprite
from pelman.simulator.art.playing_cards import playing_card
from pelman.simulator.art.tables import table_top
from pelman.simulator.art.tiles import picture_tile
from pelman.simulator.deals import Deal, grid, in_rows, scattered
from pelman.simulator.game import Back, Camera, Deck, Surface
from pelman.simulator.motion import corners
from pelman.simulator.script import Light
from pelman.simulator.sensor import Sensor
from referee.observations import RANKS, SUITS
from vision.frames.frame import Image
from vision.nets.crops import square_to
from vision.photos.finder import overlap
from vision.photos.stills import FoundCard, read_photos

PACK = [rank + suit for rank in RANKS for suit in SUITS]
PLAIN: tuple[Surface, ...] = ("wood", "pine", "felt", "white", "dark")
TOP = 22  # card widths across


@dataclass(frozen=True, eq=False)
class Photo:
    bgr: Image
    cards: list[tuple[Points, str | None]]  # in reading order, each with its face if that shows
    columns: int = 0  # if rows and columns are asked for


def patterns(seed: int) -> tuple[list[Photo], bool]:
    """Each kind of cloth in turn. Half are empty, and a third are read as picture cards."""
    rng, kind = Random(seed), list(CLOTHS)[seed // 2 % len(CLOTHS)]
    pictures, count = rng.random() < 1 / 3, rng.choice((1, 4, 8, 12, 12, 15)) * (seed % 2)
    faces = [f"p{n}" for n in range(count)] if pictures else rng.sample(PACK, count)
    deal = grid(in_rows(faces, 5), rng.uniform(0.1, 0.6)) if count != 8 else scattered(" ".join(faces))
    up = rng.sample(deal.cards, rng.choice((0, 2, count, count)) if count > 4 else count)
    top = cloth(kind, rng, TOP, 60)
    return [_photo(rng, top, deal, _deck(rng, pictures), up, _view(rng, rng.uniform(0, 35)))], pictures


def tiles(seed: int) -> tuple[list[Photo], bool]:
    """A deal of tiles face down, and then two tries that each turn a pair, in other light."""
    rng = Random(seed)
    faces = rng.sample([f"p{2 * (n // 2)}" for n in range(16)], 16)
    deal, deck = grid(in_rows(faces, rng.choice((4, 6))), rng.uniform(0.06, 0.4)), _deck(rng, True)
    top, view = table_top(rng.choice(PLAIN), deal, (TOP, TOP), 60, seed), _view(rng, rng.uniform(0, 30))
    tries = [[], *([face, f"{face}'"] for face in rng.sample(sorted(set(faces)), 2))]
    return [_photo(rng, top, deal, deck, up, view, fade=rng.choice((0, 0.6))) for up in tries], True


def aslant(seed: int) -> tuple[list[Photo], bool]:
    """Five rows of five, from a corner of the table or with the camera askew."""
    rng = Random(seed)
    deal = grid(in_rows([f"p{n}" for n in range(25)], 5), rng.uniform(0.08, 0.3), 0.07, rng.choice((1, 1.5)))
    view = _view(rng, rng.uniform(20, 50), rng.uniform(-30, 30), (1100, 900), 9)
    top = table_top(rng.choice(PLAIN), deal, (TOP, TOP), 60, seed)
    photo = _photo(rng, top, deal, Deck(design=seed), deal.cards, view)
    return [Photo(photo.bgr, photo.cards, 5)], True


def close(seed: int) -> tuple[list[Photo], bool]:
    """One playing card, with a tenth of its width round it at most."""
    rng = Random(seed)
    deal, spare = grid(rng.choice(PACK), untidy=0), rng.choice((0, 0.02, 0.05, 0.1))
    size = (round(400 * (1 + 2 * spare)), round(400 * (1.4 + 2 * spare)))
    view = np.array([[400, 0, size[0] / 2], [0, 400, size[1] / 2], [0, 0, 1]])
    top = table_top(rng.choice(PLAIN), deal, (3, 3), 200, seed)
    return [_photo(rng, top, deal, _deck(rng, False), deal.cards, (view, size))], False


SETS: dict[str, Callable[[int], tuple[list[Photo], bool]]] = {
    make.__name__: make for make in (patterns, tiles, aslant, close)
}
View = tuple[Image, tuple[int, int]]  # from the table to pixels, and the picture's size


def _deck(rng: Random, pictures: bool) -> Deck:
    backs: tuple[Back, ...] = ("wood", "wood", "grey", "medallion") if pictures else get_args(Back)[:4]
    colour = rng.choice(((52, 42, 176), (150, 80, 30), (60, 110, 30)))
    indices = rng.choice(("two", "four", "jumbo"))
    return Deck(rng.choice(backs), colour, rng.random() < 0.7, indices, design=rng.randrange(99))  # type: ignore[arg-type]


def _view(
    rng: Random, tilt: float, spin: float = 0, size: tuple[int, int] = (960, 600), far: float = 14
) -> View:
    lean, scale = math.radians(tilt), rng.uniform(62, 80)
    leaning = np.array([[1, 0, 0], [0, math.cos(lean), 0], [0, -math.sin(lean) / far, 1]])
    lens = np.array([[scale, 0, size[0] / 2], [0, scale, size[1] / 2], [0, 0, 1]])
    return lens @ leaning @ _turned(spin + rng.uniform(-4, 4)), size


def _turned(degrees: float) -> Image:
    return np.vstack([cv2.getRotationMatrix2D((0, 0), degrees, 1), (0, 0, 1)])


def _photo(
    rng: Random, top: Canvas | Sprite, deal: Deal, deck: Deck, up: list[str], view: View, fade: float = 0
) -> Photo:
    """`fade` is how much of the back shows through each face."""
    to_pixels, size = view
    step = top.width / len(top.bgra)
    spread = np.array([[step, 0, -top.width / 2], [0, step, -top.height / 2], [0, 0, 1]])
    askew = _turned(rng.choice((0, rng.uniform(0, 90))) if isinstance(top, Canvas) else 0)
    scene = cv2.warpPerspective(
        top.bgra[..., :3], to_pixels @ askew @ spread, size, borderMode=cv2.BORDER_REFLECT
    )
    cards, shadow = [], rng.uniform(0.1, 0.45)
    for number, spot in enumerate(deal.spots):
        face = spot.card.rstrip("'") if spot.card in up else None
        outline = project(to_pixels, corners(spot.pose, 1, deal.card_height)[:, :2])
        scale = 2.5 * float(np.linalg.norm(outline[1] - outline[0]))
        art = card_back(deck, deal.card_height, scale, number)
        if face and deal.pictures:
            drawn = picture_tile(face, deck, deal.card_height, scale, number).bgra
            faint = fade * (deck.back == "wood")
            art.bgra[:] = cv2.addWeighted(drawn, 1 - faint, art.bgra, faint, 0)
        elif face:
            art = playing_card(face, deck, deal.card_height, scale)
        _lay(scene, art.sprite(scale / 2).bgra, outline, shadow)
        cards.append((outline, face))
    light = Light(rng.uniform(0.6, 1.05), rng.uniform(-0.3, 0.7), rng.uniform(1, 2), rng.uniform(0, 360))
    soft = cv2.GaussianBlur(scene, (0, 0), rng.uniform(0.4, 0.9))
    return Photo(Sensor(Camera(size), 0).expose(soft, 0, light, None), cards)


def _lay(scene: Image, bgra: Image, outline: Points, shadow: float) -> None:
    first = (outline.min(axis=0) - 6).clip(0).astype(int)
    part = scene[first[1] : int(outline[:, 1].max()) + 8, first[0] : int(outline[:, 0].max()) + 8]
    warp = square_to(outline - first) @ np.diag([1 / bgra.shape[1], 1 / bgra.shape[0], 1])
    card = cv2.warpPerspective(bgra, warp, part.shape[1::-1]).astype(np.float32)
    cover = card[..., 3:] / 255
    cast = np.roll(cv2.GaussianBlur(cover, (0, 0), 1.2), (2, 1), (0, 1))[..., None]
    part[:] = (part * (1 - shadow * cast) * (1 - cover) + card[..., :3]).clip(0, 255)


def scored(photo: Photo, found: list[FoundCard]) -> Counter[str]:
    tally = Counter(photos=1, cards=len(photo.cards), phantoms=len(found))
    numbers: dict[str, list[int | None]] = {}
    for index, (outline, face) in enumerate(photo.cards):
        for card in found:
            if min(overlap(outline, card.corners_px), overlap(card.corners_px, outline)) > 0.7:
                tally.update(found=1, phantoms=-1, right_side=int((card.face == "up") == bool(face)))
                if photo.columns:
                    place = (index // photo.columns + 1, index % photo.columns + 1)
                    tally["right_place"] += (card.row, card.column) == place
                if face in PACK:
                    tally.update(faces=1, named=int(f"{card.rank}{card.suit}" == face))
                elif face:
                    numbers.setdefault(face, []).append(card.picture)
    for first, second in (pair for pair in numbers.values() if len(pair) == 2):
        tally.update(pairs=1, matched=int(first is not None and first == second))
    return tally


@click.command(help=__doc__)
@click.argument("name", type=click.Choice(list(SETS)))
@click.option("--count", default=40, show_default=True)
@click.option("--first", default=0, show_default=True, help="The first seed.")
def main(name: str, count: int, first: int) -> None:
    cv2.setNumThreads(1)
    total: Counter[str] = Counter()
    seconds = 0.0
    for seed in range(first, first + count):
        photos, pictures = SETS[name](seed)
        began = time.process_time()
        results = list(read_photos([photo.bgr for photo in photos], "pictures" if pictures else "standard"))
        seconds += time.process_time() - began
        for tally in map(scored, photos, results):
            total.update(tally)
            if tally["phantoms"] or tally["right_side"] < tally["cards"]:
                click.echo(f"seed {seed}: {dict(tally)}")
    click.echo(f"{dict(total)}, {seconds / total['photos']:.2f} CPU s a photograph")


if __name__ == "__main__":
    main()
