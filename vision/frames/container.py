"""What a video file's first bytes and outer structure say about it, which OpenCV does not report."""

import os
import struct
from typing import BinaryIO, Literal

Container = Literal["empty", "text", "photograph", "whole mp4", "cut mp4", "other"]

_PHOTOGRAPHS = (b"\x89PNG", b"II*\0", b"MM\0*")
_PHOTOGRAPH_BRANDS = (b"ftyphei", b"ftypmif1", b"ftypavif")
# A phone's fragmented recording has two boxes a second, so this covers a day.
_MOST_BOXES = 200_000


def container_of(file: BinaryIO) -> Container:
    head = file.read(4096)
    if not head:
        return "empty"
    if head.startswith(_PHOTOGRAPHS) or head[4:].startswith(_PHOTOGRAPH_BRANDS):
        return "photograph"
    if head[4:8] == b"ftyp":
        return "cut mp4" if _last_box_overruns(file) else "whole mp4"
    # FFmpeg would draw a text file as a film of a terminal, and follow the links in a playlist.
    if all(byte >= 32 or byte in b"\t\r\n" for byte in head) and not head.startswith(b"YUV4MPEG"):
        return "text"
    return "other"


def _last_box_overruns(file: BinaryIO) -> bool:
    end = file.seek(0, os.SEEK_END)
    at = 0
    for _ in range(_MOST_BOXES):
        file.seek(at)
        size, kind, long_size = struct.unpack(">I4sQ", file.read(16).ljust(16, b"\0"))
        size = long_size if size == 1 else size
        if size < 8:
            return False
        at += size
        if at > end:
            # Some phones append private bytes after the last box.
            return kind in (b"mdat", b"moov", b"moof")
    return False
