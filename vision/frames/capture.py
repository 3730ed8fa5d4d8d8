"""A live source read through OpenCV by a thread of its own, which reconnects for as long as it is open."""

import contextlib
from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2

from vision.frames.frame import MOST_FPS, Image
from vision.frames.live import FIRST_FRAME_WITHIN_S, Live
from vision.frames.source import Fault

RETRY_EVERY_S = 0.5
# One bad frame is common on a USB camera, and reopening would cost seconds.
MOST_BAD_FRAMES = 3


@dataclass(frozen=True)
class WayIn:
    open: Callable[[], cv2.VideoCapture]
    patience_s: float  # how long it may be silent before it is opened again
    grab_waits: bool = True  # for the next frame; where it does not, `retrieve` does


class Captured(Live):
    _held = False

    def hold(self, held: bool) -> None:
        with self._changed:
            if held != self._held:
                self._held = held
                self._waiting = self._fault = None
                self._due_by = self._clock() + FIRST_FRAME_WITHIN_S

    @abstractmethod
    def _ways_in(self) -> Sequence[WayIn]:
        """Best first."""

    @abstractmethod
    def _diagnose(self, *, opened: bool) -> Fault | None:
        """Why no way in gave a picture; None to let a stall be called in its own time."""

    @property
    def _wanted(self) -> bool:
        return not (self._held or self._closed.is_set())

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            if self._wanted and (fault := self._connect()) and self._wanted:
                self._fail(fault)
            self._closed.wait(RETRY_EVERY_S)

    def _connect(self) -> Fault | None:
        opened = False
        for way in self._ways_in():
            with contextlib.suppress(cv2.error):  # some drivers raise where others return False
                capture = way.open()
                try:
                    opened |= capture.isOpened()
                    if self._drain(capture, way) or not self._wanted:
                        return None
                finally:
                    capture.release()
        return self._diagnose(opened=opened)

    def _drain(self, capture: cv2.VideoCapture, way: WayIn) -> bool:
        """Takes every frame, so that none queues up, until they stop. Says whether any came."""
        worked = False
        bad_frames = 0
        next_at = came_at = self._clock()
        while bad_frames < MOST_BAD_FRAMES and self._wanted:
            asked_at = self._clock()
            good, bgr = self._take(capture, way, next_at)
            now = self._clock()
            if not good:
                timed_out = now - asked_at > RETRY_EVERY_S
                if timed_out and now - came_at > way.patience_s:
                    break
                bad_frames += not timed_out
                continue
            came_at = now
            self._count_frame()
            if bgr is not None and now >= next_at:
                # Up to a frame is carried over, so that a source near the limit is not halved by jitter.
                next_at = max(next_at + 1 / MOST_FPS, now)
                worked, bad_frames = True, 0
                if not self._deliver(bgr):
                    break
        return worked

    def _take(self, capture: cv2.VideoCapture, way: WayIn, next_at: float) -> tuple[bool, Image | None]:
        """Whether a frame came, and its picture unless it is too early to be worth converting."""
        if not capture.grab():
            return False, None
        if way.grab_waits and self._clock() < next_at:
            return True, None
        return capture.retrieve()
