"""Random corners of random tables, with the true outline of every card."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from calibration.plane import Points, project
from referee.observations import SUITS
from training import hands, tiles
from training.art import Art
from training.camera import photograph
from training.chance import Chance, Colour
from training.faces import Printer
from training.paint import cut_out, lay, outline, plain, stamp
from training.patterns import doodle, table
from training.repeats import CELL_PX, repeat
from vision.frames.frame import Image
from vision.nets.crops import UNIT_SQUARE, grown, square_to

KINDS = ("face", "back", "picture")
ARM = 255  # in `Scene.top`
Spot = tuple[float, float, float]  # x, y and angle


@dataclass(frozen=True)
class Laid:
    corners: Points
    core: Points
    kind: str


@dataclass(frozen=True)
class Scene:
    bgr: Image
    cards: list[Laid]
    top: Image  # what lies uppermost at each pixel: 0 the table, 1 the first card, and so on
    decoys: list[Points]  # things with corners that are not cards
    cells: list[Points] = field(default_factory=list)  # of the table's pattern

    def cover(self, laid: tuple[tuple[slice, slice], Image] | None, number: int) -> None:
        if laid:
            self.top[laid[0]][laid[1] > 127] = number

    def shares_in_view(self) -> list[float]:
        counts = np.bincount(self.top.ravel(), minlength=256)
        areas = [cv2.contourArea(card.corners.astype(np.float32)) for card in self.cards]
        return [min(1, counts[number] / area) for number, area in enumerate(areas, 1)]


def oblong(x: float, y: float, size: tuple[float, float], angle: float) -> Points:
    cos, sin = math.cos(angle), math.sin(angle)
    corners: Points = ((UNIT_SQUARE - 0.5) * size) @ np.array([[cos, sin], [-sin, cos]]) + (x, y)
    return corners


def viewpoint(chance: Chance, side: int, card_px: float, tilt: float) -> Image:
    """From the table, in card widths around the middle of the picture, to pixels."""

    def turned(angle: float) -> Image:
        return np.array(
            [[math.cos(angle), -math.sin(angle), 0], [math.sin(angle), math.cos(angle), 0], [0, 0, 1]]
        )

    square_on = chance.randrange(4) * math.pi / 2 + chance.gauss(0, 0.1)
    spin = turned(square_on if chance.happens(0.5) else chance.uniform(0, 7))
    roll = turned(chance.gauss(0, 0.15) if chance.happens(0.7) else chance.uniform(0, 7))
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / chance.uniform(9, 18), 1]])
    view: Image = np.array([[card_px, 0, side / 2], [0, card_px, side / 2], [0, 0, 1]]) @ roll @ lean @ spin
    return view


class Props:
    """A stock of tables, cards and arms to set scenes with."""

    def __init__(self, chance: Chance, art: Art, stock: int) -> None:
        self.chance, self.art, self.printer, self.stock = chance, art, Printer(chance, art), stock
        self.tables = [table(chance, art) for _ in range(stock // 2)]
        self.arms = [hands.arm(chance, art) for _ in range(stock // 6)]
        self.repeats = [repeat(chance, art) for _ in range(stock // 2)]
        draw: dict[str, Callable[[], Image]] = {
            "face": self._face,
            "back": lambda: tiles.back(chance, art),
            "picture": lambda: tiles.picture(chance, art),
        }
        self.cards = {kind: [self.sprite(draw[kind]()) for _ in range(stock)] for kind in KINDS}
        self.plain_backs = [
            self.sprite(tiles.bare_wood(chance, art) if chance.happens(0.55) else tiles.grey_board(chance))
            for _ in range(stock // 3)
        ]

    def _face(self) -> Image:
        rank = self.printer.any_rank()
        face = self.printer.face(rank, self.chance.choice(SUITS))
        return tiles.to_the_edge(self.chance, face) if rank in "AJQK" and self.chance.happens(0.3) else face

    def sprite(self, card: Image) -> Image:
        return cut_out(self.chance, cv2.resize(card, (84, 118), interpolation=cv2.INTER_AREA))

    def cloth(self, view: Image, side: int, top: Image | None = None) -> Image:
        top = self.chance.choice(self.tables) if top is None else top
        across = 1 / self.chance.scale(22, 80)
        shift = [-across * self.chance.uniform(100, 220) for _ in range(2)]
        spread = np.array([[across, 0, shift[0]], [0, across, shift[1]], [0, 0, 1]])
        return cv2.warpPerspective(top, view @ spread, (side, side), borderMode=cv2.BORDER_REFLECT)

    def scene(self, side: int, card_px: float) -> Scene:
        chance, u = self.chance, self.chance.uniform
        tilt = math.radians(u(0, 25) if chance.happens(0.55) else u(25, 56))
        view = viewpoint(chance, side, card_px, tilt)
        reach = side / card_px / 2 / math.cos(tilt) ** 0.5
        scene = Scene(self.cloth(view, side), [], np.zeros((side, side), np.uint8), [])
        paper = chance.paper() if chance.happens(0.12) else None  # a table as white as the cards
        if paper:
            scene.bgr[:] = paper
        playing_cards = chance.happens(0.4 if paper else 0.56)
        height = u(1.35, 1.6) if playing_cards else chance.choice([1, 1, u(1, 1.65)])
        if not paper and chance.happens(0.42):
            self._spread_repeat(scene, view, reach)
        self.clutter(scene, view, reach, height)
        spots = self.spots(reach, height)
        if scene.cells:
            spots = spots[: chance.choice([0, 2, 4, 8, 99, 99, 99])]
        elif chance.happens(0.12):
            spots = self._print_places(scene, view, reach, height)
        if chance.happens(0.3):  # the edge of the deal, and open table beyond
            angle, limit = u(0, 7), u(-0.7, 0.5) * reach
            spots = [
                (x, y, turn) for x, y, turn in spots if x * math.cos(angle) + y * math.sin(angle) < limit
            ]
        if len(spots) > 5:  # the holes that won pairs leave
            for x, y, angle in (spots.pop(), spots.pop()):
                scene.decoys.append(project(view, oblong(x, y, (u(1, 1.25), height * u(1, 1.2)), angle)))
        # A plain back is the hardest to tell from a pattern's cell.
        is_plain = not playing_cards and chance.happens(0.55 if scene.cells else 0.15)
        self._deal(
            scene,
            view,
            spots,
            height,
            playing_cards,
            paper,
            chance.choice(self.plain_backs) if is_plain else None,
        )
        for _ in range(chance.choices([0, 1, 2], [0.45, 0.45, 0.1])[0]):
            scale = u(0.75, 1.4) / hands.CARD_PX
            corners = oblong(0, 0, (hands.SIZE[0] * scale, hands.SIZE[1] * scale), 0)
            corners += (0, u(1.5, 4.5) * scale * hands.CARD_PX)
            angle = u(0, 7)
            corners = corners @ np.array(
                [[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]]
            )
            corners = corners * card_px + (u(0, side), u(0, side))
            shadow = (chance.randint(-9, 9), chance.randint(-9, 9), chance.randint(3, 8), u(0, 0.5))
            scene.cover(lay(scene.bgr, chance.choice(self.arms), corners, shadow), ARM)
        return replace(scene, bgr=photograph(chance, scene.bgr, 0.85, fair=chance.happens(0.3)))

    def neat_deal(self, side: int, card_px: float) -> Scene:
        """Tiles laid neatly and close, which is the kind of deal most like a pattern."""
        chance, u = self.chance, self.chance.uniform
        view, height = viewpoint(chance, side, card_px, u(0, 0.7)), chance.choice([1, 1, 1, u(1, 1.6)])
        scene = Scene(self.cloth(view, side), [], np.zeros((side, side), np.uint8), [])
        if chance.happens(0.45):
            self._spread_repeat(scene, view, side / card_px / 1.7)
        gap, count = chance.scale(0.04, 0.4), math.ceil(side / card_px / 2)
        untidy, first = min(chance.scale(0.012, 0.06), gap / 2.5), chance.arrays.uniform(-0.5, 0.5, 2)
        across, down = (range(chance.choice([-count, -count, -1]), count + 1) for _ in "xy")
        spots, kept = [], chance.choice([1, 1, 0.8])
        for square in itertools.product(across, down):
            x, y = (first + square) * (1 + gap, height + gap) + chance.arrays.normal(0, untidy, 2)
            if chance.happens(kept):
                spots.append((x, y, chance.gauss(0, untidy)))
            else:
                scene.cells.append(project(view, oblong(x, y, (1, height), 0)))
        chance.shuffle(spots)
        plain_back = chance.choice(self.plain_backs) if chance.happens(0.5) else None
        self._deal(scene, view, spots, height, back=plain_back)
        return replace(scene, bgr=photograph(chance, scene.bgr, 0.75, fair=chance.happens(0.7)))

    def _spread_repeat(self, scene: Scene, view: Image, reach: float) -> None:
        chance, u = self.chance, self.chance.uniform
        size = chance.scale(0.6, 2)
        lozenges = chance.happens(0.35)
        cell = oblong(0, 0, (size, size), math.pi / 4 * lozenges) * (1, chance.choice([1, u(1, 1.7)]))
        angle = chance.choice([0, chance.gauss(0, 0.1), u(0, 7)])
        cell = cell @ np.array([[math.cos(angle), math.sin(angle)], [-math.sin(angle), math.cos(angle)]])
        to_pixels = view @ square_to(cell + chance.arrays.uniform(-1, 1, 2))
        from_top = to_pixels @ np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, CELL_PX]])
        pattern = chance.choice(self.repeats)
        top = cv2.warpPerspective(pattern.top, from_top, scene.top.shape, borderMode=cv2.BORDER_WRAP)
        first, last = np.array([-1, -1]) * math.ceil(reach / size + 1), math.ceil(reach / size + 1)
        if chance.happens(0.25):  # a board or a mat, which ends
            first = np.array([chance.randint(-2, 0), chance.randint(first[1], 0)])
            rim = chance.choice([0, u(0.05, 0.6)])
            for margin, paint in ((rim, plain(scene.top.shape, chance.colour())), (0, top)):
                edge = project(to_pixels, first - margin + UNIT_SQUARE * (last - first + 2 * margin))
                within = cv2.fillConvexPoly(np.zeros_like(scene.top), edge.round().astype(np.int32), (1,))
                cv2.copyTo(paint, within, scene.bgr)
        else:
            scene.bgr[:] = top
        for x, y in itertools.product(range(first[0], last), range(first[1], last)):
            cells = chance.choices([(1, 1), (1, 2), (2, 1), (2, 2), (3, 2)], [14, 1, 1, 1, 0.5])[0]
            at = np.array([x + pattern.stagger * (y % 2), y])
            scene.cells.append(project(to_pixels, grown(UNIT_SQUARE * cells + at, pattern.inner)))

    def _print_places(self, scene: Scene, view: Image, reach: float, height: float) -> list[Spot]:
        """A mat with a place marked for each card. Gives the spots of the cards that lie on it."""
        chance, u = self.chance, self.chance.uniform
        spare, gap, taken = u(0, 0.2), u(0.05, 0.4), chance.choice([0, 0.4, 0.8, 1])
        ink = chance.paper() if chance.happens(0.5) else chance.colour()
        pen, tint = chance.choice([1, 1, 2, 3]), chance.choice([0, 0, 0, u(0.05, 0.2)])
        tinted, spots = scene.bgr.copy(), []
        for x, y in itertools.product(
            np.arange(-reach - u(0, 1), reach + 1, 1 + spare + gap),
            np.arange(-reach - u(0, 1), reach + 1, height + spare + gap),
        ):
            place = project(view, oblong(x, y, (1 + spare, height + spare), 0))
            points = (place * 16).astype(np.int32)
            cv2.fillConvexPoly(tinted, points, ink, cv2.LINE_AA, 4)
            cv2.polylines(scene.bgr, [points], True, ink, pen, cv2.LINE_AA, 4)
            if chance.happens(taken):
                spots.append((x + chance.gauss(0, 0.06), y + chance.gauss(0, 0.06), chance.gauss(0, 0.05)))
            else:
                scene.cells.append(place)
        cv2.addWeighted(tinted, tint, scene.bgr, 1 - tint, 0, scene.bgr)
        chance.shuffle(spots)
        return spots

    def spots(self, reach: float, height: float) -> list[Spot]:
        chance, u = self.chance, self.chance.uniform
        spots: list[Spot] = []
        if chance.happens(0.6):
            gap, untidy, kept = chance.scale(0.02, 0.6), chance.scale(0.01, 0.1), min(1, u(0.4, 1.5))
            for y in np.arange(-reach - u(0, 2), reach + 0.6, height + gap):
                for x in np.arange(-reach - 0.5, reach + 0.6, 1 + gap) + gap * (int(reach * 1e3) % 7) / 7:
                    if chance.happens(kept):
                        spots.append(
                            (
                                x + chance.gauss(0, untidy),
                                y + chance.gauss(0, untidy),
                                chance.gauss(0, untidy),
                            )
                        )
        else:
            apart = (1 + height) / 2 * u(0.9, 1.35)
            for _ in range(chance.randint(1, int(8 * reach**2) + 1)):
                x, y = u(-reach, reach), u(-reach, reach)
                if all(math.dist((x, y), spot[:2]) > apart for spot in spots):
                    spots.append((x, y, u(0, 7)))
        chance.shuffle(spots)
        return spots

    def _rolled_on_to(self, spot: Spot, height: float) -> Spot:
        """Where a card lands that is rolled on to its neighbour, or added to a pile."""
        chance, (x, y, angle) = self.chance, spot
        far, aside = chance.uniform(-0.95, 0.95), chance.gauss(0, 0.12)
        across, down = (far, aside) if chance.happens(0.8) else (aside, far * height)
        cos, sin = math.cos(angle), math.sin(angle)
        return x + across * cos - down * sin, y + across * sin + down * cos, angle + chance.gauss(0, 0.14)

    def _deal(
        self,
        scene: Scene,
        view: Image,
        spots: list[Spot],
        height: float,
        playing_cards: bool = False,
        paper: Colour | None = None,
        back: Image | None = None,
    ) -> None:
        chance, u = self.chance, self.chance.uniform
        back = chance.choice(self.cards["back"]) if back is None else back
        face_up = chance.choice([0.1, 0.25, 0.5, 1, 1] if playing_cards else [0, 0.1, 0.25, 0.5, 1])
        depth = 1 if playing_cards or chance.happens(0.5) else 2
        shadow = (chance.randint(-depth, depth), chance.randint(-depth, depth), 1, u(0.08, 0.55))
        if paper:
            shadow = (*shadow[:3], chance.scale(0.05, 0.35))
        # The side of a thick tile shows, in bare wood or grey board.
        thick = None if playing_cards or chance.happens(0.55) else chance.arrays.normal(0, 0.035, 2)
        board = cut_out(chance, plain((42, 59), chance.choice([chance.timber(), (120, 125, 130)])))
        bow = chance.choice([0, 0.005, 0.02])
        beneath = spots[: math.ceil(len(spots) * chance.choice([0, 0, 0.05, 0.15, 0.3]))]
        for number, (x, y, angle) in enumerate(
            spots + [self._rolled_on_to(spot, height) for spot in beneath]
        ):
            odds_up = 0.8 if number >= len(spots) else 0.15 if number < len(beneath) else face_up
            kind = ("face" if playing_cards else "picture") if chance.happens(odds_up) else "back"
            width = u(0.55, 1) if chance.happens(0.02) else 1  # caught in the turning
            angle += chance.randrange(2) * math.pi
            bent = chance.arrays.normal(0, bow, (4, 2))
            corners = project(view, oblong(x, y, (width, height), angle) + bent)
            core = project(view, oblong(x, y, (width * 0.72, height * 0.72), angle) + bent)
            sprite = back if kind == "back" else chance.choice(self.cards[kind])
            if paper and (own := sprite[3, 20:60, :3].mean(axis=0)).min() > 190:
                sprite = cv2.multiply(sprite, np.append(paper / own * u(0.98, 1.04), 1))
            if thick is not None:
                lay(scene.bgr, board, corners + thick * np.linalg.norm(corners[1] - corners[0]), shadow)
            if laid := lay(scene.bgr, sprite, corners, shadow if thick is None else (0, 0, 0, 0)):
                scene.cards.append(Laid(corners, core, kind))
                scene.cover(laid, len(scene.cards))

    def clutter(self, scene: Scene, view: Image, reach: float, height: float) -> None:
        chance, u = self.chance, self.chance.uniform
        side = scene.bgr.shape[0]
        if chance.happens(0.25):  # a mat, or the table's edge
            edge = project(view, oblong(u(-3, 3), u(-3, 3), (u(2.5, 6), u(3, 6)), u(0, 7)))
            mat = cv2.resize(chance.choice(self.tables), (160, 160))
            lay(scene.bgr, cv2.cvtColor(mat, cv2.COLOR_BGR2BGRA), edge)
            scene.decoys.append(edge)
        if chance.happens(0.06):  # outlines printed on a mat
            colour = chance.colour()
            for x, y, _ in self.spots(reach, height)[:8]:
                printed = project(view, oblong(x, y, (1.1, height + 0.1), 0))
                cv2.polylines(scene.bgr, [printed.astype(np.int32)], True, colour, 1, cv2.LINE_AA)
                scene.decoys.append(printed)
        for _ in range(chance.choice([0, 0, 1, 2, 5])):
            size = chance.scale(0.4, 3)
            thing = doodle(chance, self.art)
            if chance.happens(0.3):
                thing, size = self._stationery(), u(2, 3)
            elif (thing[..., 3] > 0).mean() > 0.9:  # as square as a tile, so not of a tile's size
                size = chance.choice([0.35, 3])
            shape = (size, size * thing.shape[0] / thing.shape[1])
            corners = project(view, oblong(u(-reach, reach), u(-reach, reach), shape, u(0, 7)))
            lay(scene.bgr, thing, corners, (1, 2, 2, u(0, 0.5)))
            if size < 2 and (thing[..., 3] > 0).mean() < 0.9:
                scene.decoys.append(corners)
        for _ in range(chance.choices([0, 1, 6], [86, 9, 5])[0]):  # cables
            points = chance.arrays.uniform(0, side, (4, 1, 2)).astype(np.float32)
            cable = cv2.resize(points, (1, 40), interpolation=cv2.INTER_CUBIC).astype(np.int32)
            cv2.polylines(scene.bgr, [cable], False, chance.colour(), chance.randint(1, 4), cv2.LINE_AA)

    def _stationery(self) -> Image:
        chance = self.chance
        sheet = plain((100, 140), chance.paper() if chance.happens(0.6) else chance.colour())
        outline(sheet, (50, 70, 96, 136), chance.colour(), chance.randint(1, 5))
        font = chance.choice(chance.choice(self.art.fonts))
        for line in range(chance.randint(0, 9)):
            stamp(sheet, self.printer.words(font), (50, 14 + 14 * line, 80, 6), chance.ink())
        return cut_out(chance, sheet)
