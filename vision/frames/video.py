"""A video file, as fast as it decodes."""

import os
from pathlib import Path

import cv2

from vision.frames.address import is_address
from vision.frames.container import Container, container_of
from vision.frames.ffmpeg import require_ffmpeg
from vision.frames.frame import Frame
from vision.frames.source import Health, Mode, Source, SourceError

# Each thread holds pictures of its own, and four keep up with a phone's 4K.
DECODING_THREADS = min(4, os.cpu_count() or 1)
# A damaged stretch fails frame by frame and then decodes again. Past the end, trying costs next to nothing.
MOST_BAD_FRAMES = 300
USUAL_FPS = 30.0
# A phone's "30 a second" may be 29.5, and Matroska rounds each time to a millisecond.
STRIDE_SLACK_S = 0.004

_NOT_A_VIDEO = "is not a video that Pelman can read. Give an MP4, MOV, WebM, MKV or AVI recording."
_CAUSES: dict[Container, str] = {
    "empty": "is empty. Copy or record it again.",
    "text": _NOT_A_VIDEO,
    "other": _NOT_A_VIDEO,
    "photograph": "is a photograph, not a video. Try `pelman read` on it.",
    "cut mp4": "is truncated, and no frame of it can be read. Copy or record it again.",
    "whole mp4": "holds no video that Pelman can decode. Copy it again, or convert it to H.264.",
}


class Video(Source):
    """Frames come upright and with the file's own times, so a variable frame rate is followed.

    Frames are passed over so long as those that are given lie no more than `stride_s` apart. That saves
    converting them, which for a phone's HDR video takes up to 0.1 s each.
    """

    duration_s: float | None  # None where the file does not say, as in a streamed WebM

    def __init__(self, path: str | os.PathLike[str], stride_s: float = 0.0) -> None:
        if is_address(os.fspath(path)):
            raise SourceError(
                "That is a stream's address, not a video file. Try `pelman play --source` on it."
            )
        path = Path(os.path.expanduser(path))
        self.stride_s = stride_s
        self.name = os.fsencode(path.name or path).decode(errors="replace")
        self._container, self._capture = self._open(path)
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        self._count = self._capture.get(cv2.CAP_PROP_FRAME_COUNT)
        self.duration_s = self._count / fps if fps > 0 and self._count > 1 else None
        # Some files give their clock's rate, in the thousands, as their frame rate.
        self._step_s = 1 / (fps if 0 < fps <= 240 else USUAL_FPS)
        self._decoded = 0
        self._t = self._stamp_s = 0.0
        self._ahead = self._decode()
        if self._ahead is None:
            self._capture.release()
            raise SourceError(f"{self.name} {_CAUSES[self._container]}")
        height, width = self._ahead.bgr.shape[:2]
        self._health = Health(measured=Mode(width, height, 1 / self._step_s))
        self._refuse_a_still(path)

    def read(self, wait_s: float = 0.25) -> Frame | None:
        if self._health.ended:
            return None
        frame, self._ahead = self._ahead or self._decode(), None
        if frame is None:
            self._health = Health(measured=self._health.measured, ended=True, warning=self._warning())
        return frame

    def health(self) -> Health:
        return self._health

    def close(self) -> None:
        self._health = Health(measured=self._health.measured, ended=True, warning=self._health.warning)
        self._capture.release()

    def _open(self, path: Path) -> tuple[Container, cv2.VideoCapture]:
        if path.is_dir():
            raise SourceError(f"{self.name} is a folder. Give a video file.")
        if not os.path.isfile(path):
            raise SourceError(f"There is no file {self.name}. Check its name and folder.")
        try:
            with path.open("rb") as file:
                container = container_of(file)
                if container in ("empty", "text", "photograph"):
                    raise SourceError(f"{self.name} {_CAUSES[container]}")
                require_ffmpeg()
                # Absolute, or FFmpeg takes "game 19:30.mp4" for a URL. OpenCV accepts only valid UTF-8.
                name = str(path.absolute())
                if name.encode(errors="replace").decode() != name:
                    name = f"/dev/fd/{file.fileno()}"
                options = [cv2.CAP_PROP_N_THREADS, DECODING_THREADS]
                return container, cv2.VideoCapture(name, cv2.CAP_FFMPEG, options)
        except OSError as error:
            raise SourceError(f"{self.name} cannot be read: {error.strerror}. Try a copy of it.") from None

    def _refuse_a_still(self, path: Path) -> None:
        """A JPEG starts as a raw MJPEG recording does, so only a second frame tells them apart."""
        with path.open("rb") as file:
            jpeg = file.read(2) == b"\xff\xd8"
        if jpeg:
            _, again = self._open(path)
            moving = again.grab() and again.grab()
            again.release()
            if not moving:
                self.close()
                raise SourceError(f"{self.name} {_CAUSES['photograph']}")

    def _decode(self) -> Frame | None:
        next_by = self._t + self.stride_s + STRIDE_SLACK_S if self._decoded and self.stride_s else 0.0
        bad_frames = 0
        while bad_frames < MOST_BAD_FRAMES:
            if self._capture.grab():
                self._note_time()
                if self._t + self._step_s <= next_by:
                    continue
                good, bgr = self._capture.retrieve()
                if good:
                    return Frame(bgr, round(self._t, 6))
            bad_frames += 1
        return None

    def _note_time(self) -> None:
        stamp_s = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
        if self._decoded:
            self._t += stamp_s - self._stamp_s if stamp_s > self._stamp_s else self._step_s
        # A frame with no time of its own reads as 0, and must not make the next one leap.
        self._stamp_s = stamp_s if stamp_s > 0 or not self._decoded else self._stamp_s + self._step_s
        self._decoded += 1

    def _warning(self) -> str | None:
        if self._container == "cut mp4" or self._ended_early():
            return (
                f"{self.name} is truncated or damaged, so only its first {self._t:.1f} s were refereed. "
                "Copy it again if there should be more."
            )
        return None

    def _ended_early(self) -> bool:
        # At a variable rate either the count or the duration is a guess, so both must fall short.
        if self.duration_s is None or self._decoded >= self._count - 1:
            return False
        # A trimmed MP4 still counts the frames that it hides; elsewhere the sound may outlast the picture.
        slack_s = min(10, self.duration_s / 2) if self._container == "whole mp4" else 0.5
        return self._t + self._step_s < self.duration_s - slack_s
