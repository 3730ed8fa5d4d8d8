"""The phone, and with it the watch that is kept on every live source, against a clock that the test moves."""

import time
from itertools import takewhile
from pathlib import Path

import cv2
import pytest

from tests.vision.frames.fakes import Clock, grainy
from vision.frames.opening import open_source
from vision.frames.phone import Phone
from vision.frames.pulse import Freeze
from vision.frames.source import Health, Mode
from vision.frames.video import Video
from vision.photos.loading import PhotoError

SHARED = Path(__file__).parents[4] / "shared"


class Filming:
    def __init__(self):
        self.clock = Clock()
        self.phone = Phone(self.clock)

    def send(self, seconds, picture_at=grainy, fps=10):
        """Returns the kinds of fault that showed meanwhile."""
        faults = set()
        for number in range(round(seconds * fps)):
            self.clock.now += 1 / fps
            self.phone.push(cv2.imencode(".jpg", picture_at(number / fps))[1].tobytes())
            faults.add(self.fault)
        return faults - {None}

    @property
    def fault(self):
        fault = self.phone.health().fault
        return fault and fault.kind


@pytest.fixture
def filming():
    return Filming()


def test_phone_is_the_name_of_a_source():
    assert isinstance(open_source("Phone"), Phone)


def test_waiting_for_a_phone_is_no_fault(filming):
    filming.clock.now += 600
    assert (filming.phone.health(), filming.phone.read(0)) == (Health(), None)


def test_only_the_newest_frame_is_kept(filming):
    filming.send(1)
    assert filming.phone.read().t == pytest.approx(0.9)
    assert filming.phone.read(0) is None


def test_size_and_rate_are_measured_and_follow_a_turn(filming):
    filming.send(3, fps=8)
    assert filming.phone.health().measured == Mode(160, 120, pytest.approx(8))
    filming.send(5, lambda t: grainy(size=(120, 160)), fps=4)
    assert filming.phone.health().measured == Mode(120, 160, pytest.approx(4))


def test_a_locked_phone_is_noticed_and_carries_on(filming):
    filming.send(3)
    filming.clock.now += 3.5
    assert filming.fault == "stalled"
    assert "Unlock" in filming.phone.health().fault.remedy
    assert filming.send(0.1) == set()
    assert filming.phone.read().t == pytest.approx(6.5)
    filming.send(2.5)
    assert filming.phone.health().measured.fps == pytest.approx(10)


@pytest.mark.parametrize("fps", [2, 5, 30])
def test_a_stuck_picture_is_noticed_and_carries_on(filming, fps):
    stuck = grainy()
    assert filming.send(4, fps=fps) == set()
    filming.send(4.5, lambda t: stuck, fps)
    assert filming.fault == "frozen"
    assert filming.send(1, fps=fps) == set()


def test_a_quiet_table_is_not_frozen_though_compression_repeats_it_exactly(filming):
    table = grainy()

    def hand(t):
        picture = table.copy()
        picture[40:60, int(t * 10) :][:, :20] = 220
        return picture

    def key_frames(t):
        return table + int(t) % 2 * 3

    def lamp(t):
        return table + int(t * 20)

    assert filming.send(8, lambda t: table) == set()
    assert filming.send(8, key_frames) | filming.send(8, lambda t: table) == set()
    assert filming.send(5, hand) | filming.send(8, lambda t: table) == set()
    assert filming.send(40, lambda t: table, fps=2) == set()
    assert filming.send(4, lamp) | filming.send(8, lambda t: table) == set()


@pytest.mark.skipif(not SHARED.exists(), reason="needs the videos in ../shared")
@pytest.mark.parametrize("name", ["clips/codenames-fromjag/codenames.mp4", "films/calm-24.mp4"])
def test_compressed_footage_that_keeps_some_grain_is_frozen_only_when_it_sticks(name):
    freeze = Freeze(expect_grain=False)
    with Video(SHARED / name) as video:
        for frame in takewhile(lambda frame: frame.t < 4, video):
            assert not freeze.frozen(frame.bgr, frame.t)
    assert freeze.frozen(frame.bgr, frame.t + 4)


def test_a_bad_frame_is_refused_and_the_last_good_one_kept(filming):
    filming.send(0.1)
    with pytest.raises(PhotoError, match="not a JPEG"):
        filming.phone.push(b"hello")
    assert filming.phone.read().t == 0


def test_the_frames_show_how_long_the_laptop_slept_but_not_the_clocks_going_back(monkeypatch):
    awake, time_of_day = Clock(), Clock()  # on macOS and Linux the first stands during sleep
    monkeypatch.setattr(time, "monotonic", awake)
    monkeypatch.setattr(time, "time", time_of_day)
    phone = Phone()

    def t_after(awake_s, by_the_day_s):
        awake.now += awake_s
        time_of_day.now += by_the_day_s
        phone.push(cv2.imencode(".jpg", grainy())[1].tobytes())
        return phone.read(0).t

    assert [t_after(0, 0), t_after(1, 1), t_after(1, 61), t_after(1, -3600), t_after(1, 1)] == [
        0,
        1,
        62,
        63,
        64,
    ]
