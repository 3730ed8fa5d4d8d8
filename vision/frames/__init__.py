"""Frames from webcams, streams, phones and video files."""

import ctypes
import os
import sys

# FFmpeg quotes a stream's address, password and all, and writes to stdout once any other level is set.
# It reads the level when the first video is opened, and never again.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
# Or OpenCV opens one video at a time, and a silent stream holds up the source chosen in its place.
os.environ.setdefault("OPENCV_FFMPEG_IS_THREAD_SAFE", "1")
# A camera is on the home network, where a proxy would lose it and learn its password. TCP is OpenCV's own
# preference, which setting any option would drop.
os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", "http_proxy;none|rtsp_flags;prefer_tcp")
# Without this, Media Foundation can take many seconds to open a camera. It must precede importing cv2.
os.environ.setdefault("OPENCV_VIDEOIO_MSMF_ENABLE_HW_TRANSFORMS", "0")

if sys.platform == "win32":
    # FFmpeg's DLL uses an older C runtime than Python does, which has its own copy of the environment.
    for _name, _value in os.environ.copy().items():
        if _name.startswith("OPENCV_FFMPEG_"):
            ctypes.cdll.msvcrt._putenv(f"{_name}={_value}".encode())

import cv2

# OpenCV's own warnings quote the address too. The function moved after 4.10.
getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # type: ignore[union-attr, unused-ignore]

__all__: list[str] = []
