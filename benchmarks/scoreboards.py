"""How far the game lags behind the camera with no scoreboards, and with 20.

    python benchmarks/scoreboards.py

The simulated demo film plays from a file at its own pace, through the real tracker, database and server.
The scoreboards run in another process on this machine, and ask as often as a phone's page does, over
plain HTTP on loopback.
"""

import json
import multiprocessing
import statistics
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from http.client import HTTPConnection
from itertools import pairwise, takewhile
from pathlib import Path
from urllib.parse import urlsplit

import click
import cv2

from pelman.live.host import Host
from pelman.live.table import Equipment, Table
from pelman.saved.database import Database
from pelman.saved.games import SavedGames
from pelman.simulator.demo import demo_film
from referee.settings import Settings
from vision.frames.frame import Frame
from vision.frames.playback import PlayedVideo
from vision.frames.video import Video
from web.commands import Start
from web.server import Server

FPS = 15
POLLS_A_SECOND, PICTURES_A_SECOND = 2.5, 3.0
SETTLING_S = 3.0  # the tracker's first survey is not timed
MOST_RISE = 0.2


class TimedVideo(PlayedVideo):
    """The loop asks for a frame as soon as it has displayed the result of the last."""

    def __init__(self, path: Path) -> None:
        super().__init__(Video(path))
        self.spans: list[tuple[float, float]] = []  # when a frame was taken, and when its result was shown
        self._taken: dict[float, float] = {}
        self._last: Frame | None = None

    def read(self, wait_s: float = 0.25) -> Frame | None:
        if self._last is not None and self._last.t > SETTLING_S:
            self.spans.append((self._taken[self._last.t], time.monotonic()))
        self._last = super().read(wait_s)
        return self._last

    def _offer(self, frame: Frame) -> None:
        self._taken[frame.t] = time.monotonic()
        super()._offer(frame)


@dataclass(frozen=True)
class Run:
    delay_ms: float  # the age of the newest frame accounted for, averaged over time
    analysis_ms: float  # from a frame being taken to its result being on show
    requests: int


def film_play(path: Path, seconds: float) -> None:
    film = demo_film()
    began = film.truth.turns[0].cards[0].t - SETTLING_S
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, film.game.camera.size)
    for number in range(round(seconds * FPS)):
        writer.write(film.frame_at(began + number / FPS).bgr)
    writer.release()


def ticks(rate: float, phase: float, seconds: float) -> Iterator[None]:
    began = time.monotonic()
    for number in takewhile(lambda _: time.monotonic() < began + seconds, range(int(seconds * rate))):
        time.sleep(max(0.0, began + (number + phase) / rate - time.monotonic()))
        yield


def keep_asking(port: int, pictures: bool, phase: float, seconds: float) -> int:
    asked, revision = 0, -1
    with closing(HTTPConnection("127.0.0.1", port, timeout=30)) as connection:
        for _ in ticks(PICTURES_A_SECOND if pictures else POLLS_A_SECOND, phase, seconds):
            connection.request("GET", "/live.jpg" if pictures else f"/api/screen?revision={revision}")
            answer = connection.getresponse()
            body = answer.read()
            if answer.status >= 400:
                raise RuntimeError(f"a scoreboard was answered {answer.status}")
            revision = revision if pictures else json.loads(body)["revision"]
            asked += 1
    return asked


def follow(port: int, scoreboards: int, seconds: float) -> int:
    with ThreadPoolExecutor(2 * scoreboards or 1) as threads:
        askers = [
            threads.submit(keep_asking, port, pictures, number / scoreboards, seconds)
            for number in range(scoreboards)
            for pictures in (False, True)
        ]
    return sum(asker.result() for asker in askers)


def play(video: Path, seconds: float, scoreboards: int, elsewhere: ProcessPoolExecutor) -> Run:
    source = TimedVideo(video)
    with tempfile.TemporaryDirectory() as home, closing(Database(Path(home))) as database:
        host = Host(Table(source, Equipment(SavedGames(database))))
        host.do(Start(Settings(("Ann", "Ben"))))
        with Server(host) as server:
            port = urlsplit(server.url).port or 0
            keep_asking(port, False, 0, 0.5)  # the first request compiles the templates
            with host:
                following = elsewhere.submit(follow, port, scoreboards, seconds)
                while not source.health().ended:
                    time.sleep(0.25)
                requests = following.result()
    spans = source.spans
    area = sum(
        ((until - taken) ** 2 - (shown - taken) ** 2) / 2 for (taken, shown), (_, until) in pairwise(spans)
    )
    analysis = statistics.mean(shown - taken for taken, shown in spans)
    return Run(1000 * area / (spans[-1][1] - spans[0][1]), 1000 * analysis, requests)


@click.command(help=__doc__)
@click.option("--seconds", type=click.FloatRange(5, 90), default=30.0, show_default=True, help="Of each run.")
@click.option("--runs", type=click.IntRange(1, 10), default=3, show_default=True)
@click.option("--scoreboards", type=click.IntRange(1, 30), default=20, show_default=True)
def main(seconds: float, runs: int, scoreboards: int) -> None:
    results: dict[int, list[Run]] = {0: [], scoreboards: []}
    with (
        tempfile.TemporaryDirectory() as scratch,
        ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere,
    ):
        elsewhere.submit(follow, 0, 0, 0).result()  # its start-up is not to be timed
        film_play(video := Path(scratch, "play.mp4"), seconds)
        for _ in range(runs):
            for count, found in results.items():
                found.append(play(video, seconds, count, elsewhere))
    delays = [statistics.median(run.delay_ms for run in found) for found in results.values()]
    for (count, found), delay in zip(results.items(), delays, strict=True):
        analysis = statistics.median(run.analysis_ms for run in found)
        click.echo(
            f"{count:3} scoreboards: delay {delay:6.1f} ms, frame to result {analysis:6.1f} ms, "
            f"{found[0].requests / seconds:.0f} requests a second"
        )
    rise = delays[1] / delays[0] - 1
    click.echo(f"The delay changes by {rise:+.0%}; the limit is {MOST_RISE:+.0%}.")
    wanted = scoreboards * (POLLS_A_SECOND + PICTURES_A_SECOND) * seconds
    starved = min(run.requests for run in results[scoreboards]) < 0.9 * wanted
    if starved:
        click.echo(f"That does not count: {wanted / seconds:.0f} requests a second were to be answered.")
    raise SystemExit(starved or rise >= MOST_RISE)


if __name__ == "__main__":
    main()
