"""Keeps the view of the table true through knocks, and knows when it is lost."""

import math
from functools import partial

import cv2
import numpy as np

from calibration.knocks import Homography, find_knock, follow_picture
from calibration.plane import Plane, Points, project
from vision.evidence import CLEAR, COVER, TABLE, probes
from vision.frames.frame import Frame, Image
from vision.measure.look import Look
from vision.measure.lookout import Lookout
from vision.measure.overhead import BEYOND_THE_FRAME
from vision.measure.sway import Sway
from vision.photos.finder import find_cards, overlap, scale_for

# In seconds.
SEARCH_EVERY = 0.35
LOST_AFTER = 2.0
DISRUPTED_AFTER = 1.3  # cards that are still astray by then were not knocked all together
ANCHOR_EVERY = 2.0

STEADY_PX = 0.6  # of the overhead picture

# In card widths.
STEADY = 0.1
RETURNING = 1.3  # a back this near a face may be that card going down


class View:
    def __init__(self, plane: Plane, lookout: Lookout, lying: list[Points]) -> None:
        self.plane, self.lookout = plane, lookout
        self.latest: Look | None = None
        self.lost = self._is_learnt = False
        self._first_landmarks = np.array(lying).reshape(-1, 4, 2)
        self._searched_at = self._anchored_at = -math.inf
        self._sway: Sway | None = None
        self._astray_since: float | None = None

    @property
    def is_steady(self) -> bool:
        return self._astray_since is None

    def learn(self, frame: Frame, cards_px: list[Points]) -> None:
        """Later looks are compared with this frame."""
        lying = [each for each in cards_px if self.lookout.sighter.is_a_back(frame.bgr, each)]
        self.lookout.learn(frame, self.plane, [self.plane.to_table(each) for each in lying])
        self._is_learnt = True

    def look(self, frame: Frame) -> Look | None:
        """None while the cards cannot be told from a camera that has moved, or cannot be seen."""
        if self.latest is None and not self._is_learnt and not self._take_up(frame):
            return None
        look = self._steady_look(frame)
        steady, astray = self._steady_and_astray(look)
        resized = self.latest is not None and self.latest.frame.bgr.shape != frame.bgr.shape
        nothing = not (look.cutouts or look.glimpses) and len(self._landmarks()) > 4
        blind = (nothing and not self._is_swept(look)) or (steady < 2 and (resized or not look.shows_table))
        if not blind and (astray < 2 or astray <= steady):
            self._astray_since = None
        else:
            self._astray_since = frame.t if self._astray_since is None else self._astray_since
            waited = frame.t - self._astray_since
            if self._follow_knock(look, steady):
                look = self._steady_look(frame)
            elif blind or waited < (DISRUPTED_AFTER if astray > 3 else 2 * SEARCH_EVERY):
                self.lost |= blind and waited > LOST_AFTER
                return None
        self.lost, self.latest = False, look
        if self._sway is None or (self._sway.found < 0.4 and frame.t > self._anchored_at + ANCHOR_EVERY):
            self._anchor(look)
        return look

    def _steady_look(self, frame: Frame) -> Look:
        overhead = self._steadied(frame)  # which may mend the plane
        return self.lookout.look(frame, self.plane, overhead)

    def _steadied(self, frame: Frame) -> Image:
        area = self.lookout.table.area
        overhead = area.overhead(frame.bgr, self.plane)
        if self._sway and not self._sway.has_stirred(overhead):
            return overhead
        was_held = self._sway is not None and self._sway.found > 0.2
        shift = self._sway.shift(overhead) if self._sway else None
        if shift is None and was_held and self._follow_picture(frame):  # a knock, which few cards may show
            return self._steadied(frame)
        if shift is not None:
            edges = np.array([(0, 0), area.size_px])
            off_px = np.abs(project(shift, edges) - edges).max()
            if off_px > STEADY_PX:
                to_table = area.homography
                on_table = to_table @ shift @ np.linalg.inv(to_table)
                self.plane = Plane(self.plane.homography @ on_table, self.plane.card_height)
                overhead = area.overhead(frame.bgr, self.plane)
        return overhead

    def _anchor(self, look: Look) -> None:
        """Cards leave and arms come to rest, so the picture to go by is renewed."""
        unfit = (look.chart.uppermost[::2, ::2] == COVER) | (
            (look.glance + look.light).max(axis=2) < BEYOND_THE_FRAME
        )
        unfit = cv2.dilate(unfit.astype(np.uint8), np.ones((7, 7), np.uint8))
        self._sway = Sway(look.overhead, cv2.resize(unfit, look.table.area.size_px) == 0)
        self._anchored_at = look.frame.t

    def _take_up(self, frame: Frame) -> bool:
        """A saved game holds no picture of the table, so it is learnt from where the backs lie now."""
        if frame.t - self._searched_at < SEARCH_EVERY:
            return False
        cards_px = self._search(frame)
        self._register(frame, cards_px, 0)
        self.learn(frame, cards_px)
        self._is_learnt = False  # until a look bears it out
        return True

    def _is_swept(self, look: Look) -> bool:
        """The table itself shows where the cards lay, in much the same light."""
        lit = look.shows_table and np.abs(look.light).mean() < 0.5
        return bool(lit) and all(look.shares(probes(card))[TABLE] > 0.7 for card in self._landmarks()[::3])

    def _landmarks(self) -> Points:
        if self.latest is None:
            return self._first_landmarks
        return np.array([each.sighting.corners for each in self.lookout.remembered]).reshape(-1, 4, 2)

    def _steady_and_astray(self, look: Look) -> tuple[int, int]:
        """How many backs in view lie where a card did, and how many do not."""
        remembered = set(self.lookout.remembered)
        backs = [
            each
            for each in look.cutouts + look.glimpses
            if each.sighting.side == "down" and each.sighting.in_view > CLEAR
        ]
        new = [each.sighting.at for each in backs if each not in remembered]
        if not new:
            return len(backs), 0
        landmarks = self._landmarks().mean(axis=1)
        gaps = np.linalg.norm(np.array(new)[:, None] - landmarks, axis=2).min(axis=1, initial=np.inf)
        faces = [each.sighting.at for each in remembered if each.sighting.side == "up"]
        moved = [at for at, gap in zip(new, gaps, strict=True) if gap >= STEADY]
        astray = [at for at in moved if all(math.dist(at, face) > RETURNING for face in faces)]
        return len(backs) - len(moved), len(astray) if len(landmarks) else 0

    def _follow_knock(self, look: Look, steady: int) -> bool:
        frame = look.frame
        if frame.t - self._searched_at < SEARCH_EVERY * (3 if self.lost else 1):
            return False
        found = self._search(frame)
        # The lookout knows these backs, and sees plain ones that a search of the whole picture does not.
        clear = [each.sighting.corners for each in look.cutouts if each.sighting.in_view > CLEAR]
        found += [
            each
            for each in map(self.plane.to_pixels, clear)
            if all(overlap(each, other) < 0.5 for other in found)
        ]
        if not (self._register(frame, found, steady) or self._follow_picture(frame)):
            return False
        self.lookout.forget()
        self._astray_since = None
        return True

    def _search(self, frame: Frame) -> list[Points]:
        self._searched_at = frame.t
        scale = scale_for(self.plane.to_pixels(self._first_landmarks))
        # A camera that comes back may give another size of picture.
        cards = find_cards(frame.bgr, [scale, scale / 1.6, min(1.5, scale * 1.6)] if self.lost else [scale])
        return [card.corners_px for card in cards if card.in_view > 0.8]

    def _register(self, frame: Frame, cards_px: list[Points], steady: int) -> bool:
        """Mends the plane if that explains more cards than lie steady as it is."""
        landmarks = self._landmarks()
        if len(landmarks) < 2:
            return False
        knock = find_knock(
            self.plane.to_pixels(landmarks), np.array(cards_px), partial(self._agreement, frame)
        )
        if knock is None or knock.cards <= steady + 1 or self._gain(frame, knock.homography) < -0.015:
            return False
        self.plane = self._knocked(knock.homography)
        return True

    def _follow_picture(self, frame: Frame) -> bool:
        homography = follow_picture(self.latest.frame.bgr, frame.bgr) if self.latest else None
        if homography is None or self._gain(frame, homography) < 0.015:
            return False
        self.plane = self._knocked(homography)
        return True

    def _knocked(self, homography: Homography) -> Plane:
        return Plane(homography @ self.plane.homography, self.plane.card_height)

    def _gain(self, frame: Frame, homography: Homography) -> float:
        return self._agreement(frame, homography) - self._agreement(frame, np.eye(3))

    def _agreement(self, frame: Frame, homography: Homography) -> float:
        return self.latest.agreement(frame, self._knocked(homography)) if self.latest else 0.0
