"""What webcams, streams and phones share: the time of each frame, and noticing when they fail."""

from vision.frames.clock import Clock, ClockThroughSleep
from vision.frames.frame import Frame, Image
from vision.frames.newest import NewestFrame
from vision.frames.pulse import Freeze, Rate
from vision.frames.source import Fault, Health, Mode

STALLED_AFTER_S = 3.0
# Opening takes longer than any one frame, and a fault must still show within five seconds.
FIRST_FRAME_WITHIN_S = 4.5


class Live(NewestFrame):
    """`t` runs on through a fault or a sleep, so frames are always as far apart as they truly were."""

    def __init__(self, name: str, remedy: str, freeze: Freeze, clock: Clock | None) -> None:
        super().__init__(name)
        self._remedy = remedy
        self._freeze = freeze
        self._clock = clock or ClockThroughSleep()
        self._rate = Rate()
        self._first_at: float | None = None
        self._due_by = self._clock() + FIRST_FRAME_WITHIN_S
        self._size: tuple[int, int] | None = None
        self._promised: Mode | None = None
        self._fault: Fault | None = None

    def health(self) -> Health:
        with self._changed:
            fault = self._fault
            if fault is None and self._clock() > self._due_by:
                fault = self._stalled()
            measured = Mode(*self._size, None if fault else self._rate.fps()) if self._size else None
            return Health(None if self._finished else fault, measured, self._promised, self._ended)

    def _stalled(self) -> Fault:
        what = "has stopped sending pictures" if self._size else "has sent no picture"
        return Fault("stalled", f"{self._subject} {what}.", self._remedy)

    @property
    def _subject(self) -> str:
        return self.name[0].upper() + self.name[1:]

    def _count_frame(self) -> None:
        with self._changed:
            now = self._clock()
            if now > self._due_by:
                self._rate = Rate()  # or the gap would pass for a slow camera
            self._rate.tick(now)
            self._due_by = now + STALLED_AFTER_S

    def _deliver(self, bgr: Image) -> bool:
        """Hands a picture on, unless the source has frozen."""
        with self._changed:
            now = self._clock()
            if self._freeze.frozen(bgr, now):
                self._fault = Fault(
                    "frozen", f"{self._subject} keeps sending the same picture.", self._remedy
                )
                return False
            if self._first_at is None:
                self._first_at = now
            self._fault = None
            self._size = bgr.shape[1], bgr.shape[0]
            self._offer(Frame(bgr, now - self._first_at))
            return True

    def _fail(self, fault: Fault) -> None:
        with self._changed:
            self._fault = fault
            self._rate = Rate()
