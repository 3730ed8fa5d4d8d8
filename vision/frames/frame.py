"""One picture from a camera or a recording."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs lose the element type at every call, so a narrower alias would need a cast at each.
Image = NDArray[Any]


@dataclass(frozen=True)
class Frame:
    bgr: Image
    t: float  # seconds since the source's first frame; never goes back
