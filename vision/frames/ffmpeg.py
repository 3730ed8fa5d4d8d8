"""OpenCV reads videos and streams through FFmpeg, which some of its wheels leave out."""

import cv2

from vision.frames.source import SourceError


def require_ffmpeg() -> None:
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        raise SourceError(
            f"This build of OpenCV {cv2.__version__} has no FFmpeg, which videos and streams need. "
            'Use a webcam or a phone, or install another with `pip install "opencv-python<5"`.'
        )
