"""Pictures and a clock for testing live sources."""

import time

import numpy as np

PATIENCE_S = 60
_random = np.random.default_rng(0)


def grainy(_t=0, size=(160, 120)):
    """A still table as a sensor sees it: never the same twice."""
    return _random.integers(100, 120, (size[1], size[0], 3), dtype=np.uint8)


def until(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result


def fault_of(source, kind):
    return until(lambda: (fault := source.health().fault) and fault.kind == kind and fault)


class Clock:
    """Moves only when it is told to."""

    now = 1000.0

    def __call__(self):
        return self.now
