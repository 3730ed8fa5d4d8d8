"""One picture from a camera or a recording."""

from dataclasses import dataclass
from typing import Any

from numpy.typing import NDArray

# OpenCV's stubs lose the element type at every call, so a narrower alias would need a cast at each.
Image = NDArray[Any]

# Five looks at the shortest reveal are enough, and converting HD at 30 a second keeps a laptop's fan running.
MOST_FPS = 15.0
LEAST_FPS_WATCHED = 7.4  # the tracker looks at hardly more, so a recording's other frames are passed over


@dataclass(frozen=True)
class Frame:
    bgr: Image
    t: float  # seconds since the source's first frame; never goes back
