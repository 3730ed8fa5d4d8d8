"""The pictures that settle a dispute: the table each time a card comes to rest, with only backs showing."""

from collections.abc import Iterable
from itertools import count

import cv2
import numpy as np

from calibration.plane import Plane
from pelman.jpeg import from_jpeg, shrunk, to_jpeg
from pelman.masking import backs_only
from pelman.refereeing import Tracking
from pelman.saved.pictures import Picture
from referee.observations import (
    Dealt,
    Gone,
    Mistook,
    Moved,
    Observation,
    Point,
    PutDown,
    Read,
    Reading,
    TurnedUp,
)
from referee.reports import PlaceHistory
from vision.crops import flatten, grown
from vision.frames.frame import Frame, Image
from vision.scene import Scene
from web.snapshots import Still

STILLS_APART_S = 0.7
# A back that is like no other is never pictured, so asking for it must end.
MOST_ATTEMPTS = 3
MOST_BYTES_A_GAME = 30_000_000
MOST_MOVES_SHOWN = 4
FACE_WIDTH = 160
MARK_BGR = (0, 215, 255)


class Album:
    """Only the game's thread changes it. It replaces `pictures` whole, so that any thread may read."""

    def __init__(self, pictures: Iterable[Picture] = (), deal: Dealt | None = None) -> None:
        self.pictures = {picture.name: picture for picture in pictures}
        self._places: list[Point] = [place.at for place in deal.places] if deal else []
        self._dealt_at = deal.t if deal else 0.0
        self._backs_owed: dict[int, int] = {}  # a card, and the attempts left
        self._faces_owed: set[int] = set()
        self._next_still_at = 0.0
        self._numbers = count(1 + max((still.about["number"] for still in self._stills()), default=0))

    def note(self, observations: list[Observation], tracker: Tracking) -> None:
        for observation in observations:
            self._note(observation, tracker)

    def look(self, frame: Frame, scene: Scene) -> None:
        """Takes whichever pictures are owed and can now be had."""
        if scene.plane is None or not (self._backs_owed or self._faces_owed):
            return
        clear = [outline for outline in scene.outlines if outline.clear]
        for outline in clear:
            if outline.lies == "up" and outline.card in self._faces_owed:
                self._faces_owed.remove(outline.card)
                face = flatten(frame.bgr, outline.corners_px, _face_size(outline.corners_px))
                self._keep(Picture(f"face-{outline.card}", to_jpeg(face), {"t": frame.t}))
        due = {outline.card for outline in clear if outline.lies == "down"} & self._backs_owed.keys()
        if due and frame.t >= self._next_still_at:
            self._next_still_at = frame.t + STILLS_APART_S
            self._take_still(frame, scene, scene.plane, due)

    def clear(self) -> None:
        self.pictures = {}

    def stills_of(self, history: PlaceHistory) -> tuple[Still, ...]:
        stills = [still for still in self._stills() if str(history.card) in still.about["cards"]]
        stills = [still for still in stills if still.about["t"] >= self._dealt_at]
        moves = [moment.t for moment in history.moments if moment.kind in ("put_down", "moved")]
        captions = dict.fromkeys(stills[-1:], "Latest")
        for t in moves[-MOST_MOVES_SHOWN:]:
            captions |= dict.fromkeys([each for each in stills if each.about["t"] < t][-1:], "Before")
        for t in moves[-MOST_MOVES_SHOWN:]:
            captions |= dict.fromkeys([each for each in stills if each.about["t"] >= t][:1], "After")
        if stills and not (moves and stills[0].about["t"] >= moves[0]):
            captions.setdefault(stills[0], "As dealt")
        shown = [
            Still(f"{still.name}-{history.card}", still.about["t"], caption)
            for still, caption in captions.items()
        ]
        if history.face is not None and (face := self.pictures.get(f"face-{history.card}")):
            shown.append(Still(face.name, face.about["t"], "Its face"))
        return tuple(sorted(shown, key=lambda still: still.t))

    def still_jpeg(self, key: str, cards_on_show: Iterable[int]) -> bytes | None:
        if key in (f"face-{card}" for card in cards_on_show):
            return self.jpeg(key)
        name, _, card = key.rpartition("-")
        still = self.pictures.get(name) if name.startswith("table-") else None
        if still is None or card not in still.about["cards"]:
            return None
        bgr = from_jpeg(still.jpeg)
        ring = np.rint(grown(np.array(still.about["cards"][card]), 1.16)).astype(np.int32)
        for colour, pen in (((0, 0, 0), 9), (MARK_BGR, 5)):
            cv2.polylines(bgr, [ring], True, colour, pen, cv2.LINE_AA)
        return to_jpeg(bgr)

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
                # A new deal numbers its cards afresh, so no dispute can ask for the old pictures.
                self.pictures = {name: each for name, each in self.pictures.items() if name.startswith("p")}
                self._dealt_at, self._places = t, [place.at for place in places]
                self._backs_owed = {place.card: MOST_ATTEMPTS for place in places}
                for place in places:
                    self._learn_designs(place.reading or Reading(), tracker)
            case PutDown(card=card) | Moved(card=card):
                self._backs_owed[card] = MOST_ATTEMPTS
                self._faces_owed.discard(card)
            case Gone(card=card):
                self._backs_owed.pop(card, None)
                self._faces_owed.discard(card)
            case TurnedUp(card=card, reading=reading):
                # After a swap, the old picture would be of some other hidden card.
                self._forget_faces(card)
                self._faces_owed.add(card)
                self._learn_designs(reading, tracker)
            case Mistook(card=card, really=really):
                instead = set() if really is None else {really}
                self._forget_faces(card, *instead)
                self._faces_owed = self._faces_owed - {card} | instead
            case Read(reading=reading):
                self._learn_designs(reading, tracker)

    def _forget_faces(self, *cards: int) -> None:
        names = {f"face-{card}" for card in cards}
        self.pictures = {name: picture for name, picture in self.pictures.items() if name not in names}

    def _learn_designs(self, reading: Reading, tracker: Tracking) -> None:
        for name, _ in reading.odds:
            if name.startswith("p") and name not in self.pictures:
                face = tracker.face_picture(name)
                if face is not None:
                    self._keep(Picture(name, to_jpeg(shrunk(face, FACE_WIDTH))))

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
        cards = {
            str(outline.card): np.rint((outline.corners_px - (left, top)) * scale).astype(int).tolist()
            for outline in scene.outlines
            if outline.card in masked.pictured
        }
        number = next(self._numbers)
        homography = (to_crop @ plane.homography).tolist()
        about = {"number": number, "t": frame.t, "homography": homography, "cards": cards}
        self._keep(Picture(f"table-{number}", to_jpeg(crop), about))

    def _playing_area(self, scene: Scene, plane: Plane, bgr: Image) -> tuple[int, int, int, int]:
        reach = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.4 + plane.card_height / 2)
        round_places = [plane.to_pixels(np.array(place) + reach) for place in self._places]
        in_play = [grown(outline.corners_px, 1.4) for outline in scene.outlines if outline.lies == "down"]
        points = np.concatenate(round_places + in_play).clip((0, 0), bgr.shape[1::-1])
        (left, top), (right, bottom) = np.floor(points.min(axis=0)), np.ceil(points.max(axis=0))
        return int(left), int(top), int(right), int(bottom)

    def _keep(self, picture: Picture) -> None:
        pictures = self.pictures | {picture.name: picture}
        excess = sum(len(each.jpeg) for each in pictures.values()) - MOST_BYTES_A_GAME
        for still in self._stills()[1:]:  # the deal's own is kept
            if excess > 0:
                excess -= len(pictures.pop(still.name).jpeg)
        self.pictures = pictures

    def _stills(self) -> list[Picture]:
        return [picture for name, picture in self.pictures.items() if name.startswith("table-")]


def _face_size(corners_px: Image) -> tuple[int, int]:
    across, down = np.linalg.norm(corners_px[1:3] - corners_px[:2], axis=1).clip(1)
    scale = FACE_WIDTH / min(across, down)
    return min(round(across * scale), 3 * FACE_WIDTH), min(round(down * scale), 3 * FACE_WIDTH)
