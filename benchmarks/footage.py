"""Whether blanked footage gives a card away, and what keeping and replaying footage costs.

python benchmarks/footage.py secrets --seeds 100 112
python benchmarks/footage.py cost FILM.mp4 --deck standard
python benchmarks/footage.py memory
"""

import gc
import os
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import click
import cv2
import numpy as np

from calibration.plane import Points, project
from pelman.footage.projector import Projector
from pelman.footage.reel import Kept, Reel
from pelman.hints import hints_for
from pelman.jpeg import from_jpeg, to_jpeg
from pelman.live.host import Host
from pelman.live.table import Equipment, Table
from pelman.refereeing import Refereeing, real_tracker
from pelman.saved.database import Database
from pelman.saved.games import SavedGames
from pelman.simulator.deals import face_of, grid
from pelman.simulator.film import Film, TrueCard
from pelman.simulator.game import Camera
from pelman.simulator.game import Game as FilmedGame
from pelman.simulator.script import Action, DealOut, Peek, Try, Wait
from pelman.simulator.variety import random_game
from referee.game import Game
from referee.settings import Settings
from vision.frames.frame import Frame, Image
from vision.frames.source import Health, Source
from vision.frames.video import Video
from vision.nets.lettering import NAMES
from vision.nets.reader import read_face
from vision.pictures.matcher import Picture, log_odds_alike
from web.commands import PlayAgain, Start
from web.footage import Wanted

NAMED_FROM = 0.5  # `pelman read` waits for 0.7


class Rerun(Source):
    name = "a film"

    def __init__(self, pictures: list[tuple[bytes, float]]) -> None:
        self._left = pictures[::-1]

    def read(self, wait_s: float = 0.25) -> Frame | None:
        jpeg, t = self._left.pop()
        return Frame(from_jpeg(jpeg), t)

    def health(self) -> Health:
        return Health(ended=not self._left)

    def close(self) -> None:
        self._left = []


def filmed(film: Film) -> tuple[Game, Reel]:
    refereeing, reel = Refereeing(Game(film.settings), hints_for(film.settings), real_tracker), Reel()
    for frame in film.frames():
        refereeing.judge(refereeing.look(frame), frame.t)
        reel.keep(frame, refereeing.tracker.scene())
    return refereeing.game, reel


def projector_of(game: Game, reel: Reel) -> Projector:
    return Projector(lambda job: job(game, reel))


def showing(seed: int) -> Film:
    """The seed's deck, table and camera. Faces are laid down, held up, rolled and peeked at; none is won."""
    game = random_game(seed)
    a, b, c, d = list(
        {face_of(card)[: None if game.deal.pictures else -1]: card for card in game.deal.cards}.values()
    )[:4]
    script: list[Action] = [
        Wait(1),
        Try(f"{a} {b}", style="in_hand"),
        Peek(c, degrees=70),
        Try(f"{c} {d}", style="rolled"),
        Try(f"{b} {a}", style="thumb"),
    ]
    camera = replace(game.camera, fps=10, time_lapse=False)
    return Film(replace(game, script=script, camera=camera, rules=Settings(("Ann", "Ben"))))


def given_away(film: Film, game: Game, reel: Reel) -> Counter[str]:
    """The reader and the matcher are told exactly where each face is, before and after blanking."""
    projector, tally = projector_of(game, reel), Counter[str]()
    pictures = {
        card.face: Picture.of(from_jpeg(kept.jpeg), corners, np.zeros(3))
        for kept in reel.frames
        for card, corners in _astir(film, kept)
        if card.clear and film.game.deal.pictures
    }

    def knows(bgr: Image, card: TrueCard, corners: Points) -> bool:
        if card.face in pictures:
            return log_odds_alike(Picture.of(bgr, corners, np.zeros(3)), [pictures[card.face]])[0] > 0
        face = read_face(bgr, corners)
        return bool(
            face.readable * face.ranks().max() > NAMED_FROM and NAMES[face.ranks().argmax()] == card.face[:-1]
        )

    for kept in reel.frames:
        if cards := list(_astir(film, kept)):
            raw, blanked = from_jpeg(kept.jpeg), from_jpeg(projector.jpeg(None, kept.number) or b"")
            tally["frames"] += 1
            for card, corners in cards:
                how = "lying" if card.resting and card.clear else "held or moving"
                tally[f"known before, {how}"] += knows(raw, card, corners)
                tally["known after"] += knows(blanked, card, corners)
    return tally


