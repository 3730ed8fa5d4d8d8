"""Whichever source is in use, on one clock that runs on when it is changed for another."""

import time

from vision.frames.frame import Frame
from vision.frames.phone import Phone
from vision.frames.source import Health, Source
from web.snapshots import PHONE, Notice

NO_CAMERA = Notice("no_camera", "No camera was found.", "Plug one in and choose it, or use a phone.")


class Camera:
    def __init__(self, source: Source | None) -> None:
        self.source = source
        self.now = 0.0  # the time of the latest frame
        self._offset = 0.0

    @property
    def name(self) -> str | None:
        if self.source is None:
            return None
        return PHONE if isinstance(self.source, Phone) else self.source.name

    def read(self, wait_s: float) -> Frame | None:
        if self.source is None or self.source.health().ended:
            time.sleep(wait_s)
            return None
        frame = self.source.read(wait_s)
        if frame is None:
            return None
        self.now = self._offset + frame.t
        return Frame(frame.bgr, self.now)

    def change_to(self, source: Source) -> None:
        self.close()
        self.source, self._offset = source, self.now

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
        if self.source is not None:
            self.source.close()
