"""Playing cards drawn afresh, each in a design of its own, so that the reader learns no one deck."""

from dataclasses import dataclass

import cv2
import numpy as np

from referee.observations import JOKER, RANKS
from training.art import Art, Font
from training.chance import Chance, Colour
from training.paint import Box, outline, plain, stamp
from training.patterns import doodle, scrolled, strewn
from training.pips import Pips, drawn_pips, pips_of
from vision.frames.frame import Image

WIDTH, HEIGHT = 140, 196
COURTS = ("J", "Q", "K")
# French and German decks.
CONTINENTAL = ({"J": "V", "Q": "D", "K": "R", "A": "1"}, {"J": "B", "Q": "D"})


def _columns(*rows: float) -> list[tuple[float, float]]:
    return [(x, y) for x in (-1, 1) for y in rows]


LAYOUTS: dict[str, list[list[tuple[float, float]]]] = {
    "2": [[(0, -1), (0, 1)]],
    "3": [[(0, -1), (0, 0), (0, 1)]],
    "4": [_columns(-1, 1)],
    "5": [[*_columns(-1, 1), (0, 0)]],
    "6": [_columns(-1, 0, 1)],
    "7": [[*_columns(-1, 0, 1), (0, -0.5)]] * 6 + [[*_columns(-1, 0, 1), (0, 0)]],
    "8": [[*_columns(-1, 0, 1), (0, -0.5), (0, 0.5)]] * 5
    + [_columns(-1, -1 / 3, 1 / 3, 1), [*_columns(-1, 0, 1), (0, -1), (0, 1)]],
    "9": [[*_columns(-1, -1 / 3, 1 / 3, 1), (0, 0)]] * 5 + [[*_columns(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3)]],
    "10": [[*_columns(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)]],
}


@dataclass(frozen=True)
class Design:
    paper: Colour
    ink: Colour
    pip: Image
    font: Font
    jumbo: bool
    four_indices: bool
    letter: tuple[float, float]  # an index's width and height
    panel: Box  # what the indices leave free


