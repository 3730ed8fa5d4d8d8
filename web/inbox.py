"""Hands commands, rulings and frames to the application, when several devices send them at once."""

import threading
import time
from collections.abc import Callable

from referee.rulings import Ruling
from web.commands import Command
from web.protocol import Application

REMEMBERED = 100
CAMERA_HELD_S = 3.0


class Inbox:
    def __init__(self, application: Application) -> None:
        self._application = application
        self._lock = threading.Lock()
        self._shown_at: dict[Command | Ruling, int] = {}
        self._camera_lock = threading.Lock()
        self._camera = ""
        self._camera_until = 0.0

    def do(self, command: Command, seen: int | None) -> bool:
        return self._once(command, seen, lambda: self._application.do(command))

    def rule(self, ruling: Ruling, seen: int | None) -> bool:
        return self._once(ruling, seen, lambda: self._application.rule(ruling))

    def _once(self, wish: Command | Ruling, seen: int | None, apply: Callable[[], None]) -> bool:
        """A sender who had not yet seen this very thing done wanted it once, not twice."""
        with self._lock:
            if seen is not None and seen < self._shown_at.get(wish, seen):
                return False
            apply()
            self._shown_at.pop(wish, None)
            self._shown_at[wish] = self._application.snapshot().revision
            if len(self._shown_at) > REMEMBERED:
                del self._shown_at[next(iter(self._shown_at))]
            return True

    def frame(self, jpeg: bytes, sender: str) -> bool:
        """One phone is the camera until it falls silent: two would look like a table that jumps about."""
        with self._camera_lock:
            if sender != self._camera and time.monotonic() < self._camera_until:
                return False
            self._application.phone_frame(jpeg)
            self._camera, self._camera_until = sender, time.monotonic() + CAMERA_HELD_S
            return True
