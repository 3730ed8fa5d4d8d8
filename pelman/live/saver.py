"""The table's dealings with the disk, on a thread of their own so that no frame waits for them."""

from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime

from pelman.live.night import MOST_GAMES, tonight
from pelman.saved.database import StorageError
from pelman.saved.games import SavedGames
from referee.settings import Refused
from web.saved import SavedGame
from web.snapshots import Night


class Saver:
    """Does its jobs in order. Until it is started, and once it is stopped, it does them on the spot."""

    def __init__(self, saved: SavedGames) -> None:
        self.saved = saved
        self.trouble: StorageError | None = None
        self.resumable: SavedGame | None = None
        self.night: Night | None = None
        self._thread: ThreadPoolExecutor | None = None
        self._jobs: deque[Future[None]] = deque()
        self.read_back()

    def start(self) -> None:
        self._thread = ThreadPoolExecutor(1, "saver")

    def stop(self) -> None:
        if self._thread:
            self._thread.shutdown()
            self._thread = None

    def is_busy(self) -> bool:
        """Raises whatever a job did, unless the disk was to blame."""
        while self._jobs and self._jobs[0].done():
            self._jobs.popleft().result()
        return bool(self._jobs)

    def do(self, job: Callable[[], object]) -> None:
        if self._thread:
            self._jobs.append(self._thread.submit(self._run, job))
        else:
            self._run(job)

    def catch_up(self) -> None:
        """Saves what is still owed for games that have been left."""
        self.do(self._catch_up)

    def read_back(self) -> None:
        """After a game has ended, been left or been changed."""
        self.do(self._read_back)

    def _run(self, job: Callable[[], object]) -> None:
        try:
            job()
        except StorageError as trouble:
            self.trouble = trouble

    def _catch_up(self) -> None:
        before, self.trouble = self.trouble, self.saved.catch_up()
        if before and not self.trouble:
            self._read_back()

    def _read_back(self) -> None:
        self.resumable = self.night = None
        with suppress(Refused):  # one unreadable game is no reason not to play another
            self.resumable = self.saved.resumable()
            self.night = tonight(self.saved.newest(MOST_GAMES), datetime.now().astimezone())
