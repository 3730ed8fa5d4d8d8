"""One game's footage: the playing area alone, only while something moves, and only in memory."""

import math
from dataclasses import dataclass
from itertools import count

import cv2
import numpy as np

from calibration.plane import Plane, Points
from pelman.jpeg import shrunk, to_jpeg
from vision.frames.frame import Frame, Image
from vision.scene import Scene

MOST_BYTES = 150_000_000
APART_S = 0.095  # so at most ten frames a second
CARD_PX = 72
LONGEST_SIDE = 800
MARGIN = 2.2  # card widths beyond the outermost centres: room for a stray card, and for the hand on it
# Movement is looked for in a picture with this many cells to a card's width.
CELLS_A_CARD = 6
MOVED_LEVELS = 16  # of 255: above noise, below a hand on a wooden table
STILL_AFTER_S = 0.4
_BYTES_BESIDE_A_JPEG = 1000  # Python's own, for each frame

_CARD = np.dtype([("number", "i2"), ("corners_px", "f4", (4, 2)), ("lies", "U4"), ("clear", "?")])


@dataclass(frozen=True, eq=False)
class Crop:
    """The part of the camera's picture that is kept. It lasts until a knock or a new deal."""

    deal: Plane | None  # the opening plane, of which each deal has its own
    centres: Points  # of the cards as dealt
    window: tuple[slice, slice]
    size: tuple[int, int]  # as kept
    to_kept: Image  # from the camera's pixels
    plane: Plane  # from the table to the kept pixels

    @classmethod
    def around(cls, centres: Points, scene: Scene, plane: Plane, bgr: Image) -> "Crop | None":
        (x0, y0), (x1, y1) = centres.min(axis=0) - MARGIN, centres.max(axis=0) + MARGIN
        corners = plane.to_pixels([(x0, y0), (x1, y0), (x1, y1), (x0, y1)]).clip(0, bgr.shape[1::-1])
        (left, top), (right, bottom) = corners.min(axis=0).astype(int), corners.max(axis=0).astype(int)
        width, height = int(right - left), int(bottom - top)
        if min(width, height) < CARD_PX / 2:
            return None
        scale = min(1, CARD_PX / plane.scales(centres.mean(axis=0))[0], LONGEST_SIDE / max(width, height))
        size = max(1, round(width * scale)), max(1, round(height * scale))
        to_kept = np.diag([size[0] / width, size[1] / height, 1]) @ [(1, 0, -left), (0, 1, -top), (0, 0, 1)]
        kept_plane = Plane(to_kept @ plane.homography, plane.card_height)
        return cls(scene.opening_plane, centres, np.s_[top:bottom, left:right], size, to_kept, kept_plane)


@dataclass(frozen=True, eq=False)
class Kept:
    """A frame, faces and all, with what the tracker believed of it. It stands until the next one."""

    number: int
    t: float
    jpeg: bytes
    crop: Crop
    cards: Image  # a record for each: number, corners_px, lies and clear
    still: bool

    @property
    def resting(self) -> Image:
        """Which cards lie face down with nothing over them."""
        resting: Image = self.cards["clear"] & (self.cards["lies"] == "down")
        return resting

    @property
    def bytes(self) -> int:
        return len(self.jpeg) + self.cards.nbytes + _BYTES_BESIDE_A_JPEG


class Reel:
    """Only one thread may keep frames. Any may read `frames`."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self.bytes = 0
        self._most_bytes = most_bytes
        self._frames: list[Kept] = []
        self._numbers = count()
        self._crop: Crop | None = None
        self._cropped_for: object = None
        self._cells: Image | None = None  # of the last frame kept
        self._looked_at = self._moved_at = -math.inf

    @property
    def frames(self) -> tuple[Kept, ...]:
        return tuple(self._frames)

    def keep(self, frame: Frame, scene: Scene) -> None:
        if frame.t - self._looked_at < APART_S or not (crop := self._crop_for(frame.bgr, scene)):
            return
        # By the beat and not by the frame, or a camera of 15 frames a second would be kept at 7.
        self._looked_at = max(self._looked_at + APART_S, frame.t - APART_S / 2)
        bgr = frame.bgr[crop.window]
        cells = _cells(bgr, crop)
        if self._cells is None or np.count_nonzero(cv2.absdiff(cells, self._cells) > MOVED_LEVELS) > 2:
            self._moved_at = frame.t
        elif frame.t - self._moved_at < STILL_AFTER_S or not self._has_settled(scene):
            return
        self._cells = cells
        jpeg = to_jpeg(cv2.resize(shrunk(bgr, 2 * max(crop.size)), crop.size))
        cards = _cards(scene, crop)
        self._add(Kept(next(self._numbers), frame.t, jpeg, crop, cards, still=self._moved_at < frame.t))

    def clear(self) -> None:
        self._frames, self.bytes, self._cells = [], 0, None

    def _has_settled(self, scene: Scene) -> bool:
        """The tracker takes a moment to find the cards again after a hand has left."""
        last = self._frames[-1]
        return not last.still or sum(each.clear for each in scene.outlines) > last.cards["clear"].sum()

    def _crop_for(self, bgr: Image, scene: Scene) -> Crop | None:
        plane, old = scene.plane, self._crop
        if plane is None or not scene.outlines:
            return None
        view = (scene.opening_plane, plane.homography.tobytes(), bgr.shape)
        if view != self._cropped_for:
            if old and old.deal is scene.opening_plane:
                centres = old.centres
            else:
                lying = [each for each in scene.outlines if each.lies != "gone"] or scene.outlines
                centres = plane.to_table([each.corners_px.mean(axis=0) for each in lying])
            self._crop, self._cropped_for, self._cells = Crop.around(centres, scene, plane, bgr), view, None
        return self._crop

    def _add(self, kept: Kept) -> None:
        self._frames.append(kept)
        self.bytes += kept.bytes
        while self.bytes > self._most_bytes and len(self._frames) > 1:
            # The older half loses every other frame, so an early turn grows jerky but is still there.
            frames, half = self._frames, len(self._frames) // 2
            self._frames = frames[: half if half > 1 else 0 : 2] + frames[half:]
            self.bytes = sum(each.bytes for each in self._frames)


def _cells(bgr: Image, crop: Crop) -> Image:
    width, height = (math.ceil(side * CELLS_A_CARD / CARD_PX) for side in crop.size)
    # Sampled and then averaged, which quiets noise for a fraction of what averaging every pixel costs.
    return cv2.resize(cv2.resize(bgr, (2 * width, 2 * height)), (width, height), interpolation=cv2.INTER_AREA)


def _cards(scene: Scene, crop: Crop) -> Image:
    cards = np.array([(each.card, each.corners_px, each.lies, each.clear) for each in scene.outlines], _CARD)
    cards["corners_px"] = cards["corners_px"] * crop.to_kept.diagonal()[:2] + crop.to_kept[:2, 2]
    return cards
