import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.mjpeg import MjpegServer, film_pictures
from tests.vision.frames.fakes import Clock, fault_of, grainy, until
from tests.vision.frames.test_video import VIDEOS, is_red
from vision.frames.address import is_address, parse_address
from vision.frames.opening import open_source
from vision.frames.source import SourceError
from vision.frames.stream import Stream
from vision.frames.video import Video
from vision.photos.loading import PhotoError, load_photo
from web.certificate import certificate_for


@pytest.fixture
def camera():
    with MjpegServer(grainy) as server:
        yield server


def recovers(stream):
    stream.read(0)
    frame = until(stream.read)
    until(lambda: stream.health().fault is None)
    return frame


def test_a_stream_gives_its_pictures():
    with MjpegServer(film_pictures(VIDEOS / "plain.mp4")) as camera, open_source(camera.url) as stream:
        assert is_red(until(stream.read).bgr[4, 4])
        health = stream.health()
        assert (health.measured.width, health.measured.height, health.promised) == (64, 48, None)


def test_frames_do_not_queue_up_behind_a_slow_reader():
    sent = []

    def counting(t):
        sent.append(t)
        return np.full((16, 16, 3), min(255, len(sent) * 10), np.uint8)

    with MjpegServer(counting, fps=30) as camera, Stream(camera.url) as stream:
        until(lambda: len(sent) > 30)
        reads = 1
        while until(stream.read).bgr.mean() < 250:
            reads += 1
    assert reads < 12


def test_an_unplugged_stream_reconnects_and_time_goes_on(camera):
    with Stream(camera.url) as stream:
        before = until(stream.read)
        camera.stop()
        assert "cannot be reached" in fault_of(stream, "unplugged").problem
        camera.start()
        assert recovers(stream).t > before.t


def test_a_silent_stream_is_stalled_and_holds_up_nobody(camera):
    with Stream(camera.url) as stream:
        until(stream.read)
        camera.behaviour = "stall"
        assert "stopped sending" in fault_of(stream, "stalled").problem
        assert until(lambda: stream.read(0.01) is None)
        camera.behaviour = "stream"
        recovers(stream)


def test_a_frozen_stream_is_noticed():
    clock = Clock()
    stuck = None

    def picture_at(t):
        return grainy() if stuck is None else stuck

    def next_look():
        clock.now += 0.25
        stream.read(0.1)
        return stream.health().fault

    with MjpegServer(picture_at, fps=60) as camera, Stream(camera.url, clock) as stream:
        for _ in range(12):
            clock.now += 0.25
            until(stream.read)
        stuck = grainy()
        until(lambda: (fault := next_look()) and fault.kind == "frozen")
        stuck = None
        until(lambda: next_look() is None)


def test_a_busy_camera_is_waited_for(camera):
    camera.behaviour = "busy"
    with Stream(camera.url) as stream:
        assert "Close anything else" in fault_of(stream, "busy").remedy
        camera.behaviour = "stream"
        recovers(stream)


@pytest.mark.parametrize(("behaviour", "path"), [("page", "/video"), ("stream", "/wrong")])
def test_an_address_with_no_video_says_so(camera, behaviour, path):
    camera.behaviour = behaviour
    with Stream(camera.url.replace("/video", path)) as stream:
        until(lambda: (fault := stream.health().fault) and "gives no video" in fault.problem)


@pytest.mark.parametrize("typed", ["p@ss/w#rd?", "p%40ss%2Fw%23rd%3F"])
def test_a_password_works_as_pasted_or_escaped(camera, typed):
    camera.login = "ann:p@ss/w#rd?"
    with Stream(f"http://ann:{typed}@127.0.0.1:{camera.port}/video") as stream:
        assert until(stream.read)


def test_a_proxy_is_not_used(camera, monkeypatch):
    with MjpegServer(grainy) as proxy:
        monkeypatch.setenv("http_proxy", f"http://127.0.0.1:{proxy.port}")
        monkeypatch.setenv("no_proxy", "")
        with Stream(camera.url) as stream:
            assert until(stream.read)


