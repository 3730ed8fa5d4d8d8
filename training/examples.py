"""One labelled example at a time for each net."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from calibration.plane import Points, project
from referee.observations import JOKER, SUITS
from training import hands
from training.camera import disturbed, photograph
from training.chance import Chance
from training.games import Cupboard, Game
from training.lookalikes import family
from training.paint import cut_out, lay
from training.repeats import CELL_PX, CELLS
from training.scenes import ARM, KINDS, Props, Scene, oblong, viewpoint
from vision.evidence import BACK, COVER, FACE
from vision.frames.frame import Image
from vision.likeness import log_levels
from vision.nets import crops
from vision.nets.lettering import FOREIGN, GLYPHS
from vision.nets.locator import CARD_PX
from vision.nets.spotter import Dealt, spotter_input
from vision.pictures.matcher import Picture, matcher_input

Example = tuple[tuple[Image, ...], Image]  # the net's inputs, and the truth
NOT_A_FACE = len(GLYPHS)
NO_SUIT = -1
LOCATOR_PX = 176  # wider than the net can see, or it learns to lean on the picture's edges
SPOTTER_PX = 128


def for_locator(props: Props) -> Iterator[Example]:
    """The truth is three maps at half size: cores, arms, and how much each pixel's core label counts."""
    while True:
        setting = props.neat_deal if props.chance.happens(0.18) else props.scene
        scene = setting(LOCATOR_PX, props.chance.scale(24, 52))
        cores, counts = np.zeros_like(scene.top), np.full_like(scene.top, 255)
        for number, card in enumerate(scene.cards, 1):
            whole = _mask(card.corners, scene)
            seen = ((scene.top == number) & whole).sum() / max(whole.sum(), 1)
            core = _mask(card.core, scene)
            if seen > 0.5:  # a hand on the card leaves its core whole, but a card on it does not
                cores[whole & (scene.top != ARM)] = 0
                cores[core & ((scene.top == number) | (scene.top == ARM))] = 255
            elif seen > 0.25:
                counts[core & (cores == 0)] = 0
        maps = np.dstack([cores, (scene.top == ARM).astype(np.uint8) * 255, counts])
        half = cv2.resize(maps, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        yield (crops.locator_input(scene.bgr),), half / np.float32(255)


def for_spotter(props: Props) -> Iterator[Example]:
    """The truth is at half size: cores of backs and faces, how much those count, and what lies uppermost."""
    chance, cupboard = props.chance, Cupboard(props)
    while True:
        game = Game(cupboard, SPOTTER_PX, CARD_PX * chance.gauss(1, 0.04), chance.uniform(0, 0.2))
        camera, unseen = chance.getrandbits(32), _out_of_frame(chance)
        deal = game.at_the_deal()
        backs = np.zeros(deal.top.shape, bool)
        for card in deal.cards:
            if card.kind == "back" and chance.happens(0.96):
                backs |= _mask(card.corners + chance.arrays.normal(0, chance.scale(0.2, 1.2), (4, 2)), deal)
        dealt = Dealt.of(_levels(deal.bgr, camera, unseen), backs)
        for _ in range(4):
            scene = game.later()
            scene.top[unseen] = 0
            levels = _levels(disturbed(chance, scene.bgr), camera, unseen)
            yield (spotter_input(levels, dealt),), _what_lies(scene)


def _levels(bgr: Image, camera: int, unseen: Image) -> Image:
    photo = photograph(Chance(camera), bgr, 0.6, fair=camera % 4 > 0)
    photo[unseen] = 0
    return log_levels(photo)


def _out_of_frame(chance: Chance) -> Image:
    unseen = np.zeros((SPOTTER_PX, SPOTTER_PX), np.uint8)
    if chance.happens(0.15):
        angle, far = chance.uniform(0, 7), SPOTTER_PX * chance.uniform(1.2, 1.5)
        x, y = SPOTTER_PX / 2 + far * np.array([math.cos(angle), math.sin(angle)])
        cv2.fillConvexPoly(unseen, oblong(x, y, (2 * SPOTTER_PX,) * 2, angle).astype(np.int32), (1,))
    return unseen.astype(bool)


def _what_lies(scene: Scene) -> Image:
    cores, counts = np.zeros((2, *scene.top.shape), np.uint8), np.full_like(scene.top, 255)
    sides, covered = np.zeros(256, np.uint8), scene.top == ARM
    sides[ARM] = COVER
    for number, card in enumerate(scene.cards, 1):
        sides[number] = BACK if card.kind == "back" else FACE
        own, core = scene.top == number, _mask(card.core, scene)
        seen = int(own.sum()) / max(int(_mask(card.corners, scene).sum()), 1)
        if seen > 0.4:
            cores[int(card.kind != "back"), core & (own | covered)] = 255
        elif seen > 0.15:
            counts[core & (own | covered)] = 0
    uppermost = [cv2.LUT(scene.top, (sides == side) * np.uint8(255)) for side in range(4)]
    truth: Image = cv2.merge([crops.halved(each) for each in (*cores, counts, *uppermost)]) / np.float32(255)
    return truth


def _mask(corners: Points, scene: Scene) -> Image:
    points = (corners * 16).round().astype(np.int32)
    return cv2.fillConvexPoly(np.zeros_like(scene.top), points, (1,), cv2.LINE_8, 4).astype(bool)


def for_framer(props: Props) -> Iterator[Example]:
    """The truth is the four corners' errors, whether there is a card, its share in view, and its kind."""
    while True:
        card_px = props.chance.scale(36, 64)
        scene = props.scene(round(card_px * 4.8), card_px)
        yield from _to_frame(props, scene, card_px)
        if props.chance.happens(0.5):
            yield _close_up(props, scene)
        yield _bare_cell(props)
        if props.chance.happens(0.4):
            yield from _to_frame(props, props.neat_deal(round(card_px * 4.2), card_px), card_px)


def _framing(photo: Image, guess: Points, corners: Points, kind: str | None) -> Example:
    offsets = project(np.linalg.inv(crops.square_to(guess)), corners) - crops.UNIT_SQUARE
    crop = crops.flatten(photo, guess, (crops.FRAMER_PX,) * 2, crops.FRAMER_MARGIN)
    truth = [*offsets.ravel(), 1, 1, KINDS.index(kind)] if kind else [0] * 11
    return (crops.standardised(crop),), np.array(truth, np.float32)


def _bare_cell(props: Props) -> Example:
    """A pattern's cell with nothing on it. That is the kind most like a card, and scenes have few."""
    chance, pattern = props.chance, props.chance.choice(props.repeats)
    side, (x, y) = round(chance.scale(45, 100)), chance.choices(range(CELLS), k=2)
    inner = chance.choice([1, pattern.inner, pattern.inner]) + chance.gauss(0, 0.02)
    cell = crops.grown(crops.UNIT_SQUARE, inner) + chance.arrays.normal(0, chance.scale(0.003, 0.04), (4, 2))
    cell = np.roll(cell + np.array([x + pattern.stagger * (y % 2), y]), chance.randrange(4), axis=0)
    view = crops.square_to(crops.grown(cell, 1 + 2 * crops.FRAMER_MARGIN) * CELL_PX - 0.5)
    to_crop = np.diag([side, side, 1]) @ np.linalg.inv(view)
    bare = cv2.warpPerspective(pattern.top, to_crop, (side, side), borderMode=cv2.BORDER_WRAP)
    crop = cv2.resize(photograph(chance, bare, 0.7, fair=chance.happens(0.7)), (crops.FRAMER_PX,) * 2)
    return (crops.standardised(crop),), np.zeros(11, np.float32)


def _close_up(props: Props, scene: Scene) -> Example:
    """A picture that one card fills, with little or no table round it, or else a picture of a whole table."""
    chance, photo = props.chance, scene.bgr
    corners, kind = crops.UNIT_SQUARE * photo.shape[1::-1], None
    if chance.happens(0.75):
        kind, card_px = chance.choice(["face", "face", "face", "picture"]), chance.uniform(56, 84)
        size = np.array([1, chance.uniform(1.36, 1.6)]) * card_px
        margins = chance.arrays.uniform(-0.2, 1, (2, 2)) * card_px * chance.scale(0.01, 0.16)
        x, y = size / 2 + margins[0]
        corners = oblong(x, y, tuple(size), chance.gauss(0, 0.02))
        width, height = (size + margins.sum(axis=0)).astype(int).tolist()
        photo = chance.choice(props.tables)[:height, :width].copy()
        lay(photo, chance.choice(props.cards[kind]), corners, (1, 1, 1, chance.uniform(0, 0.4)))
        photo = photograph(chance, photo, 0.6)
    whole = crops.UNIT_SQUARE * photo.shape[1::-1]
    guess = whole if chance.happens(0.4) else corners + chance.arrays.normal(0, 1.5, (4, 2))
    guess, corners = np.roll([guess, corners], chance.randrange(4), axis=1)
    return _framing(photo, guess, corners, kind)


def for_reframer(props: Props) -> Iterator[Example]:
    """As for the framer, but with games in play among the scenes."""
    chance, cupboard = props.chance, Cupboard(props)
    while True:
        card_px = chance.scale(36, 64)
        if chance.happens(0.55):
            scene = props.scene(round(card_px * 4.8), card_px)
        else:
            scene = Game(cupboard, round(card_px * 4.8), card_px, chance.triangular(0, 0.95, 0.2)).later()
            scene = replace(scene, bgr=photograph(chance, scene.bgr, 0.85))
        yield from _to_frame(props, scene, card_px)


def _to_frame(props: Props, scene: Scene, card_px: float) -> Iterator[Example]:
    for guess, truth in _leads(props, scene, card_px):
        # Most of a small scene is near its edge, unlike most of a table.
        inside = guess.min() > 4 and guess.max() < scene.bgr.shape[0] - 4
        if inside or props.chance.happens(0.15):
            crop = crops.flatten(scene.bgr, guess, (crops.FRAMER_PX,) * 2, crops.FRAMER_MARGIN)
            yield (crops.standardised(crop),), np.array(truth, np.float32)


def _leads(props: Props, scene: Scene, card_px: float) -> Iterator[tuple[Points, list[float]]]:
    chance, no_card = props.chance, [0.0] * 11
    cards = list(zip(scene.cards, scene.shares_in_view(), strict=True))
    shown = [(card, seen) for card, seen in cards if seen > 0.5]
    for card, seen in shown[-12:] * (2 if len(shown) < 8 else 1):
        true = np.roll(card.corners, chance.randrange(4), axis=0)
        slack = chance.scale(0.008, 0.07)
        errors = chance.arrays.normal(0, slack, (4, 2)) + chance.arrays.normal(0, slack * 0.7, 2)
        errors += (crops.UNIT_SQUARE - 0.5) * chance.gauss(0, slack * 1.5)
        errors = errors.clip(-0.2, 0.2)
        if chance.happens(0.2):  # a core that runs into the next card's, or is cut short by an arm
            axis, end = chance.randrange(2), chance.randrange(2)
            errors[crops.UNIT_SQUARE[:, axis] == end, axis] = chance.uniform(-0.2, 0.36) * (2 * end - 1)
        guess = project(crops.square_to(true), crops.UNIT_SQUARE + errors)
        offsets = project(np.linalg.inv(crops.square_to(guess)), true) - crops.UNIT_SQUARE
        yield guess, [*offsets.ravel(), 1, seen, KINDS.index(card.kind)]
    hidden = [card.corners for card, seen in cards if seen < 0.3]
    for guess in [*_false_leads(props, scene, card_px), *hidden]:
        if not any(_on(guess, card.corners) for card, seen in cards if seen >= 0.3):
            yield guess, no_card


def _on(corners: Points, other: Points) -> bool:
    if np.abs(corners.sum(axis=0) - other.sum(axis=0)).max() > np.ptp(corners, axis=0).max() * 1.5:
        return False
    within = project(np.linalg.inv(crops.square_to(corners)), other)
    return bool(np.abs(within[:, None] - crops.UNIT_SQUARE).max(axis=2).min(axis=1).max() < 0.3)


def _false_leads(props: Props, scene: Scene, card_px: float) -> Iterator[Points]:
    chance, u = props.chance, props.chance.uniform
    side = scene.bgr.shape[0]
    yield from scene.decoys[:2] + scene.decoys[2:][-2:]
    cells = [cell for cell in scene.cells if cell.min() > 0 and cell.max() < side]
    for cell in chance.sample(cells, min(len(cells), 4)):
        errors = chance.arrays.normal(0, chance.scale(0.005, 0.05), (4, 2))
        yield np.roll(project(crops.square_to(cell), crops.UNIT_SQUARE + errors), chance.randrange(4), axis=0)
    for _ in range(2):
        size = card_px * chance.scale(0.6, 2.6)
        yield oblong(u(0.2, 0.8) * side, u(0.2, 0.8) * side, (size, size * u(1, 1.6)), u(0, 7))
    if scene.cards:  # part of a card, a card and its neighbour, or the space between cards
        card = min(chance.choices(scene.cards, k=4), key=lambda card: np.abs(card.corners - side / 2).max())
        part = oblong(u(0.2, 0.8), u(0.2, 0.8), (u(0.25, 0.6), u(0.25, 0.6)), chance.choice([0, u(0, 2)]))
        panel = oblong(0.5, 0.5, (u(0.45, 0.64), u(0.5, 0.8)), 0)
        both = crops.UNIT_SQUARE * chance.choice([(2.1, 1), (1, 2.1), (2.1, 2.1)])
        beside = crops.UNIT_SQUARE + chance.choice([(u(0.4, 1.2), 0), (0, u(0.4, 1.2))])
        for shape in chance.sample([part, panel, both, beside], 3):
            yield project(crops.square_to(card.corners), shape)


def for_reader(props: Props) -> Iterator[Example]:
    """The truth is a glyph and a suit. A face lying sideways or mirrored counts as no face."""
    chance = props.chance
    while True:
        glyph, suit = props.printer.any_rank(), chance.choice(SUITS)
        face = cut_out(chance, props.printer.face(glyph, suit))
        for _ in range(3):  # drawing costs more than photographing
            sprite, lies = (
                face,
                chance.choices(["well", "sideways", "mirrored", "other"], [83, 3.5, 3.5, 10])[0],
            )
            if lies == "other":
                sprite = chance.choice(props.cards[chance.choice(["back", "picture", "picture"])])
                if chance.happens(0.15):
                    sprite = props.sprite(chance.choice(props.tables)[:140, :100])
            tilt = chance.uniform(0, 30) if chance.happens(0.6) else chance.uniform(30, 54)
            photo, corners = snapshot(props, sprite, chance.scale(54, 135), tilt, fair=chance.happens(0.2))
            corners = np.roll(corners, 2 * chance.randrange(2) + (lies == "sideways"), axis=0)
            corners = corners[[1, 0, 3, 2]] if lies == "mirrored" else corners
            errors = chance.arrays.normal(0, chance.scale(0.004, 0.026), (4, 2))
            if chance.happens(0.1):  # cut at a court's frame, or a close-up taken whole
                errors += (crops.UNIT_SQUARE - 0.5) * chance.uniform(-0.08, 0.1)
            guess = project(crops.square_to(corners), crops.UNIT_SQUARE + errors)
            flat = crops.flatten(photo, guess, crops.READER_SIZE, crops.READER_MARGIN)
            truth = [NOT_A_FACE, NO_SUIT]
            if lies == "well":
                truth = [GLYPHS.index(glyph), NO_SUIT if glyph in (JOKER, FOREIGN) else SUITS.index(suit)]
            yield crops.reader_inputs(flat), np.array(truth)


def for_matcher(props: Props) -> Iterator[Example]:
    """The truth is whether two sights are of one picture."""
    chance = props.chance
    while True:
        # Within a game the light's colour is mostly known, and so taken out already.
        card_px, cast = chance.scale(55, 120), chance.choice([0.25, 0.25, 0.4, 1])
        sights, fair = [], chance.happens(0.85)  # or it learns to shrug off every difference
        for number, card in enumerate(family(chance, props.art)):
            for _ in range(3):
                width, tilt = card_px * chance.scale(0.8, 1.25), chance.uniform(0, 45)
                photo, corners = snapshot(props, cut_out(chance, card), width, tilt, cast, fair)
                errors = chance.arrays.normal(0, chance.scale(0.003, 0.014), (4, 2))
                errors += chance.arrays.normal(0, 0.01, 2)
                guess = project(crops.square_to(corners), crops.UNIT_SQUARE + errors)
                sights.append((number, Picture.of(photo, guess, np.zeros(3)).layers))
        for (number, layers), (other, other_layers) in itertools.combinations(sights, 2):
            if number == other or chance.happens(0.25):
                pair = matcher_input(*chance.sample([layers, other_layers], 2))
                yield (np.rot90(pair, chance.randrange(4)),), np.array([number == other], np.float32)


def snapshot(
    props: Props, sprite: Image, card_px: float, tilt_degrees: float, cast: float = 1.0, fair: bool = False
) -> tuple[Image, Points]:
    """A photograph of one card, with a thumb on it now and then, and the card's corners."""
    chance, u = props.chance, props.chance.uniform
    view = viewpoint(chance, 0, card_px, math.radians(tilt_degrees))
    corners = project(view, oblong(0, 0, (1, u(1.36, 1.56)), 0))
    corners += 0.07 * card_px - corners.min(axis=0)
    width, height = (corners.max(axis=0) + 0.07 * card_px).astype(int).tolist()
    scene = chance.choice(props.tables)[:height, :width].copy()
    lay(scene, sprite, corners)
    if chance.happens(0.15) and not fair:
        corner = corners[chance.randrange(4)]
        tip = (
            corner + (corners.mean(axis=0) - corner) * u(0, 0.45) + chance.arrays.normal(0, card_px * 0.08, 2)
        )
        root = tip + (corner - corners.mean(axis=0)) + chance.arrays.normal(0, card_px * 0.3, 2)
        ends = [tuple(point.astype(int).tolist()) for point in (tip, root)]
        cv2.line(scene, ends[0], ends[1], hands.skin(chance), round(card_px * u(0.22, 0.4)), cv2.LINE_AA)
    return photograph(chance, scene, max(0.85, card_px / 85), cast, fair), corners
