"""Webcams, against a fake of OpenCV's capture and of the list of devices."""

import threading

import cv2
import pytest

from tests.vision.frames.fakes import fault_of, grainy, until
from tests.vision.frames.machine import MJPG
from tests.vision.frames.machine import machine as machine
from vision.frames.cameras import find_camera, list_cameras
from vision.frames.opening import open_source
from vision.frames.source import Mode, SourceError


def test_twin_cameras_get_names_of_their_own(machine):
    machine.names[4] = "C920 Pro"
    assert [camera.name for camera in list_cameras()] == ["Integrated Camera", "C920 Pro", "C920 Pro (2)"]
    assert find_camera("C920 Pro").index == 2
    with pytest.raises(SourceError, match="More than one"):
        find_camera("920")


@pytest.mark.parametrize(
    ("typed", "name"),
    [(None, "Integrated Camera"), ("2", "C920 Pro"), ("c920", "C920 Pro"), ("/dev/video2", "C920 Pro")],
)
def test_a_camera_is_chosen_by_name_or_index(machine, typed, name):
    with open_source(typed) as source:
        assert until(source.read)
        assert machine.names[machine.captures[-1].index] == source.name == name


def test_an_unknown_camera_gets_the_list_and_no_camera_a_next_step(machine):
    with pytest.raises(SourceError, match=r"no camera 9\. Choose from: Integrated Camera, C920 Pro"):
        open_source("9")
    machine.names = {}
    with pytest.raises(SourceError, match=r"No camera was found\..*pelman demo"):
        open_source()


def test_what_is_measured_stands_beside_what_was_promised(machine):
    with machine.webcam() as source:
        until(lambda: (measured := source.health().measured) and measured.fps)
        assert source.health().measured == Mode(160, 120, pytest.approx(5))
        assert source.health().promised == Mode(1920, 1080, 30)
    assert machine.captures[0].settings[cv2.CAP_PROP_FOURCC] == MJPG
    assert until(lambda: not any(capture.open for capture in machine.captures))


def test_a_driver_that_cannot_say_has_promised_nothing(machine):
    machine.answers = False
    with machine.webcam() as source:
        until(source.read)
        assert source.health().promised is None


def test_an_unplugged_camera_is_found_again_by_name(machine):
    with machine.webcam() as source:
        before = until(source.read)
        machine.names = {0: "Integrated Camera"}
        assert fault_of(source, "unplugged").problem == "C920 Pro is unplugged."
        source.read(0)
        machine.names = {2: "Integrated Camera", 5: "C920 Pro"}
        assert until(source.read).t > before.t
        assert (source.health().fault, machine.captures[-1].index) == (None, 5)


def test_a_repeating_camera_is_frozen_within_five_seconds_and_is_reopened(machine):
    stuck = grainy()
    machine.picture = lambda: stuck
    began = machine.clock.now
    with machine.webcam() as source:
        fault_of(source, "frozen")
        assert source.read().t < 5
        until(lambda: len(machine.captures) > 1 and machine.clock.now > began + 3.5)
        assert source.health().fault.kind == "frozen"
        machine.picture = grainy
        until(lambda: source.health().fault is None)


@pytest.mark.parametrize("worked", [True, False])
def test_a_hung_driver_is_stalled_within_five_seconds(machine, worked):
    if not worked:
        machine.flowing.clear()
    with machine.webcam() as source:
        if worked:
            until(source.read)
            machine.flowing.clear()
        until(lambda: machine.hung)
        assert source.health().fault is None
        machine.clock.now += 4.9
        assert source.health().fault.kind == "stalled"
        machine.flowing.set()
        until(lambda: source.health().fault is None)


def test_a_driver_that_raises_is_opened_again(machine):
    def broken():
        machine.picture = grainy
        raise cv2.error("bad frame")

    machine.picture = broken
    with machine.webcam() as source:
        assert until(source.read)


@pytest.mark.parametrize(
    ("backend", "may_open", "kind", "remedy"),
    [
        (cv2.CAP_V4L2, True, "busy", "video call"),
        (cv2.CAP_V4L2, False, "refused", "video group"),
        (cv2.CAP_AVFOUNDATION, True, "refused", "System Settings"),
        (cv2.CAP_MSMF, True, "busy", "desktop apps"),
    ],
)
def test_a_camera_that_will_not_open_says_why_and_is_waited_for(machine, backend, may_open, kind, remedy):
    machine.backends = (backend,)
    machine.opens = lambda backend: False
    if not may_open:
        machine.path.unlink()
    with machine.webcam() as source:
        assert remedy in fault_of(source, kind).remedy
        machine.opens = lambda backend: True
        assert until(source.read)


def test_a_mac_asks_permission_on_the_main_thread(machine):
    machine.backends = (cv2.CAP_AVFOUNDATION,)
    with machine.webcam():
        assert machine.captures[0].thread is threading.main_thread()


def test_windows_falls_back_to_directshow(machine):
    machine.backends = (cv2.CAP_MSMF, cv2.CAP_DSHOW)
    machine.opens = lambda backend: backend == cv2.CAP_DSHOW
    assert len(list_cameras()) == 2
    with machine.webcam() as source:
        assert until(source.read)


def test_directshow_is_waited_on_and_not_asked_over_and_over(machine):
    machine.backends, machine.fps = (cv2.CAP_DSHOW,), 30
    with machine.webcam() as source:
        until(lambda: machine.grabs > 100)
        assert machine.grabs <= machine.sent + 2
        assert until(lambda: source.health().measured.fps) == pytest.approx(30)


def test_directshow_is_left_sending_hd_as_mjpg(machine):
    machine.backends = (cv2.CAP_DSHOW,)
    with machine.webcam() as source:
        until(source.read)
    settings = machine.captures[0].settings
    assert (settings.get(cv2.CAP_PROP_FOURCC), settings[cv2.CAP_PROP_FRAME_HEIGHT]) == (MJPG, 1080)


def test_frames_past_fifteen_a_second_are_not_converted(machine):
    machine.fps = 60
    with machine.webcam():
        until(lambda: machine.sent > 120)
    assert machine.converted / machine.sent == pytest.approx(1 / 4, abs=0.03)


def test_a_mac_camera_that_is_slow_to_start_is_waited_for_and_not_called_refused(machine):
    machine.backends, machine.warm_up_s = (cv2.CAP_AVFOUNDATION,), 3.5
    with machine.webcam() as source:
        until(lambda: source.read(0) or ((fault := source.health().fault) and fault.kind == "refused"))
        assert source.health().fault is None


def test_a_mac_camera_that_opens_and_stays_silent_has_stalled(machine):
    machine.backends, machine.warm_up_s = (cv2.CAP_AVFOUNDATION,), 1e9
    with machine.webcam() as source:
        until(lambda: len(machine.captures) > 2)
        assert source.health().fault.kind == "stalled"


def test_windows_falls_back_when_media_foundation_opens_but_sends_nothing(machine):
    machine.backends = (cv2.CAP_MSMF, cv2.CAP_DSHOW)
    machine.sends = lambda backend: backend == cv2.CAP_DSHOW
    with machine.webcam() as source:
        assert until(source.read)
