"""The state of the camera and the light at each moment of a film."""

import math

from pelman.simulator.lens import Lens
from pelman.simulator.script import Knock, Light, Mishap, Outage, QuarterTurn

# A knocked camera swings past where it settles: seconds after the knock, and the share of the way.
WOBBLE = ((0.0, 0.5), (0.08, 1.25), (0.2, 1.0))


class Mishaps:
    def __init__(self, timed: list[tuple[float, Mishap]], lens: Lens, light: Light) -> None:
        self._lenses = [(-math.inf, lens)]
        self._lights = [(-math.inf, light)]
        self._quarter_turns: list[float] = []
        self._outages: list[tuple[float, Outage]] = []
        for t, mishap in sorted(timed, key=lambda each: each[0]):
            match mishap:
                case Knock((x, y), degrees):
                    steady = self._lenses[-1][1]
                    for delay, share in WOBBLE:
                        self._lenses.append(
                            (t + delay, steady.knocked((x * share, y * share), degrees * share))
                        )
                case Light():
                    self._lights.append((t, mishap))
                case QuarterTurn():
                    self._quarter_turns.append(t)
                case Outage():
                    self._outages.append((t, mishap))

    def lens(self, t: float) -> Lens:
        return next(lens for since, lens in reversed(self._lenses) if since <= t)

    def delivered_lens(self, t: float) -> Lens:
        """The lens, with any quarter turn of the finished picture."""
        lens = self.lens(t)
        for _ in range(self.quarter_turns(t)):
            lens = lens.quarter_turned()
        return lens

    def light(self, t: float) -> Light:
        return next(light for since, light in reversed(self._lights) if since <= t)

    def quarter_turns(self, t: float) -> int:
        return sum(since <= t for since in self._quarter_turns)

    def outage(self, t: float) -> str | None:
        return next((outage.kind for since, outage in self._outages if 0 <= t - since < outage.seconds), None)

    def blind_spells(self) -> list[tuple[float, Outage]]:
        return [(t, outage) for t, outage in self._outages if outage.kind != "blurred"]
