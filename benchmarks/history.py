"""Start-up and the history page, with 100 saved games and with 1,000.

    python benchmarks/history.py

Start-up runs from launching `pelman` to its first answer. After a crash it includes a check of the whole
database, so that case is timed apart.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path

import click

from pelman.saved.database import FILE_NAME, Database
from pelman.saved.draft import Draft
from pelman.saved.keeper import Keeper
from pelman.saved.pictures import Picture
from pelman.simulator.demo import demo_film
from referee.game import Game

FAMILY = ("Ann", "Ben", "Cat", "Dev", "Eve")
PAGES_A_RUN = 30
MOST_RATIO = 2.0
# As many pictures as fill the cap by the thousandth game.
PICTURES = [Picture(f"table-{number}", bytes(40_000)) for number in range(5)]


def save_games(folder: Path, count: int) -> None:
    film = demo_film()
    games = [
        Game(replace(film.settings, players=(player, FAMILY[seat - 1])), film.observations)
        for seat, player in enumerate(FAMILY)
    ]
    for game in games:
        game.advance(film.seconds)
        assert game.view().finished
    with closing(Database(folder)) as database:
        for number in range(count):
            keeper = Keeper(database)
            keeper.write(Draft.of(games[number % len(games)], pictures=PICTURES))
            if keeper.trouble:
                raise keeper.trouble


def seconds_to_get(connection: HTTPConnection, path: str) -> float:
    began = time.perf_counter()
    connection.request("GET", path)
    answer = connection.getresponse()
    answer.read()
    if answer.status != 200:
        raise RuntimeError(f"{path} was answered {answer.status}")
    return time.perf_counter() - began


def start_and_browse(folder: Path) -> tuple[float, float]:
    """Seconds to start up, and to serve the history page."""
    # A phone that never calls keeps any real camera out of it.
    options = ["--source", "phone", "--lan-address", "127.0.0.1", "--no-browser", "--port", "0"]
    began = time.perf_counter()
    with subprocess.Popen(
        [sys.executable, "-m", "pelman", *options],
        env=os.environ | {"PELMAN_HOME": str(folder)},
        stdout=subprocess.PIPE,
        text=True,
    ) as pelman:
        try:
            port = re.search(r"127\.0\.0\.1:(\d+)", pelman.stdout.readline() if pelman.stdout else "")
            if port is None:
                raise RuntimeError("pelman did not start")
            with closing(HTTPConnection("127.0.0.1", int(port[1]), timeout=60)) as connection:
                seconds_to_get(connection, "/")
                start_up = time.perf_counter() - began
                pages = [seconds_to_get(connection, "/games") for _ in range(PAGES_A_RUN)]
            return start_up, statistics.median(pages)
        finally:
            pelman.terminate()


def measure(folder: Path) -> tuple[float, float, float]:
    start_up, page = start_and_browse(folder)
    (folder / FILE_NAME).touch()  # as a crash leaves it: changed since the last clean exit
    return start_up, page, start_and_browse(folder)[0]


@click.command(help=__doc__)
@click.option("--few", type=click.IntRange(1), default=100, show_default=True)
@click.option("--many", type=click.IntRange(1), default=1000, show_default=True)
@click.option("--runs", type=click.IntRange(1), default=5, show_default=True)
def main(few: int, many: int, runs: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folders = Path(scratch, "few"), Path(scratch, "many")
        for folder, count in zip(folders, (few, many), strict=True):
            save_games(folder, count)
            start_and_browse(folder)  # the first start makes the phones' certificate
        timings = [[measure(folder) for folder in folders] for _ in range(runs)]
    click.echo(f"{'':24}{few:6} games{many:6} games   ratio")
    ratios = []
    for index, name in enumerate(("start-up", "history page", "start-up after a crash")):
        small, large = (statistics.median(run[size][index] for run in timings) for size in (0, 1))
        ratios.append(large / small)
        click.echo(f"{name:24}{1000 * small:9.1f} ms{1000 * large:9.1f} ms{ratios[-1]:8.2f}")
    raise SystemExit(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    main()
