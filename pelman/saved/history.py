"""What the history page may do: `web.saved.History`. None of it is done on the game's thread."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from pelman.footage.reel import Reel
from pelman.refereeing import NewTracker, real_tracker
from pelman.saved.database import StorageError
from pelman.saved.games import SavedGames
from pelman.saved.opened import OpenedVideo
from referee.game import Game
from referee.rulings import Ruling
from referee.settings import Refused, Settings
from web.saved import SavedGame, VideoFile, VideoProgress


class FamilyHistory:
    def __init__(
        self,
        saved: SavedGames,
        new_tracker: NewTracker = real_tracker,
        changed: Callable[[int], object] = lambda game: None,
    ) -> None:
        """`changed` is told the number of each game that is corrected, ended or deleted."""
        self._saved = saved
        self._new_tracker = new_tracker
        self._changed = changed
        self._lock = threading.Lock()
        self._video: OpenedVideo | None = None

    def amend(self, game: int, ruling: Ruling) -> SavedGame:
        with self._lock, _refusing():
            amended, summary = self._saved.amend(game, ruling)
            if self._video and game in self._video.filmed:
                self._video.filmed |= {game: (amended, self._video.filmed[game][1])}
        self._changed(game)
        return summary

    def delete(self, game: int) -> None:
        with self._lock, _refusing():
            self._saved.delete(game)
            if self._video:
                self._video.filmed.pop(game, None)
        self._changed(game)

    def open_video(self, file: VideoFile, settings: Settings) -> str:
        with self._lock:
            last = self._video
            if last and last.progress.stage == "refereeing":
                raise Refused(f"{last.progress.name} is still being refereed. Wait for it, or stop it.")
            self._video = OpenedVideo(file, settings, self._saved.database, self._new_tracker)
            if last:
                last.close()
            return self._video.ticket

    def add_to_video(self, ticket: str, at: int, piece: bytes) -> None:
        video = self._video
        if video is None or video.ticket != ticket:
            raise Refused("That video is not open any more.")
        video.add(at, piece)

    def close_video(self) -> None:
        with self._lock:
            if self._video:
                self._video.close()
            self._video = None

    def video_progress(self) -> VideoProgress | None:
        video = self._video
        if video is None:
            return None
        progress = video.progress
        with _refusing():
            return replace(progress, games=tuple(filter(None, map(self._saved.summary, list(video.filmed)))))

    def has_footage(self, game: int) -> bool:
        return self.filmed(game) is not None

    def filmed(self, game: int) -> tuple[Game, Reel] | None:
        """Only of a finished game: one that may be resumed keeps its secrets."""
        video = self._video
        found = video.filmed.get(game) if video else None
        return found if found and found[0].view().finished and found[1].bytes else None

    def close(self) -> None:
        self.close_video()


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        raise Refused(str(error)) from None
