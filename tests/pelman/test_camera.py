"""Changing, holding and timing the source in use."""

import cv2
import pytest

from pelman.live.camera import Camera
from tests.mjpeg import MjpegServer
from tests.vision.frames.fakes import Clock, grainy, until
from tests.vision.frames.machine import machine as machine
from tests.vision.frames.test_video import record
from vision.frames.opening import open_source
from vision.frames.phone import Phone
from vision.frames.source import SourceError

JPEG = cv2.imencode(".jpg", grainy())[1].tobytes()


def next_frame(camera):
    return until(lambda: camera.read(0.1))


def test_the_rate_is_that_of_the_frames_taken_and_a_stall_shows_as_a_gap():
    clock = Clock()
    camera = Camera(Phone(clock))

    def film(seconds, take_every):
        for number in range(1, 25 * seconds + 1):
            clock.now += 1 / 25
            camera.source.push(JPEG)
            if number % take_every == 0:
                camera.read(0)

    film(5, take_every=5)
    assert (camera.fps, camera.health().measured.fps) == pytest.approx((5, 25))
    before = camera.now
    film(7, take_every=25 * 7)
    assert (camera.now - before, camera.fps) == pytest.approx((7, 1 / 7))
    clock.now += 4
    assert camera.fps is None


def test_a_webcam_is_off_while_a_phone_has_its_place_and_comes_back_on_the_same_clock(machine):
    camera = Camera(machine.webcam())
    next_frame(camera)
    camera.choose("phone")
    until(lambda: not any(capture.open for capture in machine.captures))
    camera.source.push(JPEG)
    left_at = next_frame(camera).t
    machine.clock.now += 600
    assert camera.choices() == ["Integrated Camera", "C920 Pro"]
    camera.choose("C920 Pro")
    assert camera.trouble() is None
    assert next_frame(camera).t == pytest.approx(left_at)
    camera.close()


def test_a_stream_that_a_phone_displaced_can_be_chosen_again_by_its_safe_name():
    with MjpegServer(grainy, login="ann:hunter2") as stream:
        camera = Camera(open_source(stream.url))
        next_frame(camera)
        camera.choose("phone")
        with pytest.raises(SourceError):
            camera.choose("No such camera")
        (name,) = camera.choices()
        assert (camera.name, "hunter2" in name) == ("phone", False)
        camera.choose(name)
        assert next_frame(camera).bgr.shape == (120, 160, 3)
        assert camera.choices() == []
        camera.close()


def test_a_held_film_gives_no_frames_and_can_still_be_closed(tmp_path):
    camera = Camera(open_source(str(record(tmp_path / "a.avi", "MJPG"))))
    camera.hold(True)
    assert (camera.read(0.3), camera.trouble()) == (None, None)
    camera.close()
    assert camera.health().ended


def test_a_real_camera_is_not_held(machine):
    camera = Camera(machine.webcam())
    camera.hold(True)
    assert next_frame(camera).t < next_frame(camera).t
    camera.close()
