"""Whether a live picture is alive: how fast frames come, and whether they are still new ones."""

from collections import deque

import numpy as np

from vision.frames.frame import Image

RATE_OVER_S = 4.0
# A camera's first frames come unevenly, and its rate is not worth quoting until they are past.
RATE_AFTER_S = 2.0
FROZEN_AFTER_S = 3.0
# Grain alters nearly every tile; half allows for black bars and burnt-out white. Light compression leaves
# grain that reaches each tile only every few frames, but some tiles in every frame.
GRAINY_SHARE_OF_TILES = 0.5
GRAIN_WITHIN_S = 0.5
LEAST_SHARE_A_FRAME = 0.1
# Longer than the change of light or knock that alters all of a compressed picture for a moment.
GRAINY_AFTER_S = 2.0
# A source that has held some or all of its picture still is given the benefit of the doubt for this long.
HOLDS_STILL_FOR_S = 30.0
TILES_A_SIDE = 8
SAMPLES_A_TILE_SIDE = 12


class Rate:
    def __init__(self) -> None:
        self._times: deque[float] = deque()

    def tick(self, now: float) -> None:
        self._times.append(now)
        while len(self._times) > 1 and self._times[1] <= now - RATE_OVER_S:  # a long gap still counts
            self._times.popleft()

    def fps(self) -> float | None:
        span_s = self._times[-1] - self._times[0] if self._times else 0.0
        return (len(self._times) - 1) / span_s if span_s >= RATE_AFTER_S else None


class Freeze:
    """Tells a stuck picture from a quiet table.

    A sensor's grain makes every frame differ all over, so exact repeats mean that it is stuck. But video
    compression repeats whatever lies still, exactly. It gives itself away whenever a hand moves and the rest
    of the picture does not change at all, and from such a source repeats mean nothing.
    """

    def __init__(self, *, expect_grain: bool) -> None:
        self._grainy = expect_grain
        self._samples: Image | None = None
        self._changed_at = np.zeros((TILES_A_SIDE, TILES_A_SIDE))
        self._grain_since = 0.0
        self._holds_still_until = -np.inf

    def frozen(self, bgr: Image, now: float) -> bool:
        before, self._samples = self._samples, _sample(bgr)
        if before is None:
            self._changed_at[:] = self._grain_since = now
            return False
        changed = (before != self._samples).any(axis=(1, 3))
        still_s = now - float(self._changed_at.max())
        if not changed.any():
            if still_s < FROZEN_AFTER_S:
                return False
            if not self._grainy:
                self._holds_still_until = now + HOLDS_STILL_FOR_S
            return self._grainy
        self._changed_at[changed] = now
        lately = now - self._changed_at <= GRAIN_WITHIN_S
        if changed.mean() < LEAST_SHARE_A_FRAME or lately.mean() < GRAINY_SHARE_OF_TILES:
            self._grainy, self._holds_still_until = False, now + HOLDS_STILL_FOR_S
        elif still_s > GRAIN_WITHIN_S:
            self._grain_since = now  # a lone change, such as a key frame, is not grain
        elif now - self._grain_since >= GRAINY_AFTER_S and now > self._holds_still_until:
            self._grainy = True
        return False


def _sample(bgr: Image) -> Image:
    """Single pixels, since averaging would smooth the grain away."""
    count = TILES_A_SIDE * SAMPLES_A_TILE_SIDE
    rows, columns = (np.linspace(0, side - 1, count).astype(int) for side in bgr.shape[:2])
    samples: Image = bgr[rows[:, None], columns]
    return samples.reshape(TILES_A_SIDE, SAMPLES_A_TILE_SIDE, TILES_A_SIDE, -1)
