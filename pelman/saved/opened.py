"""A video opened on the page. It is copied, refereed and saved by a thread of its own."""

import logging
import secrets
import shutil
import tempfile
import threading
from dataclasses import replace
from pathlib import Path

from pelman.footage.reel import Reel
from pelman.refereeing import NewTracker
from pelman.saved.database import Database, StorageError
from pelman.saved.filmed import Filming, save_filmed
from pelman.screening import Screening
from pelman.splitting import Splitter
from referee.game import Game
from referee.settings import Refused, Settings
from vision.frames.container import container_of
from vision.frames.frame import LEAST_FPS_WATCHED
from vision.frames.source import SourceError
from vision.frames.video import Video
from web.saved import MOST_VIDEO_BYTES, VideoFile, VideoProgress

SILENCE_S = 30.0  # a page that has sent nothing for this long was closed
ROOM_TO_SPARE_BYTES = 200_000_000  # the game on the table must still be saved
SAVE_AGAIN_AFTER_S = 3.0

log = logging.getLogger(__name__)


class OpenedVideo:
    """However it ends, its copy is deleted. Unless it is refereed to the end, nothing is saved."""

    def __init__(
        self, file: VideoFile, settings: Settings, database: Database, new_tracker: NewTracker
    ) -> None:
        _check_size(file)
        self.ticket = secrets.token_hex(8)
        self.progress = VideoProgress(file.name, "arriving", 0.0)
        self.filmed: dict[int, tuple[Game, Reel]] = {}  # by the saved game's number
        self._file, self._settings, self._database, self._new_tracker = file, settings, database, new_tracker
        self._folder = tempfile.TemporaryDirectory(prefix="pelman-video-")
        self._copy = Path(self._folder.name, "video")
        self._received = 0
        self._arrival = threading.Condition()
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="video", daemon=True)
        self._thread.start()

    def add(self, at: int, piece: bytes) -> None:
        try:
            with self._arrival:
                self._append(at, piece)
                self._arrival.notify()
        except Refused as refusal:
            if self.progress.stage == "arriving":
                self.close()
                self._fail(str(refusal))
            raise

    def close(self) -> None:
        self._stopping.set()
        with self._arrival:
            self._arrival.notify()
        self._thread.join()

    def _append(self, at: int, piece: bytes) -> None:
        fits = at == self._received and 0 < len(piece) <= self._file.size - at
        if self.progress.stage != "arriving" or self._stopping.is_set() or not fits:
            raise Refused(f"{self._file.name} did not arrive whole. Open it again.")
        try:
            with self._copy.open("ab") as copy:
                copy.write(piece)
        except OSError as error:
            raise Refused(f"{self._file.name} cannot be copied: {error.strerror}. Free some space.") from None
        if not at:
            self._check_beginning()
        self._received += len(piece)
        self.progress = replace(self.progress, share=self._received / self._file.size)

    def _check_beginning(self) -> None:
        """An MP4 may keep its index at the end. Any other video can be read from its first piece."""
        with self._copy.open("rb") as copy:
            if container_of(copy) not in ("whole mp4", "cut mp4"):
                self._open().close()

    def _open(self) -> Video:
        try:
            return Video(self._copy, stride_s=1 / LEAST_FPS_WATCHED)
        except SourceError as error:
            raise Refused(self._by_its_own_name(str(error))) from None

    def _by_its_own_name(self, message: str) -> str:
        name = self._copy.name
        return self._file.name + message.removeprefix(name) if message.startswith(name) else message

    def _run(self) -> None:
        try:
            with self._folder:
                screened = self._referee() if self._wait_for_the_rest() else None
            if screened:
                self._save(*screened)
        except Refused as refusal:
            self._fail(str(refusal))
        except Exception:
            log.exception("pelman: an error of its own, in a video. Please report this:")
            self._fail(f"Pelman hit an error of its own in {self._file.name}, and saved nothing from it.")

    def _wait_for_the_rest(self) -> bool:
        with self._arrival:
            while self._received < self._file.size and not self._stopping.is_set():
                if not self._arrival.wait(SILENCE_S):
                    self._stopping.set()
                    raise Refused(
                        f"{self._file.name} stopped arriving. Open it again, and stay on this page."
                    )
        return not self._stopping.is_set()

    def _referee(self) -> tuple[Filming, Screening, str] | None:
        self.progress = VideoProgress(self._file.name, "refereeing")
        screening = Screening(Splitter(self._settings, None, self._new_tracker), keeps_footage=True)
        with self._open() as video:
            for frame in video:
                if self._stopping.is_set():
                    return None
                screening.see(frame)
                if video.duration_s:
                    self.progress = replace(self.progress, share=min(1.0, frame.t / video.duration_s))
            warning = self._by_its_own_name(video.health().warning or "")
        return Filming.of(self._copy, self._file.name, self._file.modified), screening, warning

    def _save(self, filming: Filming, screening: Screening, warning: str) -> None:
        played = screening.played()
        if not played:
            raise Refused(
                f"No game was found in {filming.name}. It must show the whole deal from above, "
                f"before the first card is turned. {warning}".strip()
            )
        while True:
            try:
                saved = save_filmed(self._database, filming, [draft for draft, _, _ in played])
                break
            except StorageError as trouble:  # the refereeing took too long to be thrown away
                self.progress = replace(self.progress, remark=f"Its games are not saved yet. {trouble}")
                if self._stopping.wait(SAVE_AGAIN_AFTER_S):
                    return
        self.filmed = {entry.game: (game, reel) for entry, (_, game, reel) in zip(saved, played, strict=True)}
        again = "" if all(entry.is_new for entry in saved) else "What was saved before is not counted twice."
        self.progress = VideoProgress(filming.name, "done", 1.0, remark=f"{again} {warning}".strip())

    def _fail(self, why: str) -> None:
        self.progress = VideoProgress(self._file.name, "failed", remark=why)


def _check_size(file: VideoFile) -> None:
    if file.size <= 0:
        raise Refused(f"{file.name} is empty. Copy or record it again.")
    if file.size > MOST_VIDEO_BYTES:
        raise Refused(
            f"{file.name} is too large: the limit is {MOST_VIDEO_BYTES // 10**9} GB. "
            "Trim it, or use `pelman watch --save`, which makes no copy."
        )
    if shutil.disk_usage(tempfile.gettempdir()).free < file.size + ROOM_TO_SPARE_BYTES:
        raise Refused(
            f"There is no room for a copy of {file.name}. "
            "Free some space, or use `pelman watch --save`, which makes no copy."
        )
