"""Whichever source is in use, on one clock that runs on when it is changed for another."""

import time

from vision.frames.cameras import list_cameras
from vision.frames.frame import Frame
from vision.frames.opening import open_source
from vision.frames.phone import Phone
from vision.frames.playback import Playback
from vision.frames.pulse import Rate
from vision.frames.source import Health, Source
from vision.frames.webcam import Webcam
from web.snapshots import PHONE, Notice

NO_CAMERA = Notice("no_camera", "No camera was found.", "Plug one in and choose it, or use a phone.")


class Camera:
    def __init__(self, source: Source | None) -> None:
        self.source = source
        self.now = 0.0  # the time of the latest frame
        self._offset: float | None = 0.0  # None until a source that is taken up again gives its time
        self._looks = Rate()
        # What a phone displaced. The page could not open a stream or a file again by its name.
        self._set_aside: Source | None = None

    @property
    def name(self) -> str | None:
        if self.source is None:
            return None
        return PHONE if isinstance(self.source, Phone) else self.source.name

    @property
    def fps(self) -> float | None:
        """The frames that were taken to be looked at. On a busy computer the source sends more."""
        return None if self.trouble() else self._looks.fps()

    def read(self, wait_s: float) -> Frame | None:
        if self.source is None or self.source.health().ended:
            time.sleep(wait_s)
            return None
        frame = self.source.read(wait_s)
        if frame is None:
            return None
        if self._offset is None:
            self._offset = self.now - frame.t
        self.now = self._offset + frame.t
        self._looks.tick(self.now)
        return Frame(frame.bgr, self.now)

    def hold(self, held: bool) -> None:
        """A film waits while the game is paused. A real table does not, so a real camera goes on looking."""
        if isinstance(self.source, Playback):
            self.source.hold(held)

    def choices(self) -> list[str]:
        """The names that `choose` takes, beside the phone's. Safe to call from any thread."""
        names = [camera.name for camera in list_cameras()]
        aside = self._set_aside
        return names if aside is None or isinstance(aside, Webcam) else [*names, aside.name]

    def choose(self, name: str) -> None:
        """Raises SourceError, and keeps the source in use, if there is no such camera."""
        if self._set_aside is not None and name == self._set_aside.name:
            source, self._set_aside = self._set_aside, None
            source.hold(False)
            self.change_to(source)
            self._offset = None
            return
        source = open_source(name)
        if isinstance(source, Phone) and self.source is not None and self.name != PHONE:
            self._set_aside = self.source
            self._set_aside.hold(True)
            self._take_up(source)
        else:
            self.change_to(source)

    def change_to(self, source: Source) -> None:
        self.close()
        self._take_up(source)

    def health(self) -> Health:
        return self.source.health() if self.source else Health()

    def trouble(self) -> Notice | None:
        """Why no frames are coming, if none are."""
        health = self.health()
        if self.name is None:
            return NO_CAMERA
        if health.fault:
            return Notice(health.fault.kind, health.fault.problem, health.fault.remedy)
        if health.ended:
            return Notice("ended", health.warning or f"No more pictures will come from {self.name}.")
        return None

    def close(self) -> None:
        for source in (self.source, self._set_aside):
            if source is not None:
                source.close()
        self._set_aside = None

    def _take_up(self, source: Source) -> None:
        self.source, self._offset, self._looks = source, self.now, Rate()