class Printer:
    def __init__(self, chance: Chance, art: Art) -> None:
        self.chance, self.art = chance, art
        self.pips: list[Pips] = [drawn_pips(chance) for _ in range(80)] + [pips_of(d) for d in art.decks] * 12
        panels = [(name, card[34:-34, 39:-39]) for deck in art.decks for name, card in deck.items()]
        # A jumbo deck's panel is mostly bare, and holds bits of its indices.
        self.courts = [(n, p) for n, p in panels if n[0] in COURTS and (p.min(axis=2) < 150).mean() > 0.36]

    def face(self, rank: str, suit: str) -> Image:
        chance = self.chance
        if self.art.decks and rank != JOKER and chance.happens(0.16):
            return cv2.resize(
                chance.choice(self.art.decks)[rank + suit], (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA
            )
        design = self._design(suit)
        card = plain((WIDTH, HEIGHT), design.paper)
        if design.jumbo and chance.happens(0.8):
            if chance.happens(0.5):
                outline(card, design.panel, chance.hsv(0.15, chance.uniform(0.1, 0.45), 0.98), -1)
            outline(card, design.panel, chance.choice([design.ink, chance.ink()]))
        if rank == JOKER:
            self._joker(card, design)
            return card
        if rank in COURTS:
            self._court(card, design, rank, suit)
        elif rank == "A":
            self._ace(card, design, suit)
        elif chance.happens(0.04):  # a novelty deck: a picture in place of pips
            stamp(card, doodle(chance, self.art), design.panel)
        else:
            self._pips(card, design, rank)
        self._indices(card, design, rank)
        return card

    def _design(self, suit: str) -> Design:
        chance, u = self.chance, self.chance.uniform
        red = chance.hsv(u(-0.04, 0.03), u(0.65, 1), u(0.6, 1))
        black = chance.hsv(u(0.55, 0.8), u(0, 0.4), u(0, 0.22))
        jumbo = chance.happens(0.25)
        tall = HEIGHT * (u(0.13, 0.22) if jumbo else u(0.065, 0.135))
        wide = min(tall * u(0.5, 0.95), WIDTH * (0.22 if jumbo else 0.125))
        share = (u(0.44, 0.6), u(0.48, 0.72)) if jumbo else (u(0.62, 0.76), u(0.74, 0.88))
        return Design(
            paper=chance.paper(),
            ink=red if suit in "HD" else black,
            pip=chance.choice(self.pips)[suit],
            font=chance.choice(chance.choice(self.art.fonts)),
            jumbo=jumbo,
            four_indices=chance.happens(0.33),
            letter=(wide, tall),
            panel=(WIDTH / 2, HEIGHT / 2, WIDTH * share[0], HEIGHT * share[1]),
        )

    def _indices(self, card: Image, design: Design, rank: str) -> None:
        chance, u = self.chance, self.chance.uniform
        name = chance.choice(CONTINENTAL).get(rank, rank) if chance.happens(0.1) else rank
        letter = design.font[name]
        if name == "10" and chance.happens(0.5):  # most makers print the one as a bare stroke
            zero = design.font["0"]
            stroke = np.zeros((zero.shape[0], chance.randint(13, 19)), np.uint8)
            stroke[:, : chance.randint(5, 9)] = 255
            letter = np.hstack([stroke, zero])
        if bolder := chance.choice([0, 0, 1, 2, 3]):
            letter = cv2.dilate(np.pad(letter, (bolder + 1) // 2), np.ones((bolder + 1,) * 2, np.uint8))
        wide, tall = design.letter
        stretch = {"10": u(1, 1.45), "1": 0.55, "J": u(0.65, 1)}.get(name, u(0.9, 1.1))
        x, y = WIDTH * u(0.02, 0.07) + wide * max(stretch, 1) / 2, HEIGHT * u(0.022, 0.065) + tall / 2
        small = wide * u(0.75, 1.15)
        pip_tall = small * u(1, 1.35)
        below = y + tall / 2 + HEIGHT * u(0.005, 0.025) + pip_tall / 2
        for _ in range(2):
            for across in (x, WIDTH - x) if design.four_indices else (x,):
                stamp(card, letter, (across, y, wide * stretch, tall), design.ink)
                stamp(card, design.pip, (across, below, small, pip_tall), design.ink)
            card[:] = cv2.flip(card, -1)

    def _pips(self, card: Image, design: Design, rank: str) -> None:
        u = self.chance.uniform
        x, y, wide, tall = design.panel
        pip_wide = wide * u(0.22, 0.35)
        pip_tall = min(pip_wide * u(1, 1.35), tall * 0.25)
        reach_x, reach_y = (wide * u(0.86, 1) - pip_wide) / 2, (tall * u(0.86, 1) - pip_tall) / 2
        two_way = self.chance.happens(0.92)
        reach_y *= self.chance.choice([1, 1, u(0.75, 1)])
        for across, down in self.chance.choice(LAYOUTS[rank]):
            pip = design.pip[::-1] if down > 0 and two_way else design.pip
            stamp(card, pip, (x + across * reach_x, y + down * reach_y, pip_wide, pip_tall), design.ink)

    def _ace(self, card: Image, design: Design, suit: str) -> None:
        chance, u = self.chance, self.chance.uniform
        x, y, wide, _ = design.panel
        if not chance.happens(0.55 if suit == "S" else 0.25):
            side = wide * chance.scale(0.24, 0.6)
            stamp(card, design.pip, (x, y, side, side * u(1, 1.3)), design.ink)
            return
        side, y = wide * u(0.55, 1.05), y - u(0, 14)
        box = (x, y, side, side * u(1, 1.3))
        lace = scrolled(chance, (56, 56), (design.ink, design.paper))
        if chance.happens(0.3):  # a wreath or a crest around the pip
            crest = np.dstack([lace, cv2.circle(np.zeros((56, 56), np.uint8), (28, 28), 27, (255,), -1)])
            stamp(card, crest if chance.happens(0.6) else doodle(chance, self.art), box)
            box = (x, y, side * 0.5, side * 0.55)
            stamp(card, design.pip, (x, y, side * 0.62, side * 0.68), design.paper)
        stamp(card, design.pip, box, design.ink)
        if chance.happens(0.75):
            inner = u(0.6, 1)
            pip = cv2.resize(design.pip, (56, 56))
            stamp(card, np.dstack([lace, pip]), (x, y, box[2] * inner, box[3] * inner))
        if chance.happens(0.3):
            stamp(card, doodle(chance, self.art), (x, y, side * 0.35, side * 0.45))
        for line in range(chance.randint(0, 4)):  # the maker's name
            level = y + side * 0.65 + 8 + 8 * line if line < 3 else y - side * 0.65 - 8
            stamp(card, self.words(design.font), (x, level, wide * u(0.4, 0.9), u(3, 8)), design.ink)

    def _court(self, card: Image, design: Design, rank: str, suit: str) -> None:
        chance = self.chance
        x, y, wide, tall = design.panel
        true_to_rank = chance.happens(0.65)
        fitting = [p for name, p in self.courts if name[1] == suit and (name[0] == rank or not true_to_rank)]
        if fitting and chance.happens(0.6):
            panel = chance.choice(fitting)
            panel = panel[:, ::-1] if chance.happens(0.3) else panel
            panel = cv2.multiply(np.ascontiguousarray(panel), np.array([*design.paper, 0]) / 255)
            stamp(card, panel, design.panel)
            framed = chance.happens(0.8)
        else:
            self._figure(card, design)
            framed = chance.happens(0.5)
        if framed:
            outline(card, (x, y, wide, tall), chance.choice([(30, 30, 30), (150, 70, 30), design.ink]))

    def _figure(self, card: Image, design: Design) -> None:
        """A double-headed figure in no pattern that any real deck has."""
        chance, u = self.chance, self.chance.uniform
        x, y, wide, tall = design.panel
        robe = strewn(chance, self.art, scrolled(chance, (80, 80), (chance.ink(), chance.colour())), 9, 30)
        if self.courts and chance.happens(0.5):
            robe = cv2.resize(chance.choice(self.courts)[1][80:-80], (80, 80), interpolation=cv2.INTER_AREA)
            robe = robe[..., chance.sample(range(3), 3)]
        body = cv2.circle(np.zeros((80, 80), np.uint8), (40, 40), chance.randint(38, 52), (255,), -1)
        stamp(card, np.dstack([robe, body]), (x, y, wide * u(0.8, 1.1), tall * u(0.5, 0.75)))
        stamp(card, doodle(chance, self.art), (x + u(-8, 8), y - tall * 0.3, wide * u(0.35, 0.7), tall * 0.4))
        if chance.happens(0.75):
            side = wide * u(0.2, 0.3)
            across = x + chance.choice([-1, -1, 1]) * (wide - side - 5) / 2
            stamp(card, design.pip, (across, y - tall / 2 + side * 0.75, side, side * 1.15), design.ink)
        card[HEIGHT // 2 :] = cv2.flip(card[: HEIGHT // 2], -1)

    def _joker(self, card: Image, design: Design) -> None:
        chance, u = self.chance, self.chance.uniform
        figure = doodle(chance, self.art)
        if chance.happens(0.3):
            figure = np.dstack([figure[..., 1]] * 3 + [figure[..., 3]])
        stamp(card, figure, (WIDTH / 2, HEIGHT / 2, WIDTH * u(0.5, 0.75), HEIGHT * u(0.5, 0.8)))
        x, side, star = WIDTH * u(0.07, 0.11), u(8, 14), chance.happens(0.15)
        turn = np.arange(5) * 4 * np.pi / 5
        points = (np.column_stack([np.sin(turn), -np.cos(turn)]) * 20 + 20).astype(np.int32)
        mark = cv2.polylines(np.zeros((40, 40), np.uint8), [points], True, (255,), 5)
        for _ in range(2):
            for across in (x, WIDTH - x) if design.four_indices else (x,):
                for line, mask in enumerate([mark] if star else [design.font[letter] for letter in JOKER]):
                    size = side * (1.5 if star else 1)
                    stamp(card, mask, (across, 14 + line * side * 1.2, size * 0.9, size), design.ink)
            card[:] = cv2.flip(card, -1)

    def words(self, font: Font) -> Image:
        letters = self.chance.choices(list(font.values()), k=self.chance.randint(5, 12))
        return np.hstack([np.pad(cv2.resize(letter, (12, 16)), ((0, 0), (1, 2))) for letter in letters])

    def any_rank(self) -> str:
        """Courts and aces are the hard ones, so they come up more often."""
        weights = [2 if rank in COURTS else 1.4 if rank == "A" else 0.85 for rank in RANKS]
        return self.chance.choices([*RANKS, JOKER], [*weights, 0.6])[0]
