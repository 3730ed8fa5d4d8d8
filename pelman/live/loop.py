"""The one thread that owns the table. Others hand it work, and read what it displays."""

import logging
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from pelman.live.display import Display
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

log = logging.getLogger(__name__)


class Loop:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.display = Display()
        self._jobs: queue.SimpleQueue[tuple[Callable[[Table], Any], bool, Future[Any]]] = queue.SimpleQueue()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="game", daemon=True)
        self._owner = threading.current_thread()  # until the loop has a thread of its own
        self._save_again_at = 0.0
        self._failed_at = -float("inf")
        self._failures_logged: set[str] = set()
        self._publish()

    def start(self) -> None:
        self._owner = self._thread
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()
        self.table.close()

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
        frame = table.camera.read(FRAME_WAIT_S)
        taken_at = time.monotonic()
        self.display.frozen = frame is None and table.camera.trouble() is not None
        if self.display.frozen and table.sitting:
            table.sitting.lose_view()
            if table.camera.health().ended:
                table.sitting.save()
                table.sitting.stop_recording()
        if frame is not None and taken_at >= self._failed_at + REST_AFTER_FAILURE_S:
            table.see(frame)
            self.display.show_frame(frame, table, taken_at)
            self.display.advise(frame, table)

    def _do_jobs(self) -> None:
        for _ in range(self._jobs.qsize()):  # only those waiting now, or a crowd could starve the camera
            job, changes, answer = self._jobs.get()
            if not answer.set_running_or_notify_cancel():
                continue
            try:
                result = job(self.table)
                if changes:
                    self._publish(answering=True)
                answer.set_result(result)
            except (Refused, StorageError) as refusal:
                answer.set_exception(Refused(str(refusal)))
            except Exception:
                self._survive()
                answer.set_exception(
                    Refused("That hit an error in Pelman, and was not done. The game is safe.")
                )

    def _publish(self, answering: bool = False) -> None:
        """Saves first: whatever a page has shown is already on disk."""
        if sitting := self.table.sitting:
            retry = time.monotonic() >= self._save_again_at
            sitting.save(retry)
            if retry:
                self._save_again_at = time.monotonic() + SAVE_AGAIN_AFTER_S
        self.display.publish(self.table, self._banners(), answering=answering)

    def _banners(self) -> tuple[Notice, ...]:
        table, sitting = self.table, self.table.sitting
        banners = []
        camera = table.camera.trouble()
        if camera and not (sitting and sitting.game.view().finished):
            banners.append(camera)
        trouble = sitting.keeper.trouble if sitting and sitting.game.log else table.storage_trouble
        if trouble:
            problem = f"Play goes on, but is not being saved. {trouble.problem}"
            banners.append(Notice("storage", problem, trouble.remedy))
        if sitting and sitting.recorder and sitting.recorder.warning:
            banners.append(Notice("storage", sitting.recorder.warning))
        if time.monotonic() < self._failed_at + FAILURE_SHOWN_FOR_S:
            banners.append(FAILURE)
        return tuple(banners)

    def _survive(self) -> None:
        self._log_failure()
        self._failed_at = time.monotonic()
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
