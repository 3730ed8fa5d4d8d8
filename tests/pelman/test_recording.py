import numpy as np
import pytest

from pelman import recording
from pelman.recording import Recorder, recorded_set_up
from referee.log.codec import decode_event
from referee.observations import ViewLost
from referee.settings import Settings
from tests.pelman.evening import FINAL_SCORES, Evening, json_lines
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
        (footage,) = tmp_path.glob("*.mkv")
        with Video(footage) as video:  # it is complete while the page is still up
            assert video.duration_s > sitting.game.view().turns[-1].t + 2
        evening.deal_again()
        evening.host.do(PlayAgain())
        evening.step(5)
    assert len(list(tmp_path.glob("*.mkv"))) == 2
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


@pytest.mark.parametrize("text", ["", "[1]", '{"event": "reveal"}', '{"format": 2}', "\0\0"])
def test_some_other_file_beside_a_video_is_not_taken_for_its_set_up(text, tmp_path):
    (tmp_path / "game.jsonl").write_text(text)
    assert recorded_set_up(tmp_path / "game.mp4") is None
