"""Recordings and drawn films, played at their own pace as if they were a camera."""

import math
import time
from abc import abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import replace

from vision.frames.frame import MOST_FPS, Frame, Image
from vision.frames.newest import NewestFrame
from vision.frames.source import Health, Mode
from vision.frames.video import Video

# Held up for longer than this, the film waits, where catching up would skip a whole reveal.
MOST_LATE_S = 0.2
# A video that falls behind catches up by passing over frames, but keeps two looks at the shortest reveal.
LEAST_FPS = 8.0


class Playback(NewestFrame):
    """Starts at the first `read`, so that a slow start-up misses nothing."""

    def __init__(self, name: str, speed: float) -> None:
        super().__init__(name)
        self._speed = speed
        self._began = 0.0
        self._held = False

    def read(self, wait_s: float = 0.25) -> Frame | None:
        if self._thread is None and not self._closed.is_set():
            self._start(self._play)
        return super().read(wait_s)

    def hold(self, held: bool) -> None:
        with self._changed:
            self._held = held
            self._changed.notify_all()

    @abstractmethod
    def _frames(self) -> Iterator[Frame]: ...

    def _now(self) -> float:
        return (time.monotonic() - self._began) * self._speed

    def _play(self) -> None:
        self._began = time.monotonic()
        for frame in self._frames():
            if self._closed.wait(max(0.0, frame.t - self._now()) / self._speed):
                return
            with self._changed:
                most_late_s = 0.0 if self._held else MOST_LATE_S
                self._changed.wait_for(lambda: not self._held or self._finished)
                self._began += max(0.0, self._now() - frame.t - most_late_s) / self._speed
                self._offer(frame)


class PlayedVideo(Playback):
    def __init__(self, video: Video, speed: float = 1.0) -> None:
        super().__init__(video.name, speed)
        self._video = video

    def health(self) -> Health:
        ended = self._ended
        return replace(self._video.health(), ended=ended)

    def close(self) -> None:
        super().close()
        if self._thread is None:
            self._video.close()

    def _frames(self) -> Iterator[Frame]:
        for frame in self._video:
            yield frame
            behind = self._now() - frame.t > 1 / MOST_FPS
            self._video.stride_s = 1 / (LEAST_FPS if behind else MOST_FPS)

    def _play(self) -> None:
        with self._video:
            super()._play()


class PlayedFilm(Playback):
    """A function from seconds to a picture. Where drawing is slow, there are fewer frames a second."""

    def __init__(
        self,
        picture_at: Callable[[float], Image],
        *,
        fps: float = 15.0,
        duration_s: float = math.inf,
        speed: float = 1.0,
        name: str = "the simulated camera",
    ) -> None:
        super().__init__(name, speed)
        self._picture_at = picture_at
        self._fps = fps
        self._duration_s = duration_s
        self._mode: Mode | None = None

    def health(self) -> Health:
        return Health(measured=self._mode, ended=self._ended)

    def _frames(self) -> Iterator[Frame]:
        number = 0
        while (t := number / self._fps) < self._duration_s:
            bgr = self._picture_at(t)
            self._mode = Mode(bgr.shape[1], bgr.shape[0], self._fps)
            yield Frame(bgr, t)
            number = max(number + 1, int(self._now() * self._fps))
