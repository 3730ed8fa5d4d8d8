"""The one thread that owns the table. Others hand it work, and read what it displays."""

import logging
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any, TypeVar

from pelman.live.display import Display, Shown
from pelman.live.table import Table
from pelman.saved.database import StorageError
from referee.settings import Refused
from web.snapshots import Notice

T = TypeVar("T")

FRAME_WAIT_S = 0.04  # and so the longest that a command waits on a silent camera
ANSWER_WITHIN_S = 20.0
SAVE_AGAIN_AFTER_S = 3.0
# Starting a tracker again is costly, and a fault that recurs on every frame must leave time for rulings.
REST_AFTER_FAILURE_S = 0.5
FAILURE_SHOWN_FOR_S = 20.0
FAILURE = Notice(
    "error",
    "Pelman hit an error of its own and has looked at the table afresh.",
    "The game is safe. Check that the last turn is right.",
)
WRONG_DECK = Notice(
    "deck",
    "These look like picture tiles, but the deck is set to playing cards.",
    "Change it under Variations and house rules.",
)

NOT_DONE = "That hit an error in Pelman, and was not done. The game is safe."

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Done:
    """A job whose asker waits to hear of it until the page shows what it changed."""

    answer: Future[Any]
    result: Any


class Loop:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.display = Display(table)
        self._jobs: queue.SimpleQueue[tuple[Callable[[Table], Any], bool, Future[Any]]] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)
        self._owner = threading.current_thread()  # until the loop has a thread of its own
        self._save_again_at = 0.0
        self._done: list[Done] = []
        self._being_saved: tuple[Shown, list[Done]] | None = None
        self._failed_at = -float("inf")
        self._failures_logged: set[str] = set()
        self._publish()

    def start(self) -> None:
        self._owner = self._thread
        self.table.saver.start()
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()
        self.table.close()
        self._publish()

    def ask(self, job: Callable[[Table], T], *, changes: bool = False) -> T:
        """Runs a job between frames. What it `changes` is saved and displayed before it returns."""
        answer: Future[T] = Future()
        self._jobs.put((job, changes, answer))
        if threading.current_thread() is self._owner:
            self._do_jobs()
        try:
            return answer.result(ANSWER_WITHIN_S)
        except TimeoutError:
            if answer.cancel():
                raise Refused("Pelman is too busy to answer. Try again.") from None
            return answer.result()

    def step(self) -> None:
        """One turn of the loop. The source keeps only its newest frame, so lag cannot build up."""
        try:
            self._look()
            self._publish()
        except Exception:
            self._survive()
        self._do_jobs()

    def _run(self) -> None:
        while not self._stopping.is_set():
            self.step()

    def _look(self) -> None:
        table = self.table
        table.camera.hold(table.sitting.game.view().paused)
        frame = table.camera.read(FRAME_WAIT_S)
        taken_at = time.monotonic()
        self.display.frozen = frame is None and table.camera.trouble() is not None
        if self.display.frozen:
            table.sitting.lose_view()
            if table.camera.health().ended:
                table.sitting.taping.add_events(table.sitting.game)
                table.sitting.taping.stop()
        if frame is not None and taken_at >= self._failed_at + REST_AFTER_FAILURE_S:
            table.see(frame)
            self.display.show_frame(frame, taken_at)

    def _do_jobs(self) -> None:
        for _ in range(self._jobs.qsize()):  # only those waiting now, or a crowd could starve the camera
            job, changes, answer = self._jobs.get()
            if not answer.set_running_or_notify_cancel():
                continue
            try:
                result = job(self.table)
                if changes:
                    self._done.append(Done(answer, result))
                    self._publish()
                else:
                    answer.set_result(result)
            except (Refused, StorageError) as refusal:
                answer.set_exception(Refused(str(refusal)))
            except Exception:
                self._survive()
                if not answer.done():
                    answer.set_exception(Refused(NOT_DONE))

    def _publish(self) -> None:
        """Whatever a page has shown is already on disk. A slow disk keeps the page waiting, but no frame."""
        self.display.show_sight()
        self._show_once_saved()
        if self._being_saved is None:
            retry = time.monotonic() >= self._save_again_at
            if retry:
                self._save_again_at = time.monotonic() + SAVE_AGAIN_AFTER_S
            self.table.save(retry)
            self._being_saved, self._done = (self.display.compose(), self._done), []
            self._show_once_saved()

    def _show_once_saved(self) -> None:
        if self._being_saved and not self.table.saver.is_busy():
            composed, done = self._being_saved
            self.display.show(composed, self._banners(), answering=bool(done))
            self._being_saved = None
            for job in done:
                job.answer.set_result(job.result)

    def _banners(self) -> tuple[Notice, ...]:
        table, sitting = self.table, self.table.sitting
        banners = []
        camera = table.camera.trouble()
        if camera and not (camera.kind == "ended" and sitting.game.view().finished):
            banners.append(camera)
        if sitting.wrong_deck:
            banners.append(WRONG_DECK)
        if trouble := sitting.keeper.trouble or table.saver.trouble:
            problem = f"Play goes on, but is not being saved. {trouble.problem}"
            banners.append(Notice("storage", problem, trouble.remedy))
        if warning := sitting.taping.warning:
            banners.append(Notice("storage", warning))
        if time.monotonic() < self._failed_at + FAILURE_SHOWN_FOR_S:
            banners.append(FAILURE)
        return tuple(banners)

    def _survive(self) -> None:
        self._log_failure()
        self._failed_at = time.monotonic()
        for job in self._done + (self._being_saved[1] if self._being_saved else []):
            job.answer.set_exception(Refused(f"{FAILURE.problem} {FAILURE.remedy}"))
        self._being_saved, self._done = None, []
        try:
            self.table.recover()
            self._publish()
        except Exception:
            self._log_failure()
            time.sleep(FRAME_WAIT_S)

    def _log_failure(self) -> None:
        """Once for each place in the code, with the traceback that a bug report needs."""
        error = sys.exception()
        where = traceback.format_tb(error.__traceback__)[-1] if error else ""
        if where not in self._failures_logged:
            self._failures_logged.add(where)
            log.exception("pelman: an error of its own; the game goes on. Please report this:")
