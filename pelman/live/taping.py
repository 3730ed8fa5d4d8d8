"""`--record`: when a game's recording starts and stops, and what goes into it."""

from pathlib import Path

from pelman.recording import Recorder
from referee.game import Game
from referee.settings import Settings
from vision.frames.frame import Frame
from vision.scene import Hints


class Taping:
    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._recorder: Recorder | None = None
        self._running = False
        self._events = 0

    @property
    def warning(self) -> str | None:
        """It outlasts the recording, since closing the file may be what fails."""
        return self._recorder.warning if self._recorder else None

    def add(self, frame: Frame, game: Game, hints: Hints) -> None:
        if self._folder and not self._running and not game.view().finished:
            self._recorder = Recorder(self._folder, game.settings, hints)
            self._running, self._events = True, 0
        if recorder := self._open:
            recorder.add_frame(frame)

    def add_events(self, game: Game) -> None:
        if (recorder := self._open) and self._events < len(game.log):
            recorder.add_events(game.log[self._events :])
            self._events = len(game.log)

    def add_hints(self, hints: Hints) -> None:
        if recorder := self._open:
            recorder.add_hints(hints)

    def add_settings(self, settings: Settings) -> None:
        if recorder := self._open:
            recorder.add_settings(settings)

    def stop(self) -> None:
        """Completes the file, so that it can be watched while the page is still up."""
        if recorder := self._open:
            self._running = False
            recorder.close()

    @property
    def _open(self) -> Recorder | None:
        return self._recorder if self._running else None
