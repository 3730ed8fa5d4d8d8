"""The time of live frames."""

import threading
import time
from collections.abc import Callable

Clock = Callable[[], float]

# Less than this is the time of day being corrected.
SHORTEST_SLEEP_S = 1.0


class ClockThroughSleep:
    """`time.monotonic`, plus the time that the laptop slept, which macOS and Linux leave out of it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._day_ahead_s = time.time() - time.monotonic()
        self._slept_s = 0.0

    def __call__(self) -> float:
        with self._lock:
            awake_s = time.monotonic()
            before, self._day_ahead_s = self._day_ahead_s, time.time() - awake_s
            if self._day_ahead_s - before > SHORTEST_SLEEP_S:
                self._slept_s += self._day_ahead_s - before
            return awake_s + self._slept_s
