"""What refereeing costs in CPU time and memory, beside only decoding and beside a net on every frame.

python benchmarks/speed.py film FILM.mp4 --players Ann,Ben
python benchmarks/speed.py cards
python benchmarks/speed.py evening
"""

import os
import random
import subprocess
import sys
import time
from itertools import islice
from pathlib import Path

import click
import cv2
import numpy as np

from pelman.simulator.deals import grid, in_rows
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Game
from pelman.simulator.script import Try
from pelman.simulator.variety import random_game
from pelman.watch import Line, watch
from referee.observations import RANKS, SUITS
from vision.deal.survey import search
from vision.frames.frame import Frame
from vision.frames.video import Video
from vision.photos.finder import marks_at, scale_for
from vision.scene import Hints

DECODE = "import cv2, sys\nvideo = cv2.VideoCapture(sys.argv[1])\nwhile video.read()[0]: pass"
LOCATED_FRAMES = 60


def cost(*command: str) -> tuple[float, float]:
    """A command's CPU seconds and peak megabytes."""
    child = subprocess.Popen([sys.executable, *command], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        raise click.ClickException(f"{' '.join(command)} failed.")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def locating(path: Path) -> tuple[int, float]:
    """The film's frames, and the CPU seconds that the locator takes over a whole one."""
    with Video(path) as video:
        frames = sum(1 for _ in video)
    with Video(path) as video:
        sample = next(islice(video, frames // 4, None))
    scale = scale_for(np.array([card.corners_px for card in search(sample.bgr, Hints())]))
    began = time.process_time()
    for _ in range(LOCATED_FRAMES):
        marks_at(sample.bgr, scale)
    return frames, (time.process_time() - began) / LOCATED_FRAMES


def refereed(filmed: Film) -> tuple[float, Line]:
    """The CPU seconds a frame, without those spent on drawing it, and the result."""
    drawing = 0.0

    def draw(t: float) -> Frame:
        nonlocal drawing
        began = time.process_time()
        frame = filmed.frame_at(t)
        drawing += time.process_time() - began
        return frame

    began = time.process_time()
    *_, result = watch(filmed.settings, map(draw, filmed.times))
    return (time.process_time() - began - drawing) / len(filmed.times), result


@click.group(help="What refereeing costs. Linux only.")
def main() -> None:
    cv2.setNumThreads(1)


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@click.argument("options", nargs=-1)
def film(path: Path, options: tuple[str, ...]) -> None:
    """One film, with the options of `pelman watch`."""
    decoding, decoding_mb = cost("-c", DECODE, str(path))
    watching, watching_mb = cost("-m", "pelman", "watch", str(path), "--json", *options)
    frames, a_frame = locating(path)
    rows = [
        ("Decoding only", decoding, f"{decoding_mb:.0f} MB"),
        ("pelman watch", watching, f"{watching_mb:.0f} MB"),
        ("Locator on every frame", decoding + frames * a_frame, f"from {LOCATED_FRAMES} runs"),
    ]
    for name, seconds, note in rows:
        each = f"{1000 * seconds / frames:6.1f} ms a frame"
        click.echo(f"{name:24}{seconds:7.1f} s {each} {seconds / decoding:5.1f}x  {note}")


@main.command()
@click.option("--tries", default=12, show_default=True)
def cards(tries: int) -> None:
    """As many misses among 52 cards and among 104, at 1080p."""
    costs = []
    for decks, columns in ((1, 11), (2, 15)):
        faces = [rank + suit for rank in RANKS for suit in SUITS] * decks
        rng = random.Random(1)
        rng.shuffle(faces)
        deal = grid(in_rows(faces, columns))
        script = [
            Try(" ".join(rank + rng.choice(SUITS) for rank in rng.sample(RANKS, 2))) for _ in range(tries)
        ]
        a_frame, result = refereed(Film(Game(deal, script, camera=Camera((1920, 1080)))))
        costs.append(a_frame)
        times = f"{1000 * a_frame:.1f} ms a frame, {a_frame / costs[0]:.2f}x"
        click.echo(f"{result['cards_dealt']:3} cards: {times}, {len(result['turns'])} tries seen")


@main.command()
@click.option("--games", default=10, show_default=True)
@click.option("--seed", default=1, show_default=True)
def evening(games: int, seed: int) -> None:
    """The same simulated game over and over in one process."""
    filmed = Film(random_game(seed))
    for game in range(1, games + 1):
        a_frame, result = refereed(filmed)
        pages = int(Path("/proc/self/statm").read_text().split()[1])
        megabytes = pages * os.sysconf("SC_PAGE_SIZE") / 2**20
        click.echo(f"game {game:2}: {1000 * a_frame:.1f} ms a frame, {megabytes:.0f} MB, {result['scores']}")


if __name__ == "__main__":
    main()
