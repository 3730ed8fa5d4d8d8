"""What the operating system needs from the main thread while the page is served."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Self

from wakepy import keep

from vision.frames.cameras import ask_permission, notice_new_cameras
from web.snapshots import Snapshot

# A Pelman that was left running must not keep the screen lit all night.
AWAKE_FOR_S = 30 * 60
CAMERAS_EVERY_S = 2.0
MAY_SLEEP = "this computer cannot be kept awake. Turn off its sleep timer for the game."


class Laptop:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self._warn = warn
        self._wake_lock: ExitStack | None = None
        self._play: object = None
        self._played_at = time.monotonic()
        self._cameras_due = 0.0
        self._asked_permission = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._let_sleep()

    def tend(self, snapshot: Snapshot) -> None:
        """To be called every second or so."""
        now = time.monotonic()
        if (play := (snapshot.game, snapshot.setup)) != self._play:
            self._play, self._played_at = play, now
        if now - self._played_at < AWAKE_FOR_S:
            self._stay_awake()
        else:
            self._let_sleep()
        if now >= self._cameras_due:
            self._cameras_due = now + CAMERAS_EVERY_S
            notice_new_cameras()
        # A camera chosen on the page is opened by another thread, which macOS refuses without asking.
        if not self._asked_permission and any(banner.kind == "refused" for banner in snapshot.banners):
            self._asked_permission = True
            ask_permission()

    def _stay_awake(self) -> None:
        """Nobody touches the keys during a game, and a hidden tab gets no wake lock."""
        if self._wake_lock is None:
            self._wake_lock = ExitStack()
            self._wake_lock.enter_context(keep.presenting(on_fail=lambda _: self._warn(MAY_SLEEP)))

    def _let_sleep(self) -> None:
        if self._wake_lock is not None:
            self._wake_lock.close()
            self._wake_lock = None
