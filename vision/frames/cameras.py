"""The cameras plugged into this machine, by name."""

import sys
from collections import Counter
from dataclasses import dataclass

import cv2
from cv2_enumerate_cameras import enumerate_cameras

from vision.frames.source import SourceError


@dataclass(frozen=True)
class Camera:
    name: str  # unique, and the thing to remember: indexes change from one plugging-in to the next
    index: int
    backend: int
    path: str = ""


def backends() -> tuple[int, ...]:
    """OpenCV's ways to reach a camera here, best first. Each numbers the cameras in its own way."""
    by_platform = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}
    return by_platform.get(sys.platform, (cv2.CAP_V4L2,))


def cameras_of(backend: int) -> list[Camera]:
    try:
        found = sorted(enumerate_cameras(backend), key=lambda info: info.index)
    except (OSError, RuntimeError):  # a camera was pulled out while they were being listed
        return []
    seen: Counter[str] = Counter()
    cameras = []
    for info in found:
        name = (info.name or "").strip() or "Camera"
        seen[name] += 1
        unique = name if seen[name] == 1 else f"{name} ({seen[name]})"
        cameras.append(Camera(unique, info.index, backend, info.path or ""))
    return cameras


def list_cameras() -> list[Camera]:
    by_name: dict[str, Camera] = {}
    for backend in backends():
        for camera in cameras_of(backend):
            by_name.setdefault(camera.name, camera)
    return list(by_name.values())


def find_camera(wanted: str | None = None) -> Camera:
    """The camera with this index, name or part of a name; given none, the first."""
    cameras = list_cameras()
    if not cameras:
        called = f", and no file or camera is called {wanted}" if wanted and not wanted.isdecimal() else ""
        raise SourceError(
            f"No camera was found{called}. Plug one in, use a phone with `--source phone`, "
            "or try `pelman demo`."
        )
    if wanted is None:
        return cameras[0]
    typed = wanted.strip().casefold()
    exact = [camera for camera in cameras if typed in (str(camera.index), camera.name.casefold())]
    # A lone digit is an index, though it may well appear in some camera's name.
    partial = [camera for camera in cameras if len(typed) > 1 and typed in camera.name.casefold()]
    if exact or len(partial) == 1:
        return (exact or partial)[0]
    problem = f"More than one camera is called {wanted}" if partial else f"There is no camera {wanted}"
    raise SourceError(f"{problem}. Choose from: {', '.join(camera.name for camera in partial or cameras)}.")


def ask_permission() -> None:
    """Brings up macOS's question about the camera, which only the main thread can. Elsewhere does nothing."""
    if cv2.CAP_AVFOUNDATION in backends():
        cv2.VideoCapture(0, cv2.CAP_AVFOUNDATION).release()


def notice_new_cameras() -> None:
    """macOS updates its list of cameras only when the main thread asks for it. Elsewhere does nothing."""
    if cv2.CAP_AVFOUNDATION in backends():
        cameras_of(cv2.CAP_AVFOUNDATION)
