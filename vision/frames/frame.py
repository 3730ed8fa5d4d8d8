"""One picture from a camera or a recording."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs lose the element type at every call, so a narrower alias would need a cast at each.
Image = NDArray[Any]

# Five looks at the shortest reveal are enough, and converting HD at 30 a second keeps a laptop's fan running.
MOST_FPS = 15.0


@dataclass(frozen=True)
class Frame:
    bgr: Image
    t: float  # seconds since the source's first frame; never goes back
