"""A computer with webcams: a fake of OpenCV's capture, with each backend's ways, and of the device list."""

import threading
import time
from types import SimpleNamespace

import cv2
import pytest

from tests.vision.frames.fakes import Clock, grainy
from vision.frames import cameras, webcam

MJPG = cv2.VideoWriter.fourcc(*"MJPG")
MAC_GRAB_GIVES_UP_S = 1


class Machine:
    """Its cameras agree to anything, then send 160x120 at `fps` by a clock of their own."""

    def __init__(self, path):
        self.names = {0: "Integrated Camera", 2: "C920 Pro"}
        self.backends = (cv2.CAP_V4L2,)
        self.path = path
        self.clock = Clock()
        self.picture = grainy
        self.fps = 5
        self.warm_up_s = 0  # after each opening, on a Mac
        self.opens = self.sends = lambda backend: True
        self.answers = True
        self.permitted = True
        self.flowing = threading.Event()
        self.flowing.set()
        self.hung = False
        self.captures = []
        self.grabs = self.sent = self.converted = 0
        self._listed = dict(self.names)

    def enumerate(self, backend):
        if backend != cv2.CAP_AVFOUNDATION or threading.current_thread() is threading.main_thread():
            self._listed = dict(self.names)
        return [SimpleNamespace(index=i, name=name, path=str(self.path)) for i, name in self._listed.items()]

    def webcam(self):
        return webcam.Webcam(cameras.find_camera("C920"), self.clock)


class Capture:
    def __init__(self, machine, index=None, backend=None, settings=()):
        self.machine, self.index, self.backend = machine, index, backend
        self.open = index in machine.names and machine.opens(backend) and machine.permitted
        self.settings = dict(zip(settings[::2], settings[1::2], strict=True))
        self.thread = threading.current_thread()
        self.ready_at = machine.clock.now + machine.warm_up_s
        if self.thread is threading.main_thread():  # a Mac asks, and this open has failed meanwhile
            machine.permitted = True
        machine.captures.append(self)

    def isOpened(self):
        return self.open

    def set(self, setting, value):
        self.settings[setting] = value
        if (self.backend, setting) == (cv2.CAP_DSHOW, cv2.CAP_PROP_FPS):
            self.settings.pop(cv2.CAP_PROP_FOURCC, None)
        return True

    def get(self, setting):
        return self.settings.get(setting, -1) if self.machine.answers else -1

    def grab(self):
        machine = self.machine
        machine.grabs += 1
        if not machine.flowing.is_set():
            machine.hung = True
            machine.flowing.wait()
        if not (self.open and self.index in machine.names and machine.sends(self.backend)):
            return False
        if self.backend == cv2.CAP_DSHOW:
            return True
        if self.backend == cv2.CAP_AVFOUNDATION and machine.clock.now + MAC_GRAB_GIVES_UP_S < self.ready_at:
            machine.clock.now += MAC_GRAB_GIVES_UP_S
            return False
        self._wait_for_a_frame()
        return True

    def retrieve(self):
        if self.backend == cv2.CAP_DSHOW:
            self._wait_for_a_frame()
        self.machine.converted += 1
        return True, self.machine.picture()

    def release(self):
        self.open = False

    def _wait_for_a_frame(self):
        time.sleep(0.002)
        self.machine.clock.now += 1 / self.machine.fps
        self.machine.sent += 1


@pytest.fixture
def machine(monkeypatch, tmp_path):
    (tmp_path / "video").touch()
    machine = Machine(tmp_path / "video")
    monkeypatch.setattr(cameras, "enumerate_cameras", machine.enumerate)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *arguments: Capture(machine, *arguments))
    for module in (cameras, webcam):
        monkeypatch.setattr(module, "backends", lambda: machine.backends)
    return machine
