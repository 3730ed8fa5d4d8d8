"""A camera plugged into this machine."""

import os
import threading
from functools import partial
from itertools import chain

import cv2

from vision.frames.cameras import Camera, ask_permission, backends, cameras_of
from vision.frames.capture import Captured, WayIn
from vision.frames.clock import Clock
from vision.frames.pulse import Freeze
from vision.frames.source import Fault, Mode

# Uncompressed, USB 2 carries only about five HD frames a second.
WANTED = {
    cv2.CAP_PROP_FOURCC: cv2.VideoWriter.fourcc(*"MJPG"),
    cv2.CAP_PROP_FRAME_WIDTH: 1920,
    cv2.CAP_PROP_FRAME_HEIGHT: 1080,
}
WANTED_FPS = 30
# A Mac's grab gives up after a second. A slow camera needs longer, and reopening would start it over.
PATIENCE_S = 8.0
REMEDY = "Unplug it and plug it in again. Pelman will carry on by itself."
CLOSE_OTHERS = "Close other programs that use the camera, such as a video call."


class Webcam(Captured):
    def __init__(self, camera: Camera, clock: Clock | None = None) -> None:
        super().__init__(camera.name, REMEDY, Freeze(expect_grain=True), clock)
        if threading.current_thread() is threading.main_thread():
            ask_permission()
        self._start(self._keep_connected)

    def _listed(self) -> list[Camera]:
        """Looked up afresh each time, since a camera plugged in again may come back at another index."""
        return [
            camera for backend in backends() for camera in cameras_of(backend) if camera.name == self.name
        ]

    def _ways_in(self) -> list[WayIn]:
        return [
            WayIn(partial(self._open, camera), PATIENCE_S, grab_waits=camera.backend != cv2.CAP_DSHOW)
            for camera in self._listed()
        ]

    def _open(self, camera: Camera) -> cv2.VideoCapture:
        if camera.backend == cv2.CAP_DSHOW:
            # It restarts at each `set`, and forgets MJPG when it is given a rate.
            capture = cv2.VideoCapture(camera.index, camera.backend, list(chain(*WANTED.items())))
        else:
            # These would not open at all if the constructor were given a setting that the driver declines.
            capture = cv2.VideoCapture(camera.index, camera.backend)
            for setting, value in (*WANTED.items(), (cv2.CAP_PROP_FPS, WANTED_FPS)):
                capture.set(setting, value)
        if capture.isOpened():
            self._promised = _promise(capture)
        return capture

    def _diagnose(self, *, opened: bool) -> Fault | None:
        listed = self._listed()
        if not listed:
            return Fault("unplugged", f"{self._subject} is unplugged.", "Plug it in again to carry on.")
        camera = listed[0]
        not_allowed = f"Pelman is not allowed to use {self.name}."
        # Any number of programs can share a Mac's camera, so one that will not open has been refused.
        if camera.backend == cv2.CAP_AVFOUNDATION:
            remedy = "Allow your terminal under System Settings, Privacy & Security, Camera."
            return self._stalled() if opened else Fault("refused", not_allowed, remedy)
        if camera.backend != cv2.CAP_V4L2:
            remedy = f"{CLOSE_OTHERS} Check too that Settings, Privacy, Camera allows desktop apps."
            return Fault("busy", f"{self._subject} is in use, or blocked by Windows.", remedy)
        if not os.access(camera.path, os.R_OK | os.W_OK):
            return Fault("refused", not_allowed, "Add yourself to the video group, then log in again.")
        return Fault("busy", f"{self._subject} is in use by another program.", CLOSE_OTHERS)


def _promise(capture: cv2.VideoCapture) -> Mode | None:
    """What the driver says it will send. Where it cannot say, OpenCV 4 gives 0 and OpenCV 5 gives -1."""
    width, height, fps = map(
        capture.get, (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT, cv2.CAP_PROP_FPS)
    )
    return Mode(int(width), int(height), fps if fps > 0 else None) if width > 0 and height > 0 else None
