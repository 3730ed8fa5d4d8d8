"""One corner of one table: as it was dealt, and at any moment of the game."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from calibration.plane import Points, project
from training import hands
from training.paint import lay, plain, shaded, smeared, stamp
from training.patterns import blob, doodle, mottled, scrolled, wood
from training.scenes import ARM, Laid, Props, Scene, oblong, viewpoint
from training.tiles import picture_on
from vision.frames.frame import Image

TILE = (84, 118)
HAPPENINGS = {"returned": 2, "turned": 3, "gone": 3, "rolled": 2, "held": 1.8, "strayed": 0.7, "piled": 0.4}


@dataclass(frozen=True, eq=False)
class Piece:
    x: float
    y: float
    angle: float
    sprite: Image
    up: bool = False
    lifted: float = 0.0  # how much nearer the camera makes it look
    width: float = 1.0  # less when caught in the turning


class Cupboard:
    """What games need beyond the usual props: the things that are hardest to tell apart."""

    def __init__(self, props: Props) -> None:
        self.props, stock = props, props.stock
        self.tile_sets = [self._tile_set() for _ in range(stock // 8)]
        self.ginghams = [self._gingham() for _ in range(stock // 10)]
        self.covers = [self._cover() for _ in range(stock // 6)]

    def _tile_set(self) -> tuple[list[Image], list[Image]]:
        """Backs of bare wood or card, and faces that are a drawing on the same."""
        chance, size = self.props.chance, (3 * TILE[0], 3 * TILE[1])
        sheet = wood(chance, size) if chance.happens(0.65) else mottled(chance, size, chance.colour())
        tiles = []
        for number in range(12):
            x, y = chance.randrange(2 * TILE[0]), chance.randrange(2 * TILE[1])
            tile = cv2.convertScaleAbs(sheet[y : y + TILE[1], x : x + TILE[0]], alpha=chance.gauss(1, 0.04))
            if number >= 4:
                share = chance.uniform(0.3, 0.85)
                stamp(tile, doodle(chance, self.props.art), (42, 59, TILE[0] * share, TILE[1] * share))
            tiles.append(self.props.sprite(tile))
        faces = [tile for tile in tiles[4:] if _has_ink(tile)]
        return tiles[:4], faces or self.props.cards["picture"]

    def _gingham(self) -> Image:
        chance = self.props.chance
        threads = (np.arange(320) // chance.choice([8, 10, 16, 20, 32]) % 2).astype(np.uint8)
        dyes: Image = np.linspace(chance.paper(), chance.ink(), 3).astype(np.uint8)
        cloth: Image = dyes[threads[:, None] + threads]
        return cloth

    def _cover(self) -> Image:
        """A head, a cat, a mug or a plate, as seen from above."""
        chance, size = self.props.chance, (128, 128)
        colour = chance.choice([chance.colour(), chance.timber(), chance.paper(), hands.skin(chance)])
        coat = mottled(chance, size, colour)
        if chance.happens(0.5):
            coat = scrolled(chance, size, (colour, chance.choice([chance.timber(), chance.colour()])))
        for _ in range(chance.choice([0, 0, 1, 3])):
            cv2.circle(coat, (64, 64), chance.randint(15, 52), chance.colour(), chance.choice([-1, 4]))
        shape = blob(chance)
        while len(shape) < 10:
            shape = blob(chance)
        mask = cv2.fillPoly(
            np.zeros(size, np.uint8), [(shape * 60 + 64).astype(np.int32)], (255,), cv2.LINE_AA
        )
        roundness = 1 + (cv2.blur(mask, (31, 31)) / 255 - 1) * chance.uniform(0, 1)
        return np.dstack([shaded(coat, roundness), mask])


class Game:
    def __init__(self, cupboard: Cupboard, side: int, card_px: float, tilt: float) -> None:
        self._cupboard, self._props = cupboard, cupboard.props
        self._chance = chance = cupboard.props.chance
        self.view, self._card_px = viewpoint(chance, side, card_px, tilt), card_px
        self._reach = side / card_px / 2 / math.cos(tilt) ** 0.5
        self.kind = "face" if chance.happens(0.45) else "picture"
        self.height = chance.uniform(1.35, 1.6) if self.kind == "face" else chance.choice([1, 1, 1.2, 1.4])
        self._shadow = (chance.randint(-1, 1), chance.randint(-1, 1), 1, chance.uniform(0.05, 0.5))
        spots = self._spots()
        self._bare = self._table(side, spots)
        self._colour = np.array(cv2.mean(self._bare.bgr)[:3])
        backs, self._faces = self._deck()
        self.has_two_decks = len(backs) == 2
        self._dealt = [Piece(x, y, self._any_way_up(turn), chance.choice(backs)) for x, y, turn in spots]

    def at_the_deal(self) -> Scene:
        """A game that is taken up again starts from the middle."""
        return self.later() if self._chance.happens(0.1) else self._scene(self._dealt, 0.15)

    def later(self) -> Scene:
        chance = self._chance
        busy, won = chance.uniform(0.15, 0.7), chance.choice([0, 0, 0.3, 0.7])
        still, stirred = [], []
        for piece in self._dealt:
            if chance.happens(busy):
                stirred += self._after(chance.choices(list(HAPPENINGS), list(HAPPENINGS.values()))[0], piece)
            elif not chance.happens(won):
                still.append(piece)
        return self._scene(still + sorted(stirred, key=lambda piece: (piece.lifted, piece.up)), 0.5)

    def _spots(self) -> list[tuple[float, float, float]]:
        chance = self._chance
        spots = self._props.spots(self._reach + 0.1, self.height)
        if chance.happens(0.35):  # the edge of the deal
            angle, limit = chance.uniform(0, 7), chance.uniform(-0.9, 0.5) * self._reach
            spots = [spot for spot in spots if spot[0] * math.cos(angle) + spot[1] * math.sin(angle) < limit]
        return spots

    def _table(self, side: int, spots: list[tuple[float, float, float]]) -> Scene:
        chance, u = self._chance, self._chance.uniform
        top = chance.choice(self._cupboard.ginghams) if chance.happens(0.12) else None
        top = chance.choice(self._props.repeats).top if chance.happens(0.12) else top
        bare = Scene(self._props.cloth(self.view, side, top), [], np.zeros((side, side), np.uint8), [])
        if chance.happens(0.08):
            bare.bgr[:] = plain((side, side), chance.paper())
        if chance.happens(0.25):
            self._props.clutter(bare, self.view, self._reach, self.height)
        if chance.happens(0.18):  # a mat with a place printed for each card
            ink, spare = chance.paper() if chance.happens(0.6) else chance.colour(), u(0.02, 0.22)
            line = max(1, round(self._card_px * u(0.01, 0.05)))
            for x, y, turn in spots:
                printed = project(self.view, oblong(x, y, (1 + spare, self.height + spare), turn))
                cv2.polylines(bare.bgr, [(printed * 16).astype(np.int32)], True, ink, line, cv2.LINE_AA, 4)
                bare.decoys.append(printed)
        return bare

    def _deck(self) -> tuple[list[Image], list[Image]]:
        chance, cards = self._chance, self._props.cards
        backs, faces = chance.sample(cards["back"], 2 if chance.happens(0.05) else 1), cards[self.kind]
        if self.kind == "picture" and chance.happens(0.35):
            backs, own = chance.choice(self._cupboard.tile_sets)
            faces = own if chance.happens(0.7) else faces
        elif chance.happens(0.12):
            backs = [self._like_the_table(backs[0], np.s_[30:90, 20:64])]
        if self.kind == "picture" and chance.happens(0.45):
            grounds = (self._colour, self._colour, backs[0][30:90, 20:64, :3].mean(axis=(0, 1)))
            faces = [*chance.choices(faces, k=3), *filter(_has_ink, map(self._picture_on, grounds))]
        return backs, faces

    def _picture_on(self, colour: Image) -> Image:
        blue, green, red = (colour * self._wavering()).clip(0, 255).tolist()
        return self._props.sprite(picture_on(self._chance, self._props.art, (blue, green, red)))

    def _wavering(self) -> Image:
        return self._chance.scale(0.75, 1.3) * self._chance.arrays.normal(1, 0.05, 3)

    def _like_the_table(self, sprite: Image, part: tuple[slice, slice]) -> Image:
        wanted = self._colour * self._wavering()
        return cv2.multiply(sprite, np.append(wanted / (sprite[part][..., :3].mean(axis=(0, 1)) + 1), 1))

    def _any_way_up(self, angle: float) -> float:
        return angle + self._chance.randrange(4) * (math.pi / 2 if self.height == 1 else math.pi)

    def _after(self, happening: str, piece: Piece) -> list[Piece]:
        chance, u = self._chance, self._chance.uniform

        def laid(x: float, y: float, angle: float, up: bool, off: float = 0.1) -> Piece:
            x, y, angle = (chance.gauss(each, off) for each in (x, y, angle))
            return Piece(
                x, y, self._any_way_up(angle), chance.choice(self._faces) if up else piece.sprite, up
            )

        x, y, angle = piece.x, piece.y, piece.angle
        match happening:
            case "returned" | "turned":
                return [laid(x, y, angle, happening == "turned", chance.scale(0.02, 0.14))]
            case "rolled":
                far, way = chance.choice([-1, 1]) * u(0.5, 1.25), angle + chance.happens(0.15) * math.pi / 2
                return [laid(x + far * math.cos(way), y + far * math.sin(way), angle, True)]
            case "held":
                held = laid(x, y, angle, chance.happens(0.7), 0.45)
                sprite = smeared(chance, held.sprite, u(4, 30)) if chance.happens(0.45) else held.sprite
                return [replace(held, sprite=sprite, lifted=u(0.02, 0.35), width=min(1, u(0.3, 1.4)))]
            case "strayed":
                return [laid(x + u(-2, 2), y + u(-2, 2), chance.gauss(angle, 0.3), chance.happens(0.3))]
            case "piled":
                x, y, up = x + u(-2, 2), y + u(-2, 2), chance.happens(0.5)
                return [laid(x, y, angle, up, 0.08) for _ in range(3)]
        return []

    def _scene(self, pieces: list[Piece], odds_of_arms: float) -> Scene:
        chance, u = self._chance, self._chance.uniform
        scene = Scene(self._bare.bgr.copy(), [], self._bare.top.copy(), list(self._bare.decoys))
        for piece in pieces:
            size = np.array([piece.width, self.height]) * (1 + piece.lifted)
            bent = chance.arrays.normal(0, 0.025 * bool(piece.lifted), (4, 2))
            corners, core = (
                project(self.view, oblong(piece.x, piece.y, tuple(size * share), piece.angle) + bent)
                for share in (1, 0.72)
            )
            shadow = self._cast(0.2) if piece.lifted else self._shadow
            if laid := lay(scene.bgr, piece.sprite, corners, shadow):
                scene.cards.append(Laid(corners, core, self.kind if piece.up else "back"))
                scene.cover(laid, len(scene.cards))
        side = len(scene.bgr)
        if chance.happens(0.2 * odds_of_arms):
            across = chance.scale(1, 4.5) * self._card_px
            corners = oblong(u(0, side), u(0, side), (across, across * u(1, 1.4)), u(0, 7))
            scene.cover(lay(scene.bgr, chance.choice(self._cupboard.covers), corners, self._cast(0.4)), ARM)
        if chance.happens(odds_of_arms):
            self._reach_in(scene, chance.arrays.uniform(0, side, 2), u(0, 4.5))
        for card in scene.cards[-2:]:  # fingers on a card
            if chance.happens(0.5 * odds_of_arms):
                self._reach_in(scene, card.corners.mean(axis=0), u(4.4, 5.6))
        return scene

    def _cast(self, far: float) -> tuple[int, int, int, float]:
        chance, px = self._chance, round(far * self._card_px)
        return (
            chance.randint(-px, px),
            chance.randint(-px, px),
            chance.randint(2, px),
            chance.uniform(0, 0.55),
        )

    def _reach_in(self, scene: Scene, spot_px: Points, along: float) -> None:
        """`along` is from the spot to the middle of the arm: at 4.8 the fingertips are on the spot."""
        chance = self._chance
        arm, angle = chance.choice(self._props.arms), chance.uniform(0, 7)
        if chance.happens(0.12):
            arm = self._like_the_table(arm, np.s_[95:125, 60:90])
        scale = chance.scale(0.7, 1.7) * self._card_px
        x, y = spot_px + np.array([-math.sin(angle), math.cos(angle)]) * along * scale
        size = (hands.SIZE[0] / hands.CARD_PX * scale, hands.SIZE[1] / hands.CARD_PX * scale)
        scene.cover(lay(scene.bgr, arm, oblong(x, y, size, angle), self._cast(0.45)), ARM)


def _has_ink(tile: Image) -> bool:
    gap = np.abs(tile[8:-8, 8:-8, :3] - np.median(tile[..., :3], axis=(0, 1))).max(axis=2)
    return bool((gap > 35).mean() > 0.04)
