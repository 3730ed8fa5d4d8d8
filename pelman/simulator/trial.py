"""Puts a film through the function behind `pelman watch`, from its pixels or without them."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from pelman.hints import hints_for
from pelman.refereeing import NewTracker, Refereeing, real_tracker
from pelman.simulator.film import Film
from pelman.simulator.night import Night
from pelman.watch import Line, Watcher
from referee.game import Game
from referee.observations import Observation
from vision.frames.frame import Frame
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

    def note_won(self, cards: frozenset[int], /) -> None:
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


def watch_film(film: Film, ideal: bool = False) -> list[Line]:
    return referee_film(film, ideal)[0]


def referee_film(film: Film, ideal: bool = False) -> tuple[list[Line], Game]:
    """With the options of `film.truth.arguments`, which name no deck for playing cards."""
    settings = film.settings if film.game.deal.pictures else replace(film.settings, deck="any")
    new_tracker: NewTracker = (lambda *_: IdealTracker(film)) if ideal else real_tracker
    watcher = Watcher(Refereeing(Game(settings), hints_for(settings), new_tracker))
    frames = blank_frames(film) if ideal else film.frames()
    lines = [line for frame in frames for line in watcher.see(frame)]
    return [*lines, watcher.result(film.times[-1])], watcher.refereeing.game
