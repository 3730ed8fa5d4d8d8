"""From what a user typed to a live source."""

import os
import re

from vision.frames.address import is_address
from vision.frames.cameras import find_camera
from vision.frames.phone import Phone
from vision.frames.playback import PlayedVideo
from vision.frames.source import Source
from vision.frames.stream import Stream
from vision.frames.video import Video
from vision.frames.webcam import Webcam

_VIDEO_NAME = re.compile(r"\.(mp4|m4v|mov|webm|mkv|avi|mpe?g|mts|3gp)$|^(~|\.*|[a-z]:)[/\\]", re.IGNORECASE)


def open_source(wanted: str | None = None) -> Source:
    """A camera's name or index, a stream's URL, "phone" or a video file; given none, the first camera.

    Raises SourceError where trying again could not help. Other faults show in the source's health.
    """
    if wanted is None:
        return Webcam(find_camera())
    if wanted.strip().casefold() == "phone":
        return Phone()
    if wanted.isdecimal():
        return Webcam(find_camera(wanted))
    if device := re.fullmatch(r"/dev/video(\d+)", wanted):
        return Webcam(find_camera(device[1]))
    path = os.path.expanduser(wanted)
    if is_address(path):
        return Stream(wanted)
    if os.path.isfile(path) or _VIDEO_NAME.search(wanted):
        return PlayedVideo(Video(path))
    return Webcam(find_camera(wanted))
