"""`--record`: a game's footage, with its settings and log beside it, for `pelman watch` to run again."""

import json
import os
import queue
import shutil
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from pelman.hints import decode_hints
from referee.log.codec import decode_settings, encode_event, encode_settings
from referee.rulings import Event
from referee.settings import Settings
from vision.frames.frame import Frame, Image
from vision.frames.source import SourceError
from vision.frames.video import Video
from vision.scene import Hints

FORMAT = 2  # format 1 is the same, less some kinds of event and settings
LONGEST_LINE = 100_000
# Far more than FFmpeg holds back and then writes at once.
LEAST_FREE_BYTES = 30_000_000
# A video file has one rate, so frames are repeated or left out to keep its time true. Repeats are
# nearly free on disk, and Matroska plays up to wherever a crash cut it off.
FPS = 15
CODEC = "mp4v"
MOST_FRAMES_WAITING = 16
# A camera's outage is kept as darkness. Writing out all of a long one would lose the play that follows it.
OUTAGE_AFTER_S = 3
LONGEST_OUTAGE_S = 10


class UnusableLog(Exception):
    """The message names the file and the cause."""


class Recorder:
    """Never holds up or stops the game: it writes in a thread, and a failure only sets `warning`."""

    def __init__(self, folder: Path, settings: Settings, hints: Hints) -> None:
        self.warning: str | None = None
        self.footage = _unused_name(folder)
        self._frames: queue.Queue[Frame | None] = queue.Queue(MOST_FRAMES_WAITING)
        self._unwritten = b""
        self._write_lines([{"format": FORMAT, "settings": encode_settings(settings), "hints": asdict(hints)}])
        self._thread = threading.Thread(target=self._film, name="recorder", daemon=True)
        self._thread.start()

    def add_frame(self, frame: Frame) -> None:
        with suppress(queue.Full):  # the frame before it then stands for longer
            self._frames.put_nowait(frame)

    def add_events(self, events: Iterable[Event]) -> None:
        self._write_lines(map(encode_event, events))

    def add_hints(self, hints: Hints) -> None:
        self._write_lines([{"hints": asdict(hints)}])

    def add_settings(self, settings: Settings) -> None:
        self._write_lines([{"settings": encode_settings(settings)}])

    def close(self) -> None:
        self._write_lines([])
        if self._thread.is_alive():
            self._frames.put(None)
            self._thread.join()

    def _write_lines(self, lines: Iterable[dict[str, Any]]) -> None:
        """What does not fit on the disk is written with the next line, so the log never has a gap."""
        self._unwritten += "".join(json.dumps(line) + "\n" for line in lines).encode()
        try:
            with self.footage.with_suffix(".jsonl").open("ab", buffering=0) as log:
                while self._unwritten:
                    self._unwritten = self._unwritten[log.write(self._unwritten) :]
        except OSError as error:
            self._fail(error.strerror or "its folder cannot be written to")

    def _film(self) -> None:
        footage: _Footage | None = None
        while frame := self._frames.get():
            if not self._has_room():
                continue
            footage = footage or _Footage(self.footage, frame)
            if footage.writer.isOpened():
                footage.add(frame)
            else:
                self._fail("its video cannot be written")
        if footage is not None and not footage.finish():
            self._fail("its video was cut short by a failed write")

    def _has_room(self) -> bool:
        """OpenCV reports no failed write, and writes nothing more after one, so none may be risked."""
        try:
            room = shutil.disk_usage(self.footage.parent).free >= LEAST_FREE_BYTES
        except OSError as error:
            self._fail(error.strerror or "its folder cannot be written to")
            return False
        if not room:
            self._fail("the disk was full, and the video is dark until there is room again")
        return room

    def _fail(self, cause: str) -> None:
        self.warning = f"The recording is incomplete: {cause}. Play goes on."


class _Footage:
    def __init__(self, path: Path, first: Frame) -> None:
        self._path = path
        self._size = _even_size(first.bgr)
        name = str(path.absolute()).encode(errors="replace").decode()  # OpenCV takes only valid UTF-8
        self.writer = cv2.VideoWriter(name, cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*CODEC), FPS, self._size)
        self._began = first.t
        self._next_slot = 0
        self._shown = first.bgr

    def add(self, frame: Frame) -> None:
        slot = round((frame.t - self._began) * FPS)
        missed = slot - self._next_slot
        if missed < 0:
            return
        filler = np.zeros_like(self._shown) if missed > OUTAGE_AFTER_S * FPS else self._shown
        for _ in range(min(missed, LONGEST_OUTAGE_S * FPS)):
            self.writer.write(filler)
        self._shown, self._next_slot = _fitted(frame.bgr, self._size), slot + 1
        self.writer.write(self._shown)

    def finish(self) -> bool:
        """Whether the file is whole. Its length is the last thing written."""
        self.writer.release()
        try:
            with Video(self._path) as video:
                return video.duration_s is not None or self._next_slot < 2
        except SourceError:
            return False


def recorded_set_up(footage: Path) -> tuple[Settings, Hints] | None:
    """What the game was played with, if this is footage that `--record` kept. None if no log is beside it."""
    path = footage.parent / f"{footage.stem}.jsonl"
    if not os.path.lexists(path):
        return None
    try:
        with path.open(encoding="utf-8-sig") as log:
            head = json.loads(log.readline(LONGEST_LINE))
            if head["format"] > FORMAT:
                raise UnusableLog(f"{path.name} was written by a newer Pelman")
            # The players may have changed the hints while they dealt, and named themselves late.
            for line in log:
                if line.startswith(('{"hints":', '{"settings":')):
                    with suppress(ValueError):  # a crash may have cut it short
                        head |= json.loads(line)
            return decode_settings(head["settings"]), decode_hints(head["hints"])
    except OSError as error:
        raise UnusableLog(f"{path.name} cannot be read ({error.strerror})") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise UnusableLog(f"{path.name} is damaged, or is not a log that --record kept") from None


def _unused_name(folder: Path) -> Path:
    stamp = f"{datetime.now():%Y-%m-%d-%H%M%S}"
    names = (folder / f"{stamp}{f'-{number}' if number > 1 else ''}.jsonl" for number in count(1))
    return next(name for name in names if not os.path.exists(name)).with_suffix(".mkv")


def _even_size(bgr: Image) -> tuple[int, int]:
    return bgr.shape[1] // 2 * 2, bgr.shape[0] // 2 * 2


def _fitted(bgr: Image, size: tuple[int, int]) -> Image:
    """A phone that turns on its stand changes the frames' shape, which a video cannot."""
    width, height = size
    if _even_size(bgr) == size:
        return bgr[:height, :width]
    scale = min(width / bgr.shape[1], height / bgr.shape[0])
    small = cv2.resize(bgr, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)[:height, :width]
    fitted = np.zeros((height, width, 3), np.uint8)
    fitted[: small.shape[0], : small.shape[1]] = small
    return fitted
