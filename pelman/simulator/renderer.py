"""Draws the stage at any moment. What lies still is drawn once and kept."""

import math

import cv2
import numpy as np

from calibration.plane import Points
from pelman.simulator.art import arms
from pelman.simulator.art.backs import card_back
from pelman.simulator.art.brush import Sprite
from pelman.simulator.art.playing_cards import playing_card
from pelman.simulator.art.props import PROPS
from pelman.simulator.art.tables import table_top
from pelman.simulator.art.tiles import picture_tile
from pelman.simulator.deals import face_of
from pelman.simulator.hands import FOREARM, Hand
from pelman.simulator.lens import Lens
from pelman.simulator.motion import Pose, Track, corners
from pelman.simulator.patches import HARD, SOFT, Box, Painter, Patch
from pelman.simulator.stage import Card, Prop, Stage
from vision.frames.frame import Image

Thing = Card | Prop
# Cards are drawn at least this wide and then shrunk, for strokes finer than a pixel.
DRAWING_PX = 320
# Arms move and are out of focus, so they need no more pixels to a card width than this.
ARM_PX = 60
TABLE_SPARE = 1.5  # card widths beyond the view, for when the camera is knocked


class Renderer:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._game = stage.game
        self._scale = stage.lens.card_px()
        width, height = stage.lens.size
        view = stage.lens.to_table([(0, 0), (width, 0), (width, height), (0, height)])
        x, y = np.minimum(abs(view).max(axis=0), 40) + TABLE_SPARE
        room = stage.room.game
        self._top = table_top(room.table.surface, room.deal, (2 * x, 2 * y), self._scale, room.seed)
        self._sprites: dict[object, Sprite] = {}
        self._limbs: dict[tuple[arms.Looks, int], tuple[Sprite, Sprite, Sprite]] = {}
        self._aim(stage.lens)

    def draw(self, t: float, lens: Lens) -> Image:
        if lens is not self._painter.lens:
            self._aim(lens)
        resting, moving = [], []
        things: list[Thing] = [*self._stage.cards.values(), *self._stage.props]
        for thing in things:
            if pose := thing.track.at(t):
                since = thing.track.resting_since(t)
                if since is None or pose.z > 0.2:
                    moving.append((thing, pose))
                else:
                    resting.append((since, thing, pose))
        resting.sort(key=lambda lying: (lying[2].z, lying[0]))
        self._settle([(thing, pose) for _, thing, pose in resting])
        picture = self._still.copy()
        moving.sort(key=lambda each: each[1].z)
        patches = [self._patch(thing, pose, self._streak(thing.track, t)) for thing, pose in moving]
        patches += [limb for hand in self._stage.arms for limb in self._arm(hand, t)]
        for patch in patches:
            if patch:
                patch.lay_on(picture)
        return picture

    def _aim(self, lens: Lens) -> None:
        self._painter = Painter(lens, self._game.camera.blur, HARD if self._game.table.hard_shadows else SOFT)
        top = self._top
        rows, columns = top.bgra.shape[:2]
        flat = np.array(
            [(top.width / columns, 0, -top.width / 2), (0, top.height / rows, -top.height / 2), (0, 0, 1)]
        )
        bare = cv2.warpPerspective(
            top.bgra, lens.homography() @ flat, lens.size, borderMode=cv2.BORDER_REFLECT
        )
        self._bare = cv2.GaussianBlur(
            cv2.cvtColor(bare, cv2.COLOR_BGRA2BGR), (0, 0), max(0.3, self._painter.blur_px)
        )
        self._still = self._bare.copy()
        self._settled: dict[tuple[Thing, Pose], Patch | None] = {}
        self._arms: dict[Hand, tuple[Pose, list[Patch | None]]] = {}

    def _settle(self, resting: list[tuple[Thing, Pose]]) -> None:
        """Mend the still picture where something has come to rest or left."""
        before = self._settled
        now = {key: before[key] if key in before else self._patch(*key) for key in resting}
        changed = [before.get(key) or now.get(key) for key in before.keys() ^ now.keys()]
        boxes: list[Box] = [patch.box for patch in changed if patch]
        for box in boxes if len(boxes) < 8 else [(0, 0, *self._painter.lens.size)]:
            left, top, right, bottom = box
            self._still[top:bottom, left:right] = self._bare[top:bottom, left:right]
            for patch in now.values():
                if patch:
                    patch.lay_on(self._still, box)
        self._settled = now

    def _streak(self, track: Track, t: float) -> Points | None:
        """How far a thing moves in the picture while the shutter is open."""
        shutter = self._game.camera.shutter
        if not shutter or track.resting_since(t) is not None:
            return None
        ends = [(track.at(moment) or track.at(t) or track.last)[:3] for moment in (t - shutter, t)]
        before, now = self._painter.lens.to_pixels(np.array(ends))
        streak: Points = np.clip(now - before, -self._scale, self._scale)
        return streak

    def _patch(self, thing: Thing, pose: Pose, streak: Points | None = None) -> Patch | None:
        if isinstance(thing, Prop):
            if thing.kind not in self._sprites:
                self._sprites[thing.kind] = PROPS[thing.kind](2 * self._scale).sprite(self._scale)
            sprite = self._sprites[thing.kind]
            outline = corners(pose._replace(z=pose.z + 0.08), sprite.width, sprite.height)
            return self._painter.patch(sprite, outline, streak=streak)
        outline = corners(pose, 1, self._game.deal.card_height)
        (ax, ay), (bx, by) = np.diff(self._painter.lens.to_pixels(outline[:3]), axis=0)
        turned = ax * by - ay * bx
        if abs(turned) < self._scale:
            return None  # edge on
        # A card on its way over can show the camera its lower side.
        underside = (turned < 0) != self._game.camera.mirrored
        sprite = self._card_sprite(thing, pose.face_up != underside)
        return self._painter.patch(sprite, outline[[1, 0, 3, 2]] if underside else outline, streak=streak)

    def _card_sprite(self, card: Card, face_up: bool) -> Sprite:
        deck, height = self._game.deck, self._game.deal.card_height
        tile = self._game.deal.cards.index(card.name) if deck.back == "wood" else 0
        key = (face_of(card.name) if face_up else None, tile)
        if key not in self._sprites:
            scale = max(DRAWING_PX, 2 * self._scale)
            if key[0] is None:
                canvas = card_back(deck, height, scale, tile)
            elif self._game.deal.pictures:
                canvas = picture_tile(key[0], deck, height, scale, tile)
            else:
                canvas = playing_card(key[0], deck, height, scale)
            if deck.glossy:
                canvas.shine((-0.4, 0.2 - height / 2), 0.28)
            if deck.bow:
                canvas.bow(deck.bow)
            self._sprites[key] = canvas.sprite(self._scale * 1.2)
        return self._sprites[key]

    def _arm(self, hand: Hand, t: float) -> list[Patch | None]:
        pose = hand.track.at(t) or hand.rest
        if (streak := self._streak(hand.track, t)) is not None:
            return self._paint_arm(hand, pose, streak)
        if hand not in self._arms or self._arms[hand][0] != pose:
            self._arms[hand] = (pose, self._paint_arm(hand, pose, None))
        return self._arms[hand][1]

    def _paint_arm(self, hand: Hand, pose: Pose, streak: Points | None) -> list[Patch | None]:
        looks = arms.looks_of(hand.player, self._game.seed, hand.seat.cuff, hand.seat.sleeve)
        ahead, grip = arms.AHEAD * looks.size, round(pose.grip * (arms.GRIPS - 1))
        if (looks, grip) not in self._limbs:
            whole = arms.arm(looks, grip)
            self._limbs[looks, grip] = (whole, *arms.jointed(whole, ahead + FOREARM))
        whole, lower, upper = self._limbs[looks, grip]
        if not hand.seat.elbow:
            return [self._limb(whole, pose, hand.bearing(pose), ahead, hand.left, streak)]
        elbow = hand.elbow(pose)
        forearm = self._limb(lower, pose, hand.forearm(pose), ahead, hand.left, streak)
        if not self._painter.lens.sees(np.array(elbow[:3]), inset_px=-1.5 * self._scale):
            return [forearm]
        return [self._limb(upper, elbow, hand.upper_arm(pose), arms.ELBOW, hand.left, streak), forearm]

    def _limb(
        self, whole: Sprite, pose: Pose, bearing: float, ahead: float, left: bool, streak: Points | None
    ) -> Patch | None:
        along = np.array((math.cos(bearing), math.sin(bearing), 0))
        across = np.array((-along[1], along[0], 0)) * whole.height / 2 * (-1 if left else 1)
        start = np.array((pose.x, pose.y, pose.z + 0.15)) - along * ahead
        columns = self._columns_in_view(whole, start + np.outer((-1, 0, 1), across), along)
        if not columns:
            return None
        length = whole.width * columns / whole.bgra.shape[1]
        end = start + along * length
        outline = np.array([start - across, end - across, end + across, start + across])
        sprite = Sprite(whole.bgra[:, :columns], length, whole.height)
        return self._painter.patch(sprite, outline, math.ceil(self._scale / ARM_PX), streak)

    def _columns_in_view(self, arm: Sprite, tips: Image, along: Image) -> int:
        """How much of an arm to draw: the rest is out of the picture, and may be behind the camera."""
        lens, steps = self._painter.lens, 52
        lengths = np.linspace(0, arm.width, steps + 1)
        pixels = lens.to_pixels(tips + lengths[:, None, None] * along)
        spare = 0.35 * self._scale
        inside = np.all((pixels > -spare) & (pixels < np.array(lens.size) + spare), axis=2).any(axis=1)
        last = int(np.flatnonzero(inside).max(initial=-1))
        return int(arm.bgra.shape[1] * min(steps, last + 1) // steps)
