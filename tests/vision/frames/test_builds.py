"""OpenCV as it is built for other computers."""

import ctypes
import os
import runpy
import sys
from types import SimpleNamespace

import cv2
import pytest

import vision.frames
from tests.mjpeg import MjpegServer
from tests.vision.frames.fakes import grainy
from tests.vision.frames.test_video import VIDEOS
from vision.frames.opening import open_source
from vision.frames.source import SourceError


def test_a_wheel_without_ffmpeg_is_named_as_the_cause(monkeypatch):
    real = cv2.VideoCapture
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend != cv2.CAP_FFMPEG)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: real())
    with MjpegServer(grainy) as camera:
        for wanted in (str(VIDEOS / "plain.mp4"), camera.url):
            with pytest.raises(SourceError, match=r"has no FFmpeg.*pip install"):
                open_source(wanted).close()


def test_on_windows_ffmpeg_gets_its_settings_through_its_own_c_runtime(monkeypatch):
    seen_by_the_dll = []
    msvcrt = SimpleNamespace(_putenv=seen_by_the_dll.append)
    monkeypatch.setattr(ctypes, "cdll", SimpleNamespace(msvcrt=msvcrt))
    monkeypatch.setattr(sys, "platform", "win32")
    runpy.run_path(vision.frames.__file__)
    assert b"OPENCV_FFMPEG_LOGLEVEL=-8" in seen_by_the_dll
    options = os.environ["OPENCV_FFMPEG_CAPTURE_OPTIONS"]
    assert f"OPENCV_FFMPEG_CAPTURE_OPTIONS={options}".encode() in seen_by_the_dll
