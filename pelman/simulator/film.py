"""A simulated game as a camera would record it, with the truth about it."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

import cv2
import numpy as np

from calibration.plane import Plane, Points
from pelman.simulator import optics
from pelman.simulator.deals import face_of
from pelman.simulator.director import Director
from pelman.simulator.game import Game
from pelman.simulator.ideal import as_seen
from pelman.simulator.mishaps import Mishaps
from pelman.simulator.motion import Pose, corners
from pelman.simulator.renderer import Renderer
from pelman.simulator.saving import save
from pelman.simulator.script import Mishap
from pelman.simulator.sensor import METERING, Sensor
from pelman.simulator.stage import Card, Showing, Stage, point
from pelman.simulator.truth import Pixel, TrueFlag, TrueReveal, TrueTurn, Truth
from referee.observations import Observation, Point
from vision.frames.frame import Frame, Image

PROP_RADII = {"mug": 1.4, "cat": 2.8, "head": 2.4, "leaner": 2.4}  # within which a card's middle is not clear


@dataclass(frozen=True, eq=False)
class TrueCard:
    name: str
    face: str
    corners_px: Points
    side: Literal["down", "up"]
    resting: bool
    clear: bool  # resting, with no arm or prop over it
    won: bool
    at: Point  # on the table, as observations give it
    number: int  # as observations give it at that moment
    since: float = 0.0  # when it came to rest


class Film:
    """Frames are drawn on asking, by one thread at a time."""

    def __init__(self, game: Game, room: Stage | None = None, after: "Film | None" = None) -> None:
        """`room` and `after` are for a `Night`: the clock runs on, and a knocked camera stays knocked."""
        self.starts: float = after.seconds if after else 0.0
        self.game = game
        self.settings = game.settings
        self.fps = game.camera.fps
        self._director = Director(game, room, self.starts)
        self._stage = self._director.stage
        earlier = after._befallen if after else []
        self._befallen: list[tuple[float, Mishap]] = earlier + self._director.mishaps
        self._mishaps = Mishaps(self._befallen, self._stage.lens, game.light)
        self.cues = self._director.cues  # each action, with the second at which its turn came
        self.handlings = self._director.handler.handlings
        self.seconds: float = round(self._director.seconds, 1)

    @cached_property
    def times(self) -> list[float]:
        """When the camera delivers a frame."""
        if self.game.camera.time_lapse:
            dealt = self._director.dealt_at
            looks = [turn.looked_at for turn in self._director.turns]
            return [dealt, dealt + 1, dealt + 2, *looks, self.seconds - 1, self.seconds]
        return [t for t in self._ticks() if self._mishaps.outage(t) != "dropped"]

    def frames(self) -> Iterator[Frame]:
        return map(self.frame_at, self.times)

    def frame_at(self, t: float) -> Frame:
        bgr = self._sensor.deliver(self._exposed(t), t, lambda count: self._exposed(count * METERING))
        for _ in range(self._mishaps.quarter_turns(t)):
            bgr = cv2.rotate(bgr, cv2.ROTATE_90_CLOCKWISE)
        return Frame(bgr, t)

    def save(self, path: Path) -> Path:
        """Write an .mp4 or .avi file, and the truth beside it."""
        return save(self, self.game.camera, path, self.truth.as_json())

    def plane_at(self, t: float) -> Plane:
        """Through a lens that bends the picture, the plane that best fits the deal."""
        homography = self._mishaps.delivered_lens(t).homography()
        if optics.bends(self.game.camera):
            x, y = self.game.deal.reach
            spots = np.array([(u * x, v * y, 0) for u in (-1, -0.4, 0.4, 1) for v in (-1, 0, 1)])
            homography = np.asarray(cv2.findHomography(spots[:, :2], self._to_pixels(spots, t))[0])
        return Plane(homography, self.game.deal.card_height)

    @cached_property
    def opening_plane(self) -> Plane:
        return self.plane_at(self._opens)

    def cards_at(self, t: float) -> list[TrueCard]:
        """Every card that has been dealt by then, won ones too."""
        posed = [(card, pose) for card in self._stage.cards.values() if (pose := card.track.at(t))]
        outlines = np.reshape([corners(pose, 1, self.game.deal.card_height) for _, pose in posed], (-1, 4, 3))
        hides = self._hides(t)
        return [
            TrueCard(
                card.name,
                face_of(card.name),
                corners_px,
                "up" if pose.face_up else "down",
                card.track.resting_since(t) is not None,
                _lies_still(card, t) and not hides(pose),
                t >= card.won_at,
                point(pose),
                card.number_at(t),
                card.track.resting_since(t) or 0.0,
            )
            for (card, pose), corners_px in zip(posed, self._to_pixels(outlines, t), strict=True)
        ]

    def forearms_at(self, t: float) -> list[tuple[int, Points]]:
        """Each with its player: the fingertips and the elbow, in pixels."""
        tips = [(hand, hand.track.at(t) or hand.rest) for hand in self._stage.arms]
        ends = self._to_pixels(np.array([(pose[:3], hand.elbow(pose)[:3]) for hand, pose in tips]), t)
        return [(hand.player, each) for hand, each in zip(self._stage.arms, ends, strict=True)]

    @cached_property
    def observations(self) -> list[Observation]:
        """What a faultless tracker would report."""
        spells = [(t, outage) for t, outage in self._mishaps.blind_spells() if t >= self.starts]
        return as_seen(self._stage.observations, self._director.handler.hidings, spells)

    @cached_property
    def truth(self) -> Truth:
        director, deal = self._director, self.game.deal
        finished = bool(deal.spots) and not self._stage.in_play()
        widths = [self._stage.lens.card_px(spot.pose.x, spot.pose.y) for spot in deal.spots]
        flags = [
            TrueFlag(f.kind, round(f.t, 2), round(f.by, 2), tuple(map(self._pixel, f.places)), f.put_right)
            for f in director.planted
        ]
        turns = [
            TrueTurn(
                turn.player, turn.matched, tuple(map(self._reveal, turn.showings)), turn.slip, turn.helper
            )
            for turn in director.turns
        ]
        return Truth(
            what=self.game.what,
            arguments=self.game.arguments,
            seconds=self.seconds,
            card_width_px=round(float(np.median(widths or [self._stage.lens.card_px()]))),
            cards=len(deal.spots),
            dealt_at=round(director.dealt_at, 2),
            finished=finished,
            scores=director.tally.scores,
            winners=director.tally.winners() if finished else [],
            flags=tuple(flags),
            turns=tuple(turns),
        )

    @cached_property
    def _renderer(self) -> Renderer:
        return Renderer(self._stage)

    @cached_property
    def _sensor(self) -> Sensor:
        return Sensor(self.game.camera, self.game.seed)

    @property
    def _opens(self) -> float:
        turns = self._director.turns
        return turns[0].showings[0].t if turns else self.starts

    def _exposed(self, t: float) -> Image:
        scene = self._renderer.draw(t, self._mishaps.lens(t))
        if optics.bends(self.game.camera):
            scene = optics.bend(self.game.camera, scene, t)
        return self._sensor.expose(scene, t, self._mishaps.light(t), self._mishaps.outage(t))

    def _to_pixels(self, points: Points, t: float) -> Points:
        camera = self.game.camera
        pixels = self._mishaps.lens(t).to_pixels(points)
        if optics.bends(camera):
            pixels = optics.bent(camera, pixels, t)
        for turn in range(self._mishaps.quarter_turns(t)):
            pixels = np.stack([camera.size[1 - turn % 2] - 1 - pixels[..., 1], pixels[..., 0]], axis=-1)
        return pixels

    def _ticks(self) -> list[float]:
        return [
            i / self.fps for i in range(math.ceil(self.starts * self.fps), math.ceil(self.seconds * self.fps))
        ]

    def _pixel(self, place: Pose) -> Pixel:
        x, y = self._to_pixels(np.array((place.x, place.y, 0)), self._opens)
        return round(x), round(y)

    def _hides(self, t: float) -> Callable[[Pose], bool]:
        """Whether an arm, a prop or something on the lens is over a card."""
        props = [(p.track.at(t) or p.track.last, PROP_RADII.get(p.kind, 0)) for p in self._stage.props]
        limbs = [limb for hand in self._stage.arms for limb in hand.limbs(t)]
        is_covered = self._mishaps.outage(t) == "covered"
        return lambda card: (
            is_covered
            or any(prop.distance(card) < radius for prop, radius in props)
            or any(limb.covers(card) for limb in limbs)
        )

    def _reveal(self, showing: Showing) -> TrueReveal:
        card, clear = showing.card, []
        lying = card.track.at(showing.t)
        for t in self.times[bisect_left(self.times, showing.t) :]:
            if card.track.at(t) is not lying or not (lying and lying.face_up) or t >= card.won_at:
                break
            if _lies_still(card, t) and not self._hides(t)(lying):
                clear.append(t)
        first = clear[0] if clear else showing.t
        return TrueReveal(face_of(card.name), self._pixel(showing.place), round(first, 2), len(clear))


def _lies_still(card: Card, t: float) -> bool:
    pose = card.track.at(t)
    return pose is not None and pose.z <= 0.1 and card.track.resting_since(t) is not None
