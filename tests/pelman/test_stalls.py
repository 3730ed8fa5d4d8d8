import numpy as np

from pelman.stalls import Stalls
from vision.frames.frame import Frame

TABLE = np.random.default_rng(0).integers(60, 200, (108, 192, 3), np.uint8)


def with_an_arm(columns):
    picture = TABLE.copy()
    picture[40:60, :columns] = 255
    return picture


def stalls_in(pictures, times=None):
    stalls = Stalls()
    frames = map(Frame, pictures, times or [i / 10 for i in range(len(pictures))])
    return [(since, frame.t) for frame in frames if (since := stalls.ended_by(frame)) is not None]


def test_seconds_with_no_frame_are_a_stall():
    assert stalls_in([TABLE] * 5, [0, 0.1, 0.2, 7.2, 7.3]) == [(0.2, 7.2)]


def test_a_few_dropped_frames_and_a_time_lapse_are_not():
    assert stalls_in([TABLE] * 4, [0, 0.1, 1.5, 1.6]) == []
    assert stalls_in([TABLE, TABLE, with_an_arm(90), TABLE], [0, 1, 6, 11]) == []


def test_a_picture_that_sticks_and_then_jumps_is_a_stall():
    assert stalls_in([TABLE, *[with_an_arm(40)] * 40, with_an_arm(120)]) == [(0.1, 4.1)]


def test_a_quiet_table_that_an_arm_comes_over_is_not():
    assert stalls_in([*[TABLE] * 100, *map(with_an_arm, range(6, 120, 12))]) == []
