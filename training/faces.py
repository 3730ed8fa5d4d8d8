"""Playing cards drawn afresh, each in a design of its own, so that the reader learns no one deck."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.observations import JOKER, RANKS
from training.art import Art, Font
from training.chance import Chance, Colour
from training.figures import LINE, bust, scenery
from training.paint import Box, outline, plain, stamp
from training.patterns import doodle, mottled, scrolled, strewn
from training.pips import FOREIGN_SIGNS, Pips, drawn_pips, foreign_pip, pips_of
from vision.frames.frame import Image
from vision.nets.lettering import FOREIGN, UNLETTERED

WIDTH, HEIGHT = 140, 196
ACES = ("A", "1", "T", "E")
# Each court's letter, and the English figures that may be printed with it.
COURTS = {
    **dict.fromkeys(["J", "B", "Kn"], "J"),
    **dict.fromkeys(["Q", "D", "Д"], "Q"),
    **dict.fromkeys(["K", "R", "H"], "K"),
    "V": "JQ",
    UNLETTERED: "JQK",
}
ODD_LETTERS = ("W", "G", "U", "C", "F", "S", "L", "Z", "M", "P", "11", "12", "13")
# Courts and aces are the hard ones, so they come up more often.
HOW_OFTEN = {
    **dict.fromkeys(RANKS, 3.2),
    **dict.fromkeys(COURTS, 5.0),
    **{"A": 6.5, "1": 2.5, "T": 1, "E": 0.8, "Kn": 2.5, "Д": 2.2, UNLETTERED: 3, FOREIGN: 6, JOKER: 2.8},
}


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
    continental: bool  # small indices in many arrangements, and art that may run up to them or under them


class Printer:
    def __init__(self, chance: Chance, art: Art) -> None:
        self.chance, self.art = chance, art
        self.pips: list[Pips] = [drawn_pips(chance) for _ in range(80)] + [pips_of(d) for d in art.decks] * 12
        panels = [(name, card[34:-34, 39:-39]) for deck in art.decks for name, card in deck.items()]
        # A jumbo deck's panel is mostly bare, and holds bits of its indices.
        self.courts = [(n, p) for n, p in panels if n[0] in "JQK" and (p.min(axis=2) < 150).mean() > 0.36]
        self.fabrics = [panel[80:-80] for _, panel in self.courts]

    def face(self, glyph: str, suit: str) -> Image:
        """The glyph is any that the reader knows."""
        chance = self.chance
        if self.art.decks and glyph in RANKS and chance.happens(0.18):
            return cv2.resize(
                chance.choice(self.art.decks)[glyph + suit], (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA
            )
        abroad = 1 if glyph == FOREIGN else 0.35 if glyph in RANKS and glyph != "K" else 0.65
        design = self._design(suit, chance.happens(abroad))
        card = plain((WIDTH, HEIGHT), design.paper)
        if glyph == FOREIGN:
            self._foreign(card, design)
            return card
        if design.jumbo and chance.happens(0.8):
            if chance.happens(0.5):
                outline(card, design.panel, chance.hsv(0.15, chance.uniform(0.1, 0.45), 0.98), -1)
            outline(card, design.panel, chance.choice([design.ink, chance.ink()]))
        if glyph == JOKER:
            self._joker(card, design)
            return card
        if glyph in COURTS:
            self._court(card, design, COURTS[glyph], suit)
        elif glyph in ACES:
            self._ace(card, design, suit)
        elif chance.happens(0.04):  # a novelty deck: a picture in place of pips
            stamp(card, doodle(chance, self.art), design.panel)
        else:
            self._pips(card, design, glyph)
        if glyph != UNLETTERED:
            self._indices(card, design, glyph)
        elif chance.happens(0.6):
            self._indices(card, design, chance.choice(ODD_LETTERS))
        return card

    def _design(self, suit: str, continental: bool) -> Design:
        chance, u = self.chance, self.chance.uniform
        red = chance.hsv(u(-0.04, 0.03), u(0.65, 1), u(0.6, 1))
        black = chance.hsv(u(0.55, 0.8), u(0, 0.4), u(0, 0.22))
        ink = red if suit in "HD" else black
        if continental and suit in "SD" and chance.happens(0.06):  # German tournament colours
            ink = (
                chance.hsv(u(0.3, 0.42), 0.85, u(0.4, 0.65))
                if suit == "S"
                else chance.hsv(u(0.06, 0.12), 1, 0.92)
            )
        jumbo = not continental and chance.happens(0.28)
        tall = HEIGHT * (
            u(0.13, 0.22) if jumbo else chance.scale(0.046, 0.115) if continental else u(0.065, 0.135)
        )
        wide = min(tall * (u(0.6, 1.1) if continental else u(0.5, 0.95)), WIDTH * (0.22 if jumbo else 0.125))
        share = (u(0.44, 0.6), u(0.48, 0.72)) if jumbo else (u(0.62, 0.76), u(0.74, 0.88))
        return Design(
            paper=chance.paper(),
            ink=ink,
            pip=chance.choice(self.pips)[suit],
            font=chance.choice(chance.choice(self.art.fonts)),
            jumbo=jumbo,
            four_indices=chance.happens(0.7 if continental else 0.25),
            letter=(wide, tall),
            panel=(WIDTH / 2, HEIGHT / 2, WIDTH * share[0], HEIGHT * share[1]),
            continental=continental,
        )

    def _indices(self, card: Image, design: Design, name: str, with_pip: bool = True) -> None:
        chance, u, loose = self.chance, self.chance.uniform, design.continental
        letter = self._letter(design.font, name)
        wide, tall = design.letter
        stretch = u(1, 1.5) if len(name) > 1 else {"1": 0.55, "J": u(0.65, 1)}.get(name, u(0.9, 1.1))
        x = WIDTH * (chance.scale(0.012, 0.11) if loose else u(0.02, 0.07)) + wide * max(stretch, 1) / 2
        y = HEIGHT * (chance.scale(0.012, 0.085) if loose else u(0.022, 0.065)) + tall / 2
        small = wide * u(0.75, 1.15)
        if loose and chance.happens(0.25):  # a small letter over a large pip
            small = max(small, WIDTH * u(0.1, 0.24 if name in COURTS else 0.15))
        pip_tall = small * u(1, 1.35)
        below = y + tall / 2 + HEIGHT * u(0.005, 0.025) + pip_tall / 2
        pictured = loose and name not in LAYOUTS
        if pictured and chance.happens(0.07):  # the pip comes first
            y, below = below + (pip_tall - tall) / 2, y + (pip_tall - tall) / 2
        with_pip &= not (pictured and chance.happens(0.15))
        ink = LINE if pictured and chance.happens(0.1) else design.ink
        bottom = max(y + tall / 2, below + pip_tall / 2 if with_pip else 0) + u(1, 5)
        clearing = (0, 0, 2 * (x + wide * max(stretch, 1) / 2 + u(1, 5)), 2 * bottom)
        corners = (0, WIDTH) if design.four_indices else (0,)
        behind = card[round(y - tall / 2) : round(y + tall / 2), round(x - wide / 2) : round(x + wide / 2)]
        cleared = pictured and (chance.happens(0.5) or behind.mean() < 170)
        for _ in range(2):
            for edge in corners:
                if cleared:
                    outline(card, (edge, *clearing[1:]), design.paper, -1)
                stamp(card, letter, (abs(edge - x), y, wide * stretch, tall), ink)
                if with_pip:
                    stamp(
                        card,
                        design.pip,
                        (abs(edge - max(x, small / 2 + 3)), below, small, pip_tall),
                        design.ink,
                    )
            card[:] = cv2.flip(card, -1)

    def _letter(self, font: Font, name: str) -> Image:
        chance = self.chance
        if name == "10" and chance.happens(0.5):  # most makers print the one as a bare stroke
            stroke = np.zeros((font["0"].shape[0], chance.randint(13, 19)), np.uint8)
            stroke[:, : chance.randint(5, 9)] = 255
            letter = np.hstack([stroke, font["0"]])
        else:
            letter = font[name] if name in font else _in_a_row([font[digit] for digit in name], (28, 44))
        if bolder := chance.choice([0, 0, 1, 2, 3]):
            return cv2.dilate(np.pad(letter, (bolder + 1) // 2), np.ones((bolder + 1,) * 2, np.uint8))
        return letter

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
        if design.continental and chance.happens(0.5):
            self._scenic_ace(card, design)
            return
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

    def _scenic_ace(self, card: Image, design: Design) -> None:
        chance, u = self.chance, self.chance.uniform
        wide, tall, gap = WIDTH * u(0.6, 0.95), HEIGHT * u(0.25, 0.45), chance.choice([0, u(0, 22)])
        shape: Image = np.full((96, 96), 255, np.uint8)
        if chance.happens(0.5):
            shape = cv2.blur(cv2.circle(shape * 0, (48, 48), chance.randint(44, 58), (255,), -1), (7, 7))
        for _ in range(2):
            view = np.dstack([scenery(chance, self.art, design.paper), shape])
            stamp(card, view, (WIDTH / 2, (HEIGHT - tall) / 2 - gap, wide, tall))
            if gap > 7:
                stamp(card, self.words(design.font), (WIDTH / 2, HEIGHT / 2 - gap + 4, wide * 0.5, 4), LINE)
            card[:] = cv2.flip(card, -1)
        side = WIDTH * u(0.14, 0.3)
        if chance.happens(0.65):
            cv2.circle(card, (WIDTH // 2, HEIGHT // 2), round(side * u(0.6, 0.9)), design.paper, -1)
            stamp(card, design.pip, (WIDTH / 2, HEIGHT / 2, side, side * 1.15), design.ink)
        else:
            self._corner_pips(card, design, (WIDTH / 2, HEIGHT / 2, WIDTH * 0.75, HEIGHT * 0.88))

    def _court(self, card: Image, design: Design, figures: str, suit: str) -> None:
        chance, u = self.chance, self.chance.uniform
        box = design.panel
        if design.continental and chance.happens(0.7):
            box = (WIDTH / 2, HEIGHT / 2, WIDTH * u(0.76, 1), HEIGHT * u(0.86, 1))
        true_to_rank = chance.happens(0.2 if design.continental else 0.6)
        fitting = [
            p for name, p in self.courts if name[1] == suit and (name[0] in figures or not true_to_rank)
        ]
        if fitting and chance.happens(0.15 if design.continental else 0.62):
            panel = chance.choice(fitting)
            panel = panel[:, ::-1] if chance.happens(0.3) else panel
            panel = cv2.multiply(np.ascontiguousarray(panel), np.array([*design.paper, 0]) / 255)
            stamp(card, panel, box)
        elif chance.happens(0.15 if design.continental else 0.5):
            self._figure(card, replace(design, panel=box))
        else:
            self._portrait(card, design, box)
            self._corner_pips(card, design, (*box[:2], min(box[2], WIDTH * u(0.66, 0.8)), min(box[3], 180)))
        if chance.happens(0.65):
            outline(card, box, chance.choice([(30, 30, 30), (150, 70, 30), design.ink, chance.ink()]))

    def _portrait(self, card: Image, design: Design, box: Box) -> None:
        chance, u = self.chance, self.chance.uniform
        x, y, wide, tall = box
        if chance.happens(0.25):
            tint = chance.hsv(chance.random(), u(0.05, 0.4), u(0.75, 1))
            stamp(
                card,
                mottled(chance, (48, 48), tint) if chance.happens(0.7) else scenery(chance, self.art, tint),
                box,
            )
        figure = bust(chance, self.fabrics) if chance.happens(0.85) else doodle(chance, self.art)
        if chance.happens(0.12):
            stamp(card, figure, box)
            return
        stamp(card, figure, (x, y - tall / 4, wide, tall / 2 + 2))
        card[HEIGHT // 2 :] = cv2.flip(card[: HEIGHT // 2], -1)
        if chance.happens(0.5):  # the two halves meet at a line or a sash
            slope = chance.choice([0, u(-25, 25)])
            ends = [(round(x + way * wide / 2), round(y + way * slope)) for way in (-1, 1)]
            cv2.line(
                card, ends[0], ends[1], chance.choice([LINE, chance.colour()]), chance.choice([1, 1, 3, 7])
            )

    def _corner_pips(self, card: Image, design: Design, box: Box) -> None:
        chance, (x, y, wide, tall) = self.chance, box
        side = wide * chance.uniform(0.17, 0.3)
        ways = chance.choice([[-1], [-1], [-1], [1], [-1, 1], []])
        top = y - tall / 2 + side * chance.uniform(0.6, 1.1)
        for _ in range(2):
            for way in ways:
                stamp(card, design.pip, (x + way * (wide - side - 5) / 2, top, side, side * 1.15), design.ink)
            card[:] = cv2.flip(card, -1)

    def _foreign(self, card: Image, design: Design) -> None:
        """A card of Spanish, Italian or German suits."""
        chance, u = self.chance, self.chance.uniform
        sign = chance.choice(list(FOREIGN_SIGNS))
        pip, count = foreign_pip(chance, sign), chance.randint(1, 13)
        box = (WIDTH / 2, HEIGHT / 2, WIDTH * u(0.78, 0.92), HEIGHT * u(0.84, 0.94))
        design, slim = replace(design, pip=pip, ink=LINE, panel=box), sign in ("sword", "baton")
        if count > 10:
            self._portrait(card, design, box)
            size = (u(12, 20), u(55, 80)) if slim else (u(20, 40), u(26, 44))
            x, y = u(28, 56), u(45, 70)
            for side, way in ((1, 1), (-1, -1), (-1, 1), (1, -1))[: chance.choice([1, 2, 4])]:
                stamp(card, pip[::way], (WIDTH / 2 - side * x, HEIGHT / 2 - way * y, *size))
        else:
            if chance.happens(0.35):
                stamp(card, doodle(chance, self.art), (WIDTH / 2, HEIGHT * u(0.5, 0.8), u(30, 90), u(30, 70)))
            spots = chance.choice(LAYOUTS.get(str(count), [[(0, 0)]]))
            if slim and chance.happens(0.5):  # side by side
                spots = [(across, 0) for across in np.linspace(-1, 1, count + 2)[1:-1]]
            rows = len({round(down * 1.4) for _, down in spots}) + (count > 8)
            wide = box[2] * (u(0.5, 0.7) if count == 1 else u(0.24, 0.42) if count < 7 else u(0.22, 0.3))
            tall = box[3] * u(0.75, 0.9) / rows if slim else min(wide * u(1, 1.4), box[3] / rows)
            wide *= u(0.4, 0.7) if slim else 1
            reach = (box[2] * u(0.75, 0.95) - wide) / 2, (box[3] * u(0.8, 0.95) - tall) / 2
            for across, down in spots:
                stamp(card, pip, (WIDTH / 2 + across * reach[0], HEIGHT / 2 + down * reach[1], wide, tall))
        if chance.happens(0.6):
            outline(card, box, LINE)
        if count == 1 or chance.happens(0.6):  # with no index, one sign would be a picture card
            name = chance.choice(["10", "11", "12", "U", "O", "K"]) if count > 10 else str(count)
            self._indices(card, design, chance.choice("A1") if count == 1 else name, chance.happens(0.3))

    def _figure(self, card: Image, design: Design) -> None:
        """A double-headed figure in no pattern that any real deck has."""
        chance, u = self.chance, self.chance.uniform
        x, y, wide, tall = design.panel
        robe = strewn(chance, self.art, scrolled(chance, (80, 80), (chance.ink(), chance.colour())), 9, 30)
        if self.fabrics and chance.happens(0.5):
            robe = cv2.resize(chance.choice(self.fabrics), (80, 80), interpolation=cv2.INTER_AREA)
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
        return _in_a_row(letters, (12, 16))

    def any_rank(self) -> str:
        return self.chance.choices(list(HOW_OFTEN), list(HOW_OFTEN.values()))[0]


def _in_a_row(letters: list[Image], size: tuple[int, int]) -> Image:
    return np.hstack([np.pad(cv2.resize(letter, size), ((0, 0), (1, 2))) for letter in letters])
