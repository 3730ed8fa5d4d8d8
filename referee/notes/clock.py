"""Waiting, without reading any clock."""

from dataclasses import dataclass
from math import inf


@dataclass
class Clock:
    now: float = 0.0
    due: float = inf  # when the table must next be reviewed
    replaying: bool = False  # it runs through a log, with nobody listening

    def passed(self, moment: float) -> bool:
        """Whether the moment has come. If not, a review is booked for exactly then.

        So decisions bear the same times however often the caller lets time pass.
        """
        if self.now >= moment:
            return True
        self.due = min(self.due, moment)
        return False
