"""The hand-over from a thread that makes frames to a caller who wants only the newest."""

import threading
from collections.abc import Callable

from vision.frames.frame import Frame
from vision.frames.source import Source

# A driver may hang in a read. Its thread is then left behind, so that closing never hangs too.
CLOSING_WAIT_S = 1.0


class NewestFrame(Source):
    def __init__(self, name: str) -> None:
        self.name = name
        self._changed = threading.Condition()
        self._closed = threading.Event()
        self._waiting: Frame | None = None
        self._finished = False
        self._crash: Exception | None = None
        self._thread: threading.Thread | None = None

    def read(self, wait_s: float = 0.25) -> Frame | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._finished, wait_s)
            frame, self._waiting = self._waiting, None
            if frame is None and self._crash:
                crash, self._crash = self._crash, None
                raise crash
            return frame

    def close(self) -> None:
        self._closed.set()
        with self._changed:
            self._waiting = self._crash = None
            self._finish()
        if self._thread:
            self._thread.join(CLOSING_WAIT_S)

    @property
    def _ended(self) -> bool:
        with self._changed:
            return self._finished and self._waiting is None and self._crash is None

    def _offer(self, frame: Frame) -> None:
        with self._changed:
            if not self._finished:
                self._waiting = frame
                self._changed.notify_all()

    def _finish(self) -> None:
        with self._changed:
            self._finished = True
            self._changed.notify_all()

    def _start(self, work: Callable[[], None]) -> None:
        def run() -> None:
            try:
                work()
            except Exception as crash:  # raised again in the caller, where it will be seen
                self._crash = crash
            finally:
                self._finish()

        self._thread = threading.Thread(target=run, name=f"frames from {self.name}", daemon=True)
        self._thread.start()
