"""A camera plugged into this machine."""

import os
import threading
import time

import cv2

from vision.frames.cameras import Camera, ask_permission, backends, cameras_of
from vision.frames.capture import Captured
from vision.frames.live import Clock
from vision.frames.pulse import Freeze
from vision.frames.source import Fault, Mode

WANTED = Mode(1920, 1080, 30)
REMEDY = "Unplug it and plug it in again. Pelman will carry on by itself."
CLOSE_OTHERS = "Close other programs that use the camera, such as a video call."


class Webcam(Captured):
    def __init__(self, camera: Camera, clock: Clock = time.monotonic) -> None:
        super().__init__(camera.name, REMEDY, Freeze(expect_grain=True), clock)
        if threading.current_thread() is threading.main_thread():
            ask_permission()
        self._start(self._keep_connected)

    def _ways_in(self) -> list[Camera]:
        """Looked up afresh each time, since a camera plugged in again may come back at another index."""
        return [
            camera for backend in backends() for camera in cameras_of(backend) if camera.name == self.name
        ]

    def _connect(self) -> cv2.VideoCapture:
        for camera in self._ways_in():
            capture = cv2.VideoCapture(camera.index, camera.backend)
            if capture.isOpened():
                _ask_for_hd(capture)
                if capture.grab():
                    self._promised = _promise(capture)
                    return capture
            capture.release()
        return cv2.VideoCapture()

    def _diagnose(self, *, was_working: bool) -> Fault | None:
        ways_in = self._ways_in()
        if not ways_in:
            return Fault("unplugged", f"{self._subject} is unplugged.", "Plug it in again to carry on.")
        if was_working:
            return None
        camera = ways_in[0]
        not_allowed = f"Pelman is not allowed to use {self.name}."
        # Any number of programs can share a Mac's camera, so one that will not open has been refused.
        if camera.backend == cv2.CAP_AVFOUNDATION:
            remedy = "Allow your terminal under System Settings, Privacy & Security, Camera."
            return Fault("refused", not_allowed, remedy)
        if camera.backend != cv2.CAP_V4L2:
            remedy = f"{CLOSE_OTHERS} Check too that Settings, Privacy, Camera allows desktop apps."
            return Fault("busy", f"{self._subject} is in use, or blocked by Windows.", remedy)
        if not os.access(camera.path, os.R_OK | os.W_OK):
            return Fault("refused", not_allowed, "Add yourself to the video group, then log in again.")
        return Fault("busy", f"{self._subject} is in use by another program.", CLOSE_OTHERS)


def _ask_for_hd(capture: cv2.VideoCapture) -> None:
    # Uncompressed, USB 2 carries only about five HD frames a second.
    capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED.width)
    capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED.height)
    capture.set(cv2.CAP_PROP_FPS, WANTED.fps or 0)


def _promise(capture: cv2.VideoCapture) -> Mode | None:
    """What the driver says it will send. Where it cannot say, OpenCV 4 gives 0 and OpenCV 5 gives -1."""
    width, height, fps = map(
        capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FPS)
    )
    return Mode(int(width), int(height), fps if fps > 0 else None) if width > 0 and height > 0 else None
