"""The main thread's duties, against wakepy's own stand-in and a fake Mac."""

import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import cv2
import pytest
import wakepy

from pelman.commands import play
from tests.referee.table import EIGHT, deal
from tests.vision.frames.fakes import Clock, fault_of, until
from tests.vision.frames.machine import machine as machine
from vision.frames.cameras import list_cameras
from web.snapshots import Notice, Snapshot


@pytest.fixture
def evening(monkeypatch):
    """Runs `play`'s main thread through a generator of snapshots, which may move the clock."""
    clock = Clock()

    def run(script):
        snapshots = script(clock)
        with monkeypatch.context() as patch, pytest.raises(StopIteration):
            patch.setattr(time, "monotonic", clock)
            patch.setattr(play, "time", SimpleNamespace(sleep=lambda _: None))
            play._report_banners(SimpleNamespace(snapshot=snapshots.__next__))

    return run


def kept_awake():
    return [mode.name for mode in wakepy.global_modes() if mode.active] == ["keep.presenting"]


def on_another_thread(work):
    with ThreadPoolExecutor() as threads:
        return threads.submit(work).result()


def test_the_laptop_stays_awake_until_nobody_has_played_for_half_an_hour(evening):
    def script(clock):
        table = deal(EIGHT)
        for minutes, plays, awake in [
            (0, 0, True),
            (25, 1, True),
            (25, 0, True),
            (6, 0, False),
            (1, 1, True),
        ]:
            clock.now += minutes * 60
            if plays:
                table.miss()
            yield Snapshot(0, table.view)
            assert kept_awake() == awake

    evening(script)
    assert not kept_awake()


def test_a_laptop_that_cannot_be_kept_awake_says_so_once(evening, monkeypatch, capsys):
    monkeypatch.setenv("WAKEPY_FORCE_FAILURE", "1")
    evening(lambda clock: iter([Snapshot(0)] * 3))
    (line,) = capsys.readouterr().err.splitlines()
    assert "cannot be kept awake" in line


def test_a_mac_sees_a_camera_that_is_plugged_in_late(evening, machine):
    def script(clock):
        yield Snapshot(0)
        machine.names[3] = "Document camera"
        clock.now += 3
        yield Snapshot(0)

    machine.backends = (cv2.CAP_AVFOUNDATION,)
    evening(script)
    assert "Document camera" in [camera.name for camera in on_another_thread(list_cameras)]


def test_a_mac_asks_permission_for_a_camera_that_was_chosen_on_the_page(evening, machine):
    machine.backends, machine.permitted = (cv2.CAP_AVFOUNDATION,), False
    with on_another_thread(machine.webcam) as source:
        fault = fault_of(source, "refused")
        evening(lambda clock: iter([Snapshot(0, banners=(Notice(fault.kind, fault.problem),))]))
        assert machine.permitted
        assert until(source.read)
