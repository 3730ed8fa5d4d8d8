"""The real application, stepped a frame at a time through a simulated film, with a faultless tracker.

The tracker stands in for the nets so that these tests are quick, and fail only for the application's faults.
"""

import json
import time
from bisect import bisect_left
from functools import cache

import numpy as np

from pelman.live.host import Host
from pelman.live.table import Equipment, Table
from pelman.saved.database import Database
from pelman.saved.games import SavedGames
from pelman.simulator.deals import grid
from pelman.simulator.film import Film
from pelman.simulator.game import Camera, Game
from pelman.simulator.script import Misplace, PutRight, Try
from referee.observations import Dealt, TurnedUp
from vision.frames.frame import Frame
from vision.frames.source import Health, Mode, Source
from vision.scene import Outline, Scene
from web.app import create_app
from web.commands import Start

SIZE = (480, 270)
SIX = "7H KS 2D\n2C 7C KD"
# Ann's pair, her misplaced return put right, and the two pairs with which Ben wins.
SCRIPT = (Try("7H 7C"), Try("KS 2D", fault=Misplace("KS", into="7H")), PutRight(), Try("KS KD"), Try("2D 2C"))
FINAL_SCORES = {"Ann": 1, "Ben": 2}


def film_of(script=SCRIPT, deal=SIX, **changes):
    return Film(Game(grid(deal), script, **{"camera": Camera(SIZE, fps=5, margin=0.6), **changes}))


@cache
def usual_film():
    return film_of()


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return found


class Reel(Source):
    """Gives a film's next frame at each read. Without `pixels` the frames are blank, and cost nothing."""

    name = "the reel"

    def __init__(self, film, pixels=False, start=0.0):
        self.film = film
        self.fault = None
        self.t = start
        self._pixels = pixels
        self._next = bisect_left(film.times, start)
        self._blank = np.full((SIZE[1], SIZE[0], 3), 90, np.uint8)

    def read(self, wait_s=0.25):
        if self.fault or self.health().ended:
            return None
        self.t = self.film.times[self._next]
        self._next += 1
        return self.film.frame_at(self.t) if self._pixels else Frame(self._blank, self.t)

    def health(self):
        return Health(self.fault, Mode(*SIZE, 15), ended=self._next >= len(self.film.times))

    def close(self):
        self._next = len(self.film.times)


def played_out(film, t):
    turned = [each.t for each in film.observations if isinstance(each, TurnedUp)]
    return bool(turned) and turned[-1] <= t


class TrueTracker:
    """Reports what truly happens in the reel's film. Its memory is how much of that it has reported."""

    def __init__(self, reel, hints, memory=None):
        self.hints = hints
        self._reel = reel
        # Of a night, it follows the first game that is not over.
        films = getattr(reel.film, "films", [reel.film])
        self._film = next((film for film in films if not played_out(film, reel.t)), films[-1])
        self._told = int(memory or 0)
        if memory is None and played_out(self._film, reel.t):  # there is no next deal to tell of
            self.skip_to(reel.t)
        self._scene = Scene()
        self._opening_plane = self._film.opening_plane if memory else self._film.plane_at(reel.t)

    def see(self, frame):
        due = [each for each in self._film.observations[self._told :] if each.t <= self._reel.t]
        self._told += len(due)
        self._scene = self._true_scene()
        return due

    def skip_to(self, t):
        self._told = sum(each.t <= t for each in self._film.observations)

    def scene(self):
        return self._scene

    def _true_scene(self):
        told = self._film.observations[: self._told]
        if not any(isinstance(each, Dealt) for each in told):
            return Scene()
        numbers = {name: number for number, name in enumerate(self._film.game.deal.cards)}
        outlines = tuple(
            Outline(numbers[card.name], card.corners_px, "gone" if card.won else card.side, card.clear)
            for card in self._film.cards_at(self._reel.t)
        )
        playing = any(isinstance(each, TurnedUp) for each in told)
        return Scene(outlines, self._film.plane_at(self._reel.t), self._opening_plane, playing)

    def note_won(self, cards, at_a_time):
        pass

    def face_picture(self, picture):
        return np.full((40, 40, 3), 20 * int(picture[1:]), np.uint8)

    def memory(self):
        return b"%d" % self._told


class Evening:
    def __init__(self, folder=None, film=None, *, pixels=False, start=0.0, tracker=TrueTracker, **equipment):
        self.reel = Reel(film or usual_film(), pixels, start)
        self.trackers = []
        self._tracker = tracker
        self.database = Database(folder)
        self.saved = SavedGames(self.database)
        self.table = Table(self.reel, Equipment(self.saved, self._new_tracker, **equipment))
        self.host = Host(self.table)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.table.close()
        self.database.close()

    @property
    def snapshot(self):
        return self.host.snapshot()

    @property
    def view(self):
        return self.snapshot.game

    @property
    def banners(self):
        return [banner.kind for banner in self.snapshot.banners]

    @property
    def page(self):
        return create_app(self.host).test_client()

    def start(self, settings=None):
        self.host.do(Start(settings or self.reel.film.settings))
        return self

    def step(self, frames=1):
        for _ in range(frames):
            self.host.loop.step()
        return self

    def play_until(self, condition):
        while not condition(self.view):
            assert not self.reel.health().ended, "the film ended first"
            self.step()
        return self

    def play_out(self):
        while not self.reel.health().ended:
            self.step()
        return self.step()

    def deal_again(self, film=None):
        self.reel = Reel(film or self.reel.film)
        self.table.camera.change_to(self.reel)
        self.table.coming = None  # its tracker is the last film's

    def _new_tracker(self, hints, memory):
        self.trackers.append(self._tracker(self.reel, hints, memory))
        return self.trackers[-1]


class Screening(Evening):
    """For a game that has its own thread, as a page needs. The film runs only as far as it is told."""

    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self._until = 0.0
        self._next_frame, self.reel.read = self.reel.read, self._read

    def run_to(self, t):
        self._until = min(t, self.reel.film.times[-1])
        wait_for(lambda: self.reel.t >= self._until, seconds=600)
        self.host.loop.ask(lambda table: None, changes=True)  # so that the last frame has been shown

    def _read(self, wait_s=0.25):
        return self._next_frame() if self.reel.t < self._until else time.sleep(0.02)


def played(folder, film=None, settings=None):
    """Plays a whole game, saving it in the folder."""
    with Evening(folder, film) as evening:
        evening.start(settings).play_out()
    return evening


def json_lines(text):
    return [json.loads(line) for line in text.splitlines()]