def _astir(film: Film, kept: Kept) -> Iterator[tuple[TrueCard, Points]]:
    for card in film.cards_at(kept.t):
        if not card.won and (card.side == "up" or not card.resting):
            yield card, project(kept.crop.to_kept, card.corners_px)


@click.group(help="Measures the action replay. Linux only.")
def main() -> None:
    cv2.setNumThreads(1)


@main.command()
@click.option("--seeds", type=(int, int), default=(100, 112), help="From the first, up to the second.")
def secrets(seeds: tuple[int, int]) -> None:
    """Exits with 1 if any face is known after blanking."""
    total = Counter[str]()
    for seed in range(*seeds):
        film = showing(seed)
        tally = given_away(film, *filmed(film))
        click.echo(f"{seed} {film.settings.deck} on {film.game.table.surface}: {dict(tally)}")
        total.update(tally)
    click.echo(dict(total))
    raise SystemExit(total["known after"] > 0)


@main.command()
@click.argument("path", type=Path)
@click.option("--deck", default="standard")
@click.option("--seconds", default=60.0, help="Stop here, before the game ends and blanking with it.")
def cost(path: Path, deck: str, seconds: float) -> None:
    """CPU time, beside decoding and refereeing alone. A page's live picture would only add to those."""
    settings = Settings(("Ann", "Ben"), deck="pictures" if deck == "pictures" else "standard")
    refereeing, reel, keeping = Refereeing(Game(settings), hints_for(settings), real_tracker), Reel(), 0.0
    began = time.process_time()
    with Video(path) as video:
        for frame in video:
            if frame.t > seconds:
                break
            refereeing.judge(refereeing.look(frame), frame.t)
            scene, before = refereeing.tracker.scene(), time.process_time()
            reel.keep(frame, scene)
            keeping += time.process_time() - before
    playing = time.process_time() - began - keeping
    click.echo(f"Keeping footage adds {keeping / playing:.1%} to {playing:.1f} s.")
    click.echo(f"It holds {len(reel.frames)} frames, at {reel.bytes / 1e6 * 60 / seconds:.0f} MB a minute.")

    starts: list[float] = []
    frames: list[float] = []
    for turn in refereeing.game.view().turns[-3:]:
        projector, began = projector_of(refereeing.game, reel), time.process_time()
        for index, each in enumerate(projector.clip(Wanted(turn=turn.id)).frames[:10]):
            projector.jpeg(None, each.number)
            (frames if index else starts).append(time.process_time() - began)
            began = time.process_time()
    click.echo(
        f"A replay starts in {max(starts):.2f} s, and then takes {median(frames) * 1000:.0f} ms a frame."
    )


@main.command()
def memory() -> None:
    """Ten games at one live table. In each, the first turn is replayed blanked."""
    script: list[Action] = [
        DealOut(),
        Wait(5),
        Try("7H KS"),
        Try("7H 7C"),
        Try("KS KD"),
        Try("2D 2C"),
        Wait(1),
    ]
    film = Film(FilmedGame(grid("7H KS 2D\n2C 7C KD"), script, camera=Camera((800, 450), fps=8)))
    pictures = [(to_jpeg(frame.bgr), frame.t) for frame in film.frames()]
    with TemporaryDirectory() as folder:
        equipment = Equipment(SavedGames(Database(Path(folder))), demo_film=lambda: Rerun(pictures))
        table = Table(Rerun(pictures), equipment, film.settings)
        host = Host(table)
        host.do(Start(film.settings))
        for number in range(1, 11):
            replayed = 0
            while not table.camera.health().ended:
                host.loop.step()
                view = host.snapshot().game
                if view and len(view.turns) > 1 and not replayed:
                    clip = host.footage.clip(Wanted(turn=view.turns[0].id))
                    replayed = sum(bool(host.footage.jpeg(None, each.number)) for each in clip.frames)
            gc.collect()
            resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
            held = f"{table.sitting.reel.bytes / 1e6:.1f} MB of footage, {replayed} frames replayed"
            click.echo(f"Game {number}: {resident / 1e6:.0f} MB resident, {held}, {view and view.scores}")
            host.do(PlayAgain())
        table.close()


if __name__ == "__main__":
    main()
