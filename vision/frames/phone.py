"""A phone's camera, whose frames the web server pushes in."""

import math

from vision.frames.clock import Clock
from vision.frames.live import Live
from vision.frames.pulse import Freeze
from vision.photos.loading import decode_frame

REMEDY = "Unlock the phone, bring Pelman's page back to the front and check its Wi-Fi."


class Phone(Live):
    def __init__(self, clock: Clock | None = None) -> None:
        super().__init__("the phone", REMEDY, Freeze(expect_grain=False), clock)
        self._due_by = math.inf  # scanning the code may take minutes, and that is no fault

    def push(self, jpeg: bytes) -> None:
        """Takes one frame, from any thread. Raises PhotoError unless it is a JPEG of a camera's size."""
        bgr = decode_frame(jpeg)
        self._count_frame()
        self._deliver(bgr)
