"""Puts a film through the function behind `pelman watch`, from its pixels or without them."""

import math
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from pelman.hints import hints_for
from pelman.refereeing import NewTracker, Refereeing, real_tracker
from pelman.simulator.film import Film
from pelman.simulator.night import Night
from pelman.watch import Line, Watcher
from referee.game import Game
from referee.observations import Observation
from referee.settings import Settings
from vision.frames.frame import LEAST_FPS_WATCHED, Frame
from vision.scene import Scene


class IdealTracker:
    """Reports a film's ideal observations on time. If a game fails even so, vision is not to blame."""

    def __init__(self, film: Film | Night) -> None:
        self._film = film
        self._due = deque(film.observations)
        self._t = 0.0

    def see(self, frame: Frame) -> list[Observation]:
        self._t = frame.t
        seen = []
        while self._due and self._due[0].t <= frame.t:
            seen.append(self._due.popleft())
        return seen

    def note_won(self, cards: frozenset[int], at_a_time: int, /) -> None:
        pass

    def scene(self) -> Scene:
        return Scene(plane=self._film.plane_at(self._t), opening_plane=self._film.opening_plane)

    def face_picture(self, picture: str, /) -> None:
        return None

    def memory(self) -> bytes:
        return b""


def blank_frames(film: Film | Night) -> Iterator[Frame]:
    blank = np.zeros((1, 1, 3), np.uint8)
    return (Frame(blank, t) for t in film.times)


def watched_frames(film: Film) -> Iterator[Frame]:
    return map(film.frame_at, watched_times(film))


def watched_times(film: Film) -> Iterator[float]:
    """Of the frames that `pelman watch` would not pass over in a recording."""
    last = -math.inf
    for t, following in pairwise([*film.times, math.inf]):
        if following - last > 1 / LEAST_FPS_WATCHED:
            last = t
            yield t


def settings_for(film: Film) -> Settings:
    """With the options of `film.truth.arguments`, which name no deck for playing cards."""
    return film.settings if film.game.deal.pictures else replace(film.settings, deck="any")


def watch_film(film: Film, ideal: bool = False) -> list[Line]:
    return referee_film(film, ideal)[0]


def referee_film(film: Film, ideal: bool = False) -> tuple[list[Line], Game]:
    settings = settings_for(film)
    new_tracker: NewTracker = (lambda *_: IdealTracker(film)) if ideal else real_tracker
    watcher = Watcher(Refereeing(Game(settings), hints_for(settings), new_tracker))
    frames = blank_frames(film) if ideal else watched_frames(film)
    lines = [line for frame in frames for line in watcher.see(frame)]
    return [*lines, watcher.result(film.times[-1])], watcher.refereeing.game
