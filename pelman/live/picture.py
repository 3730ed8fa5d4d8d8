"""The live picture. It is encoded only when a page asks, and once however many do."""

import threading
import time
from dataclasses import dataclass

from pelman.jpeg import shrunk, to_jpeg
from pelman.masking import backs_only
from vision.frames.frame import Image
from vision.scene import Scene

# A fresh frame shows what everyone at the table can see. An older one may show a card since turned down.
FRESH_FOR_S = 1.0


@dataclass(frozen=True, eq=False)
class Shot:
    bgr: Image
    scene: Scene
    taken_at: float  # by `time.monotonic`


class LivePicture:
    def __init__(self) -> None:
        self.shot: Shot | None = None
        self._encoding = threading.Lock()
        self._encoded: tuple[Shot, bool, bytes] | None = None

    def jpeg(self, *, secrets: bool, frozen: bool) -> bytes | None:
        with self._encoding:
            shot = self.shot
            if shot is None:
                return None
            masked = secrets and (frozen or time.monotonic() - shot.taken_at > FRESH_FOR_S)
            if self._encoded is None or self._encoded[:2] != (shot, masked):
                bgr = backs_only(shot.bgr, shot.scene).bgr if masked else shot.bgr
                self._encoded = (shot, masked, to_jpeg(shrunk(bgr)))
            return self._encoded[2]
