"""A live source read through OpenCV by a thread of its own, which reconnects for as long as it is open."""

import contextlib
from abc import abstractmethod

import cv2

from vision.frames.live import Live
from vision.frames.source import Fault

RETRY_EVERY_S = 0.5
# Five looks at the shortest reveal are enough, and decoding HD at 30 a second keeps a laptop's fan running.
MOST_FPS = 15.0
# One bad frame is common on a USB camera, and reopening would cost seconds.
MOST_BAD_FRAMES = 3


class Captured(Live):
    @abstractmethod
    def _connect(self) -> cv2.VideoCapture: ...

    @abstractmethod
    def _diagnose(self, *, was_working: bool) -> Fault | None:
        """Why there is no picture; None to let a stall be called in its own time."""

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            was_working = False
            with contextlib.suppress(cv2.error):  # some drivers raise where others return False
                capture = self._connect()
                try:
                    was_working = self._drain(capture)
                finally:
                    capture.release()
            if not self._closed.is_set() and (fault := self._diagnose(was_working=was_working)):
                self._fail(fault)
            self._closed.wait(RETRY_EVERY_S)

    def _drain(self, capture: cv2.VideoCapture) -> bool:
        """Takes every frame, so that none queues up, until they stop. Says whether any came."""
        worked = False
        bad_frames = 0
        next_at = self._clock()
        while bad_frames < MOST_BAD_FRAMES and not self._closed.is_set():
            asked_at = self._clock()
            if not capture.grab():
                if self._clock() - asked_at > RETRY_EVERY_S:
                    break  # a time-out, not a bad frame
                bad_frames += 1
                continue
            self._count_frame()
            now = self._clock()
            if now < next_at:
                continue
            # Up to a frame is carried over, so that a source near the limit is not halved by jitter.
            next_at = max(next_at + 1 / MOST_FPS, now)
            good, bgr = capture.retrieve()
            bad_frames = 0 if good else bad_frames + 1
            if good:
                worked = True
                if not self._deliver(bgr):
                    break
        return worked
