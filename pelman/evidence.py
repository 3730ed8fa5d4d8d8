"""The pictures that are saved with a game: a picture deck's faces, and the table's last good moments."""

from collections.abc import Iterable
from itertools import count

import cv2
import numpy as np

from calibration.plane import Plane
from pelman.jpeg import from_jpeg, shrunk, to_jpeg
from pelman.masking import backs_only
from pelman.refereeing import Tracking
from pelman.saved.pictures import Picture
from referee.observations import Dealt, Gone, Moved, Observation, Point, PutDown, Read, Reading, TurnedUp
from vision.frames.frame import Frame, Image
from vision.nets.crops import grown
from vision.scene import Scene

STILLS_APART_S = 0.7
# A back that is like no other is never pictured, so asking for it must end.
MOST_ATTEMPTS = 3
# Enough to reach back past a table whose gaps were closed card by card.
MOST_STILLS = 40
FACE_WIDTH = 160


class Album:
    """Only the game's thread changes it. It replaces `pictures` whole, so that any thread may read.

    A still of the table, with only backs showing, is taken each time a card comes to rest. Unlike the footage
    it is saved, so that a table disturbed while Pelman was off can be restored.
    """

    def __init__(self, pictures: Iterable[Picture] = (), deal: Dealt | None = None) -> None:
        self.pictures = {picture.name: picture for picture in pictures}
        self._places: list[Point] = [place.at for place in deal.places] if deal else []
        self._dealt_at = deal.t if deal else 0.0
        self._backs_owed: dict[int, int] = {}  # a card, and the attempts left
        self._next_still_at = 0.0
        self._numbers = count(1 + max((still.about["number"] for still in self._stills()), default=0))

    def note(self, observations: list[Observation], tracker: Tracking) -> None:
        for observation in observations:
            self._note(observation, tracker)

    def look(self, frame: Frame, scene: Scene) -> None:
        """Takes a still, if one is owed and can now be had."""
        resting = {outline.card for outline in scene.outlines if outline.clear and outline.lies == "down"}
        due = resting & self._backs_owed.keys()
        if due and scene.plane and frame.t >= self._next_still_at:
            self._next_still_at = frame.t + STILLS_APART_S
            self._take_still(frame, scene, scene.plane, due)

    def clear(self) -> None:
        self.pictures = {}

    def table_before(self, t: float, plane: Plane, size: tuple[int, int]) -> bytes | None:
        """The last still by then, as the camera would see it now."""
        stills = [still for still in self._stills() if self._dealt_at <= still.about["t"] <= t]
        if not stills:
            return None
        to_now = plane.homography @ np.linalg.inv(stills[-1].about["homography"])
        bgr = from_jpeg(stills[-1].jpeg)
        return to_jpeg(shrunk(cv2.warpPerspective(bgr, to_now, size, borderValue=bgr[0, 0].tolist())))

    def jpeg(self, name: str) -> bytes | None:
        picture = self.pictures.get(name)
        return picture.jpeg if picture else None

    def _note(self, observation: Observation, tracker: Tracking) -> None:
        match observation:
            case Dealt(t, places):
                self.pictures = {name: each for name, each in self.pictures.items() if name.startswith("p")}
                self._dealt_at, self._places = t, [place.at for place in places]
                self._backs_owed = {place.card: MOST_ATTEMPTS for place in places}
                for place in places:
                    self._learn_designs(place.reading or Reading(), tracker)
            case PutDown(card=card) | Moved(card=card):
                self._backs_owed[card] = MOST_ATTEMPTS
            case Gone(card=card):
                self._backs_owed.pop(card, None)
            case TurnedUp(reading=reading) | Read(reading=reading):
                self._learn_designs(reading, tracker)

    def _learn_designs(self, reading: Reading, tracker: Tracking) -> None:
        """Afresh at each reading: a number given to a face under a finger may later go to another picture."""
        for name, _ in reading.odds:
            if name.startswith("p") and (face := tracker.face_picture(name)) is not None:
                jpeg = to_jpeg(shrunk(face, FACE_WIDTH))
                if jpeg != self.jpeg(name):
                    self.pictures = self.pictures | {name: Picture(name, jpeg)}

    def _take_still(self, frame: Frame, scene: Scene, plane: Plane, due: set[int]) -> None:
        masked = backs_only(frame.bgr, scene)
        news = masked.pictured & self._backs_owed.keys()
        self._backs_owed = {
            card: left - (card in due)
            for card, left in self._backs_owed.items()
            if card not in news and left > (card in due)
        }
        if not news:
            return
        left, top, right, bottom = self._playing_area(scene, plane, frame.bgr)
        crop = shrunk(masked.bgr[top:bottom, left:right])
        scale = crop.shape[1] / (right - left)
        to_crop = np.array([(scale, 0, -left * scale), (0, scale, -top * scale), (0, 0, 1)])
        number = next(self._numbers)
        about = {"number": number, "t": frame.t, "homography": (to_crop @ plane.homography).tolist()}
        still, too_old = Picture(f"table-{number}", to_jpeg(crop), about), self._stills()[: 1 - MOST_STILLS]
        self.pictures = {each.name: each for each in (*self.pictures.values(), still) if each not in too_old}

    def _playing_area(self, scene: Scene, plane: Plane, bgr: Image) -> tuple[int, int, int, int]:
        reach = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.4 + plane.card_height / 2)
        round_places = [plane.to_pixels(np.array(place) + reach) for place in self._places]
        in_play = [grown(outline.corners_px, 1.4) for outline in scene.outlines if outline.lies == "down"]
        points = np.concatenate(round_places + in_play).clip((0, 0), bgr.shape[1::-1])
        (left, top), (right, bottom) = np.floor(points.min(axis=0)), np.ceil(points.max(axis=0))
        return int(left), int(top), int(right), int(bottom)

    def _stills(self) -> list[Picture]:
        return [picture for name, picture in self.pictures.items() if name.startswith("table-")]
