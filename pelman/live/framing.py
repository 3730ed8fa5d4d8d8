"""The players' word on the deal, and when the tracker is started again to take it in."""

import math
from dataclasses import replace

import numpy as np

from pelman.live.sitting import Sitting
from vision.frames.frame import Frame
from vision.scene import Hints, Scene

# In seconds.
OUTLINES_LINGER = 1.5  # a new tracker has none at first, and taps must go on meaning what they seem to
TRY_SETTLES_IN = 1.5
LONGEST_WAIT_FOR_A_TRY = 10.0  # the "face" may be the very thing that is being dropped

TURNED_BEYOND_DEGREES = 30


class Framing:
    """A new tracker would lose a try that is under way, so new hints wait until it is over."""

    def __init__(self, sitting: Sitting) -> None:
        self.scene = sitting.scene
        self._sitting = sitting
        self._wanted: Hints | None = None
        self._upright: bool | None = None
        self._now = self._asked_at = 0.0
        self._face_at = self._retracked_at = -math.inf

    @property
    def hints(self) -> Hints:
        return self._wanted or self._sitting.hints

    def change(self, hints: Hints) -> None:
        self._wanted, self._asked_at = None if hints == self._sitting.hints else hints, self._now
        self._apply()

    def start_afresh(self) -> None:
        """For another view of the table, in which the spots that were tapped mean nothing."""
        self._sitting.retrack(Hints(self.hints.deck, self.hints.study))
        self.scene, self._wanted = Scene(), None

    def see(self, frame: Frame) -> None:
        sitting, self._now = self._sitting, frame.t
        was_upright, self._upright = self._upright, frame.bgr.shape[0] > frame.bgr.shape[1]
        # Rows and columns are named as the picture lies when play begins, and stay so whatever happens later.
        if sitting.before_first_card and (
            was_upright not in (None, self._upright) or _has_turned(self.scene)
        ):
            self.start_afresh()
        sitting.see(frame)
        if sitting.game.view().faces:
            self._face_at = frame.t
        self._apply()
        scene = sitting.scene
        if scene.outlines or frame.t >= self._retracked_at + OUTLINES_LINGER:
            self.scene = scene

    def for_next_game(self) -> Hints:
        return replace(self.hints, added=(), dropped=())

    def _apply(self) -> None:
        due = min(self._face_at + TRY_SETTLES_IN, self._asked_at + LONGEST_WAIT_FOR_A_TRY)
        if self._wanted and self._now >= due:
            self._sitting.retrack(self._wanted)
            self._wanted, self._retracked_at = None, self._now


def _has_turned(scene: Scene) -> bool:
    if scene.plane is None or scene.opening_plane is None or not scene.outlines:
        return False
    spot = scene.plane.to_table(scene.outlines[0].corners_px.mean(axis=0))
    along_a_row = spot + np.array([(0, 0), (1, 0)])
    now, then = (
        complex(*np.diff(each.to_pixels(along_a_row), axis=0)[0])
        for each in (scene.plane, scene.opening_plane)
    )
    return bool(abs(np.angle(now / then, deg=True)) > TURNED_BEYOND_DEGREES)
