"""Footage is of the playing area alone, of movement alone, and within its cap."""

from itertools import pairwise

import cv2
import numpy as np
import pytest

from calibration.plane import Plane
from pelman.footage.reel import Reel
from pelman.jpeg import from_jpeg
from vision.frames.frame import Frame
from vision.scene import Outline, Scene

PLANE = Plane(np.array([(40, 0, 300), (0, 40, 200), (0, 0, 1.0)]), 1.4)
CARD = np.array([(-0.5, -0.7), (0.5, -0.7), (0.5, 0.7), (-0.5, 0.7)])
RED = (0, 0, 255)


def scene(plane=PLANE):
    outlines = (Outline(n, plane.to_pixels(CARD + np.array([1.3 * n, 0])), "down", True) for n in range(2))
    return Scene(tuple(outlines), plane, PLANE)


def frame(t, hand=None):
    bgr = np.random.default_rng(round(t * 100)).integers(84, 96, (400, 640, 3), np.uint8)
    if hand:
        cv2.circle(bgr, hand, 20, RED, -1)
    return Frame(bgr, t)


def waving(reel, seconds, fps=10):
    for tick in range(seconds * fps):
        reel.keep(frame(tick / fps, (240 + tick * 7 % 170, 200)), scene())
    return reel


def test_nothing_is_kept_until_there_is_a_deal():
    reel = Reel()
    reel.keep(frame(0, (300, 200)), Scene())
    assert reel.frames == ()


def test_a_still_table_costs_two_frames_whatever_goes_on_in_the_room():
    reel = Reel()
    for tick in range(100):
        reel.keep(frame(tick / 10, (20 + tick, 40)), scene())
    assert [kept.still for kept in reel.frames] == [False, True]
    for kept in reel.frames:
        assert from_jpeg(kept.jpeg).shape[:2] == (176, 228)
        assert from_jpeg(kept.jpeg).max() < 120


@pytest.mark.parametrize(("fps", "kept"), [(5, 5), (10, 10), (15, 10), (30, 10)])
def test_movement_is_kept_at_up_to_ten_frames_a_second(fps, kept):
    assert len(waving(Reel(), 4, fps).frames) / 4 == pytest.approx(kept, abs=0.8)


def test_the_crop_follows_a_knock():
    reel, knocked = Reel(), Plane(np.array([(40, 0, 200), (0, 40, 260), (0, 0, 1.0)]), 1.4)
    reel.keep(frame(0, (300, 200)), scene())
    reel.keep(frame(1, (200, 260)), scene(knocked))
    for kept in reel.frames:
        x, y = kept.cards["corners_px"][0].mean(axis=0).astype(int)
        assert from_jpeg(kept.jpeg)[y, x] == pytest.approx(RED, abs=10)
    assert len(reel.frames) == 2


def test_past_the_cap_old_footage_thins_out_and_the_latest_stays_whole():
    cap = waving(Reel(), 10).bytes
    reel = waving(Reel(cap), 30)
    times = [kept.t for kept in reel.frames]
    assert cap / 2 < sum(kept.bytes for kept in reel.frames) == reel.bytes <= cap
    assert (times[0], times[-1]) == (0, 29.9)
    assert max(later - earlier for earlier, later in pairwise(times[-30:])) < 0.11