SHOW_EVERYTHING = """
import logging, sys
from vision.frames.opening import open_source
logging.basicConfig(level=logging.DEBUG)
for url in sys.argv[1:]:
    with open_source(url) as source:
        while not source.health().fault:
            source.read(0.02)
        print(source.health(), source.name, vars(source))
"""


def test_a_password_is_never_printed_even_by_ffmpeg(camera):
    camera.login = "ann:right"
    with MjpegServer(grainy) as gone:
        pass
    urls = [
        f"http://ann:hunter2@127.0.0.1:{camera.port}/video",
        f"http://127.0.0.1:{gone.port}/video?pwd=hunter2",
        f"rtsp://ann:hunter2@127.0.0.1:{gone.port}/password=hunter2",
    ]
    chatty = {"OPENCV_LOG_LEVEL": "DEBUG", "OPENCV_FFMPEG_DEBUG": "1", "OPENCV_FFMPEG_LOGLEVEL": "56"}
    run = subprocess.run(
        [sys.executable, "-c", SHOW_EVERYTHING, *urls],
        env=os.environ | chatty,
        cwd=Path(__file__).parents[3],
        capture_output=True,
        text=True,
        timeout=120,
        check=True,
    )
    assert "did not accept the name and password" in run.stdout
    assert "hunter2" not in run.stdout + run.stderr


@pytest.mark.parametrize(
    "typed",
    [
        "htp://ann:hunter2@127.0.0.1/video",
        "http:/ann:hunter2@127.0.0.1/video",
        "ann:hunter2@127.0.0.1/video.mp4",
        "//ann:hunter2@127.0.0.1",
        "http://ann:hunter2",
        "http://ann:hunter2@[::1",
        "file://ann:hunter2@127.0.0.1/video",
    ],
)
@pytest.mark.parametrize("opener", [open_source, Video, load_photo])
def test_a_mistyped_address_is_not_repeated(opener, typed):
    with pytest.raises((SourceError, PhotoError), match="address") as refusal:
        opener(typed)
    assert "hunter2" not in str(refusal.value)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(password=st.text("ab12@/:#?. ü", min_size=1))
def test_whatever_the_password_the_host_is_found(password):
    address = parse_address(f"http://ann:{password}@127.0.0.1:81/video")
    assert (address.host, address.login, address.path) == ("127.0.0.1:81", f"ann:{password}", "/video")


@pytest.mark.parametrize("login", ["", "ann:secret@"])
def test_an_at_sign_in_the_query_is_not_a_login(login):
    url = f"http://{login}127.0.0.1:81/video?pwd=a@b"
    assert (parse_address(url).host, parse_address(url).with_secrets()) == ("127.0.0.1:81", url)


@pytest.mark.parametrize(
    ("typed", "scheme"),
    [
        ("192.168.1.20:8080/video", "http"),
        (" 192.168.1.20 ", "http"),
        ("camera.local/mjpeg?size=2", "http"),
        ("kitchen:4747/video", "http"),
        ("[fd00::20]:81/stream", "http"),
        ("192.168.1.20:554/live", "rtsp"),
    ],
)
def test_an_address_may_be_typed_without_its_scheme(typed, scheme):
    assert is_address(typed)
    assert parse_address(typed).with_secrets() == f"{scheme}://{typed.strip()}"


@pytest.mark.parametrize(
    "typed", ["C920", "Integrated Camera: 1080", "game 19:30.mp4", "1.2.3.4.mp4", "c:1/a.mp4"]
)
def test_a_camera_or_a_file_is_not_taken_for_an_address(typed):
    assert not is_address(typed)


def test_a_stream_typed_without_its_scheme_plays(camera):
    with open_source(camera.url.removeprefix("http://")) as stream:
        assert until(stream.read)


def test_a_self_signed_stream_plays_or_is_told_what_is_wrong(tmp_path):
    """Which of the two depends on the version of OpenCV."""
    certificate = certificate_for(["127.0.0.1"], tmp_path)
    with MjpegServer(grainy, certificate=certificate) as camera, Stream(camera.url) as stream:
        until(lambda: stream.read() or ((fault := stream.health().fault) and fault.kind != "stalled"))
        fault = stream.health().fault
    assert fault is None or ("certificate" in fault.problem and "http://" in fault.remedy)
