import os
import shutil
import sys
from pathlib import Path

import cv2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.vision.frames.fakes import grainy
from vision.frames.source import SourceError
from vision.frames.video import Video

VIDEOS = Path(__file__).parent / "videos"
TENTHS = [number / 10 for number in range(20)]


def record(path, codec, fps=10, frames=40):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), fps, (160, 120))
    for _ in range(frames):
        writer.write(grainy())
    writer.release()
    return path


def cut(path, share):
    data = path.read_bytes()
    path.write_bytes(data[: int(len(data) * share)])
    return path


def is_red(pixel):
    return pixel[2] > 200 and pixel[0] < 60


@pytest.mark.parametrize("name", ["plain.mp4", "hevc.mov", "streamed.webm"])
def test_every_frame_comes_with_its_time(name):
    with Video(VIDEOS / name) as video:
        frames = list(video)
        assert [frame.t for frame in frames] == pytest.approx(TENTHS)
        assert all(frame.bgr.shape == (48, 64, 3) and is_red(frame.bgr[4, 4]) for frame in frames)
        assert (video.health().ended, video.health().warning, video.read()) == (True, None, None)


def test_the_length_is_known_unless_the_file_was_streamed():
    assert Video(VIDEOS / "plain.mp4").duration_s == pytest.approx(2)
    assert Video(VIDEOS / "streamed.webm").duration_s is None


def test_a_rotated_video_comes_upright():
    bgr = Video(VIDEOS / "rotated.mov").read().bgr
    assert bgr.shape == (64, 48, 3)
    assert is_red(bgr[-4, 4])


def test_a_variable_frame_rate_is_followed():
    video = Video(VIDEOS / "variable.mp4")
    assert [frame.t for frame in video] == pytest.approx([*TENTHS[:10], 1.2, 1.6])
    assert video.health().warning is None


def test_a_trimmed_video_is_not_called_truncated():
    video = Video(VIDEOS / "trimmed.mp4")
    assert [frame.t for frame in video] == pytest.approx(TENTHS[:16])
    assert video.health().warning is None


NAMES = ["Spiel für Zoë 🂡.mp4", "no extension", "misnamed.jpg", "100%d.mp4"]
LINUX_NAMES = ["game 19:30.mp4", "caf\udce9.mp4"] if sys.platform == "linux" else []


@pytest.mark.parametrize("name", NAMES + LINUX_NAMES, ids=ascii)
def test_any_file_name_works(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(VIDEOS / "plain.mp4", name)
    assert len(list(Video(name))) == 20


@pytest.mark.parametrize(("name", "codec"), [("a.avi", "MJPG"), ("a.mkv", "mp4v"), ("a.mp4", None)])
def test_a_truncated_video_goes_as_far_as_it_can_and_warns(name, codec, tmp_path, capfd):
    path = tmp_path / name
    if codec:
        cut(record(path, codec), 0.6)
    else:
        cut(Path(shutil.copy(VIDEOS / "plain.mp4", path)), 0.92)
    capfd.readouterr()
    video = Video(path)
    times = [frame.t for frame in video]
    assert 0.5 < times[-1] < video.duration_s - 0.2
    assert f"{name} is truncated" in video.health().warning
    assert f"{times[-1]:.1f} s" in video.health().warning
    assert capfd.readouterr() == ("", "")


def test_a_damaged_stretch_is_passed_over(tmp_path):
    path = record(tmp_path / "a.mp4", "mp4v")
    data = bytearray(path.read_bytes())
    start, length = len(data) // 3, len(data) // 6
    data[start : start + length] = bytes(length)
    path.write_bytes(data)
    times = [frame.t for frame in Video(path)]
    assert len(times) < 40
    assert times[-1] == pytest.approx(3.9)


def test_a_recording_cut_before_its_index_names_the_cause(tmp_path):
    with pytest.raises(SourceError, match="is truncated"):
        Video(cut(record(tmp_path / "a.mp4", "mp4v"), 0.6))


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.mp4", b"", "is empty"),
        ("a.txt", b"Ann 7, Ben 5\n" * 500, "is not a video"),
        ("a.mp4", bytes(range(256)) * 20, "is not a video"),
        ("a.jpg", cv2.imencode(".jpg", grainy())[1].tobytes(), "is a photograph"),
        ("a.mp4", cv2.imencode(".png", grainy())[1].tobytes(), "is a photograph"),
    ],
    ids=["empty", "text", "noise", "jpeg", "png"],
)
def test_what_is_no_video_is_refused_in_one_line(name, data, cause, tmp_path, capfd):
    (tmp_path / name).write_bytes(data)
    with pytest.raises(SourceError, match=f"^{name} {cause}[^\n]*$"):
        Video(tmp_path / name)
    assert capfd.readouterr() == ("", "")


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    with pytest.raises(SourceError, match=r"no file gone\.mp4"):
        Video(tmp_path / "gone.mp4")
    with pytest.raises(SourceError, match="is a folder"):
        Video(tmp_path)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(name=st.sampled_from(sorted(set(os.listdir(VIDEOS)) - {"make.sh"})), share=st.floats(0, 1))
def test_cut_anywhere_a_video_is_refused_or_moves_forward(name, share, tmp_path_factory):
    path = cut(Path(shutil.copy(VIDEOS / name, tmp_path_factory.mktemp("cut"))), share)
    try:
        times = [frame.t for frame in Video(path)]
    except SourceError as error:
        assert str(error).startswith(name)
    else:
        assert times[0] == 0
        assert times == sorted(set(times))


@pytest.mark.parametrize(("fps", "every"), [(15, 1), (25, 1), (29.97, 2), (60, 4)])
def test_a_stride_passes_over_frames_and_leaves_no_longer_gap(fps, every, tmp_path):
    video = Video(record(tmp_path / "a.mkv", "MJPG", fps), stride_s=1 / 15)
    assert [frame.t for frame in video] == pytest.approx([n / fps for n in range(0, 40, every)], abs=0.002)
    assert video.health().warning is None
