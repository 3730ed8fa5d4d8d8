"""The application as the page sees it: `web.protocol.Application`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Self

from pelman.footage.projector import Projector
from pelman.live.loop import Loop
from pelman.live.sitting import Sitting
from pelman.live.table import Table
from pelman.saved.database import StorageError
from pelman.saved.games import SavedGames
from pelman.saved.history import FamilyHistory
from pelman.saved.results import export_of
from referee.reports import PlaceHistory, View
from referee.rulings import Redo, Ruling, Undo
from referee.settings import Refused
from vision.frames.phone import Phone
from vision.photos.loading import PhotoError
from web.commands import Command, DeletePictures, ResumeGame
from web.routes.pictures import is_on_show
from web.saved import Review, SavedGame, Standing
from web.snapshots import Sight, Snapshot


class Host:
    """As a context manager, it runs the game's thread. What is slow is done here, on the asker's own."""

    def __init__(self, table: Table) -> None:
        self.loop = Loop(table)
        self.history = FamilyHistory(
            table.equipment.saved, table.equipment.new_tracker, self._history_changed
        )
        self.footage = Projector(
            lambda job: self.loop.ask(lambda table: job(_sitting(table).game, table.sitting.reel)),
            self.history.filmed,
        )
        self._table = table
        self._display = self.loop.display

    def __enter__(self) -> Self:
        self.loop.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.history.close()
        self.loop.stop()

    def snapshot(self) -> Snapshot:
        return self._display.shown.snapshot

    def sight(self) -> Sight:
        return self._display.sight

    def live_jpeg(self) -> bytes | None:
        view = self.snapshot().game
        return self._display.picture.jpeg(secrets=not (view and view.finished), frozen=self._display.frozen)

    def do(self, command: Command) -> None:
        if isinstance(command, ResumeGame):
            self._resume(command.game)
            return
        if isinstance(command, DeletePictures):
            with self._saved() as saved:
                saved.delete_pictures()
        self.loop.ask(lambda table: table.do(command), changes=True)

    def rule(self, ruling: Ruling) -> None:
        if isinstance(ruling, Undo | Redo):
            rehearsal = self.loop.ask(lambda table: _sitting(table).game.rehearse(ruling))
            if rehearsal:
                rehearsal.run()
        self.loop.ask(lambda table: _sitting(table).rule(ruling), changes=True)

    def cameras(self) -> Sequence[str]:
        return [] if self.snapshot().demo else self._table.camera.choices()

    def phone_frame(self, jpeg: bytes) -> None:
        source = self._table.camera.source
        if isinstance(source, Phone):
            try:
                source.push(jpeg)
            except PhotoError as error:
                raise Refused(str(error)) from None

    def place_history(self, card: int) -> PlaceHistory:
        return self.loop.ask(lambda table: _sitting(table).game.place_history(card))

    def last_good_jpeg(self, flag: str) -> bytes | None:
        (sitting, view), plane, size = self._on_show(), self._table.scene.plane, self._table.size
        if view is None or plane is None or size is None:
            return None
        since = next((each.since for each in (*view.flags, *view.past_flags) if each.id == flag), None)
        return None if since is None else sitting.album.table_before(since, plane, size)

    def face_jpeg(self, game: int | None, picture: str) -> bytes | None:
        if not picture.startswith("p"):
            return None
        if game is not None:
            with self._saved() as saved:
                return saved.picture(game, picture)
        sitting, view = self._on_show()
        if view is None:
            return None
        return sitting.album.jpeg(picture) if is_on_show(picture, view) else None

    def saved_games(self, before: int | None, limit: int) -> Sequence[SavedGame]:
        with self._saved() as saved:
            return saved.newest(limit, before)

    def family(self) -> Sequence[Standing]:
        with self._saved() as saved:
            return saved.family()

    def picture_bytes(self) -> int:
        with self._saved() as saved:
            # In whole megabytes, since the exact size of a face's picture says something of the face.
            return math.ceil(saved.picture_bytes() / 1e6) * 1_000_000

    def review(self, game: int | None) -> Review | None:
        if game is not None:
            with self._saved() as saved:
                return saved.review(game)
        return self.loop.ask(_review)

    def export(self, game: int | None) -> Mapping[str, object] | None:
        if game is not None:
            with self._saved() as saved:
                return saved.export(game)
        return self.loop.ask(_export)

    def _on_show(self) -> tuple[Sitting, View | None]:
        shown = self._display.shown
        return shown.sitting, shown.snapshot.game

    def _resume(self, game: int) -> None:
        if game != self.snapshot().game_id:
            with self._saved() as saved:
                unfinished = saved.unfinished(game)
            self.loop.ask(lambda table: table.resume(unfinished), changes=True)

    def _history_changed(self, game: int) -> None:
        self.loop.ask(lambda table: table.saver.read_back(), changes=True)

    @contextmanager
    def _saved(self) -> Iterator[SavedGames]:
        try:
            yield self._table.equipment.saved
        except StorageError as error:
            raise Refused(str(error)) from None


def _sitting(table: Table) -> Sitting:
    if table.in_set_up:
        raise Refused("No game is on. Name the players, or turn the first card.")
    return table.sitting


def _review(table: Table) -> Review | None:
    sitting = table.sitting
    if not sitting.game.view().finished:
        return None
    return table.equipment.saved.review_of(sitting.game, sitting.keeper.started, sitting.album.pictures)


def _export(table: Table) -> Mapping[str, object] | None:
    sitting = table.sitting
    return export_of(sitting.game, sitting.keeper.started) if sitting.game.view().finished else None
