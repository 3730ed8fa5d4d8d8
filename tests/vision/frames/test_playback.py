import time
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.vision.frames.fakes import until
from tests.vision.frames.test_video import VIDEOS, cut, record
from vision.frames import playback
from vision.frames.opening import open_source
from vision.frames.playback import PlayedFilm, PlayedVideo
from vision.frames.source import SourceError
from vision.frames.video import Video


def picture_at(t):
    return np.full((8, 12, 3), round(t * 10) % 256, np.uint8)


def test_a_video_never_runs_ahead_of_its_own_pace():
    began = time.monotonic()
    with open_source(str(VIDEOS / "variable.mp4")) as source:
        seen = [(frame.t, time.monotonic() - began) for frame in source]
    assert all(t <= elapsed + 0.02 for t, elapsed in seen)
    assert seen[-1][0] == pytest.approx(1.6)


def test_a_played_video_passes_on_its_warning(tmp_path):
    with PlayedVideo(Video(cut(record(tmp_path / "a.avi", "MJPG"), 0.5)), speed=20) as source:
        assert list(source)
        assert "truncated" in source.health().warning


def test_a_missing_video_is_not_taken_for_a_camera():
    with pytest.raises(SourceError, match=r"no file gone\.mp4"):
        open_source("gone.mp4")


def test_a_slow_reader_gets_only_the_newest_frame():
    drawn = []
    with PlayedFilm(lambda t: drawn.append(t) or picture_at(t), fps=10, speed=10) as source:
        assert drawn == []
        until(source.read)
        count = len(drawn)
        until(lambda: len(drawn) > count + 5)
        frame = source.read()
    assert frame.t >= drawn[count + 4]
    assert np.array_equal(frame.bgr, picture_at(frame.t))


def test_slow_drawing_skips_frames_rather_than_slowing_the_film():
    drawn = []

    def slowly(t):
        drawn.append(t)
        time.sleep(0.05)
        return picture_at(t)

    with PlayedFilm(slowly, fps=100, duration_s=0.5) as source:
        assert list(source)
    assert len(drawn) <= 12


def test_a_crash_in_the_drawing_reaches_the_reader():
    with PlayedFilm(lambda t: 1 / 0) as source, pytest.raises(ZeroDivisionError):
        list(source)


def test_closing_ends_an_endless_film():
    source = PlayedFilm(picture_at)
    until(source.read)
    source.close()
    assert list(source) == []


def test_the_frames_that_a_played_video_drops_are_not_converted(tmp_path, monkeypatch):
    converted, real = [], cv2.VideoCapture

    class Counting:
        def __init__(self, *arguments):
            self.capture = real(*arguments)

        def __getattr__(self, name):
            if name in ("read", "retrieve"):
                converted.append(name)
            return getattr(self.capture, name)

    monkeypatch.setattr(cv2, "VideoCapture", Counting)
    with open_source(str(record(tmp_path / "a.avi", "MJPG", fps=60))) as source:
        assert list(source)[-1].t > 0.5
    assert len(converted) <= 10


def test_a_film_waits_for_a_process_that_was_stopped(monkeypatch):
    stopped_s, drawn, real = 0, [], time.monotonic
    monkeypatch.setattr(playback, "time", SimpleNamespace(monotonic=lambda: real() + stopped_s))
    with PlayedFilm(lambda t: drawn.append(t) or picture_at(t), fps=5) as source:
        until(source.read)
        until(lambda: len(drawn) > 1)
        stopped_s, count = 60, len(drawn)
        until(lambda: len(drawn) > count + 1)
    assert max(np.diff(drawn)) < 0.5
