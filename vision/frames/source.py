"""What every source of frames offers, and how it says how it is doing."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Self

from vision.frames.frame import Frame

FaultKind = Literal["unplugged", "frozen", "busy", "refused", "stalled"]


class SourceError(Exception):
    """A source that cannot be used at all. The message is one line: the cause, then a next step."""


@dataclass(frozen=True)
class Mode:
    width: int
    height: int
    fps: float | None = None  # None where it is not known


@dataclass(frozen=True)
class Fault:
    kind: FaultKind
    problem: str
    remedy: str


@dataclass(frozen=True)
class Health:
    fault: Fault | None = None
    measured: Mode | None = None  # None until the first frame
    promised: Mode | None = None  # None where the source makes no promise
    ended: bool = False  # `read` will give no more frames
    warning: str | None = None  # a recording ended early


class Source(ABC):
    name: str  # fit to show and to log: it holds no password

    @abstractmethod
    def read(self, wait_s: float = 0.25) -> Frame | None:
        """The next frame, or None if none came within `wait_s` or the source has ended."""

    @abstractmethod
    def health(self) -> Health:
        """Cheap, and safe to call from any thread."""

    def hold(self, held: bool) -> None:  # noqa: B027
        """While it is held, a film waits where it is and a camera is switched off."""

    @abstractmethod
    def close(self) -> None: ...

    def __iter__(self) -> Iterator[Frame]:
        while not self.health().ended:
            if frame := self.read():
                yield frame

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
