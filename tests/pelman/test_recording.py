import shutil
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

from pelman import recording
from pelman.recording import Recorder, recorded_set_up
from referee.log.codec import decode_event
from referee.observations import ViewLost
from referee.settings import Settings
from tests.pelman.disk import full_disk
from tests.pelman.evening import FINAL_SCORES, Evening, json_lines, wait_for
from vision.frames.frame import Frame
from vision.frames.video import Video
from vision.scene import Hints
from web.commands import ChooseFirstRow, PlayAgain


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    """These frames come much faster than a camera's."""
    monkeypatch.setattr(recording, "MOST_FRAMES_WAITING", 1000)


def recorded(folder, frames):
    recorder = Recorder(folder, Settings(("Ann",)), Hints())
    for frame in frames:
        recorder.add_frame(frame)
    recorder.close()
    with Video(recorder.footage) as video:
        return list(video)


def grey(level, t, shape=(90, 160)):
    return Frame(np.full((*shape, 3), level, np.uint8), t)


def first_seen(frames, level):
    return next(frame.t for frame in frames if abs(frame.bgr[:40, :40].mean() - level) < 6)


def test_footage_keeps_true_time_however_unevenly_frames_came(tmp_path):
    times = [100, 100.01, 100.02, 100.4, 100.5, 102.5, 102.6]
    played = recorded(tmp_path, [grey(40 + 25 * index, t) for index, t in enumerate(times)])
    for index in (0, 3, 4, 5, 6):
        assert first_seen(played, 40 + 25 * index) == pytest.approx(times[index] - 100, abs=0.04)


def test_an_outage_is_kept_as_darkness_and_a_long_one_is_cut_short(tmp_path):
    played = recorded(tmp_path, [grey(100, 0), grey(150, 5), grey(200, 3600)])
    assert played[30].bgr.mean() < 6
    assert (first_seen(played, 150), first_seen(played, 200)) == pytest.approx((5, 15), abs=0.15)


def test_frames_that_change_shape_are_fitted(tmp_path):
    played = recorded(tmp_path, [grey(100, 0, (91, 161)), grey(200, 1, (161, 91))])
    assert {frame.bgr.shape for frame in played} == {(90, 160, 3)}
    assert first_seen(played, 200) == pytest.approx(1, abs=0.04)


def test_each_game_has_its_own_footage_log_and_set_up(tmp_path):
    with Evening(record_in=tmp_path) as evening:
        evening.start(Settings(("Cat", "Dev"), sanction="warning")).step().host.do(ChooseFirstRow("left"))
        sitting = evening.play_out().table.sitting
        footage = min(tmp_path.glob("*.mkv"), key=lambda path: path.stem)
        with Video(footage) as video:  # it is complete while the page is still up
            assert video.duration_s > sitting.game.view().turns[-1].t + 2
        evening.deal_again()
        evening.host.do(PlayAgain())
        evening.step(5)
    latest = max(tmp_path.glob("*.mkv"), key=lambda path: path.stem)
    assert recorded_set_up(latest)[0].first == "Dev"
    assert recorded_set_up(footage) == (sitting.game.settings, Hints(first_row="left"))
    lines = json_lines(footage.with_suffix(".jsonl").read_text())
    *played, film_ended = sitting.game.log
    assert isinstance(film_ended, ViewLost)  # after the recording had stopped
    assert [decode_event(line) for line in lines if "type" in line] == played


def test_a_recording_that_cannot_be_written_is_a_warning(tmp_path):
    with Evening(record_in=tmp_path / "unplugged") as evening:
        evening.start().play_until(lambda view: view.turns)
        assert "recording is incomplete" in evening.snapshot.banners[0].problem
        assert evening.play_out().view.scores == FINAL_SCORES


def test_a_disk_that_is_full_for_a_while_costs_only_those_seconds_and_gets_a_warning(tmp_path, monkeypatch):
    free = (0 if 4 * 15 <= number < 8 * 15 else 10**9 for number in count())
    monkeypatch.setattr(shutil, "disk_usage", lambda folder: SimpleNamespace(free=next(free)))
    recorder = Recorder(tmp_path, Settings(("Ann",)), Hints())
    for number in range(241):
        recorder.add_frame(grey(100 if number < 4 * 15 else 200, number / 15))
    recorder.close()
    with Video(recorder.footage) as video:
        played = list(video)
    assert (len(played), first_seen(played, 200)) == (241, pytest.approx(8, abs=0.04))
    assert "the disk was full" in recorder.warning


def test_a_write_that_fails_unforeseen_gets_a_warning_when_the_file_is_closed(tmp_path):
    recorder, noise = Recorder(tmp_path, Settings(("Ann",)), Hints()), np.random.default_rng(1)
    with full_disk():
        for number in range(90):
            recorder.add_frame(Frame(noise.integers(0, 255, (180, 320, 3), np.uint8), number / 15))
        wait_for(recorder._frames.empty)
    recorder.close()
    assert "recording is incomplete" in recorder.warning


def test_events_that_did_not_fit_on_the_disk_are_written_later(tmp_path):
    recorder = Recorder(tmp_path, Settings(("Ann",)), Hints())
    with full_disk():
        recorder.add_events([ViewLost(1.0)])
    recorder.add_events([ViewLost(2.0)])
    recorder.close()
    assert [line["t"] for line in json_lines(recorder.footage.with_suffix(".jsonl").read_text())[1:]] == [
        1,
        2,
    ]


def test_names_given_late_are_the_recordings_though_its_last_line_be_cut_short(tmp_path):
    recorder = Recorder(tmp_path, Settings(("Player 1", "Player 2")), Hints())
    recorder.add_settings(Settings(("Cat", "Dev")))
    recorder.close()
    with recorder.footage.with_suffix(".jsonl").open("a") as log:
        log.write('{"hints": {"de')
    assert recorded_set_up(recorder.footage) == (Settings(("Cat", "Dev")), Hints())


UNUSABLE = {
    "": "damaged",
    "[1]": "damaged",
    '{"event": "reveal"}': "not a log",
    '{"format": 2, "settings": {"players": []}}': "damaged",
    '{"format": 3}': "newer",
    "\0\0": "damaged",
    None: "cannot be read",
}


@pytest.mark.parametrize("text", UNUSABLE)
def test_watch_says_that_it_cannot_use_the_log_beside_a_video(text, tmp_path, pelman):
    shutil.copyfile(Path(__file__).parents[1] / "vision/frames/videos/plain.mp4", tmp_path / "game.mp4")
    log = tmp_path / "game.jsonl"
    log.mkdir() if text is None else log.write_text(text)
    outcome = pelman("watch", tmp_path / "game.mp4", "--json")
    warning = outcome.err.splitlines()[0]
    assert ("game.jsonl" in warning, UNUSABLE[text] in warning) == (True, True)
    assert (outcome.status, list(json_lines(outcome.out)[-1]["scores"])) == (0, ["Player 1", "Player 2"])
