"""The application as the page sees it: `web.protocol.Application`."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Self

from pelman.live.loop import Loop
from pelman.live.sitting import Sitting
from pelman.live.table import Table
from pelman.saved.database import StorageError
from pelman.saved.games import SavedGames
from pelman.saved.results import result_document
from referee.log.codec import encode_event
from referee.reports import View
from referee.rulings import Ruling
from referee.settings import Refused
from vision.frames.cameras import list_cameras
from vision.frames.phone import Phone
from vision.photos import PhotoError
from web.commands import Command
from web.snapshots import Dispute, Review, SavedGame, Sight, Snapshot, Standing


class Host:
    """As a context manager, it runs the game's thread."""

    def __init__(self, table: Table) -> None:
        self.loop = Loop(table)
        self._table = table
        self._display = self.loop.display

    def __enter__(self) -> Self:
        self.loop.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.loop.stop()

    def snapshot(self) -> Snapshot:
        return self._display.snapshot

    def sight(self) -> Sight:
        return self._display.sight

    def live_jpeg(self) -> bytes | None:
        view = self._view
        return self._display.picture.jpeg(secrets=not (view and view.finished), frozen=self._display.frozen)

    def do(self, command: Command) -> None:
        self.loop.ask(lambda table: table.do(command), changes=True)

    def rule(self, ruling: Ruling) -> None:
        self.loop.ask(lambda table: _sitting(table).rule(ruling), changes=True)

    def cameras(self) -> Sequence[str]:
        return [] if self.snapshot().demo else [camera.name for camera in list_cameras()]

    def phone_frame(self, jpeg: bytes) -> None:
        source = self._table.camera.source
        if isinstance(source, Phone):
            try:
                source.push(jpeg)
            except PhotoError as error:
                raise Refused(str(error)) from None

    def dispute(self, card: int) -> Dispute:
        def look_into(table: Table) -> Dispute:
            sitting = _sitting(table)
            history = sitting.game.place_history(card)
            return Dispute(history, sitting.album.stills_of(history))

        return self.loop.ask(look_into)

    def still_jpeg(self, key: str) -> bytes | None:
        sitting, view = self._table.sitting, self._view
        if sitting is None or view is None:
            return None
        return sitting.album.still_jpeg(key, [face.card for face in view.shown])

    def last_good_jpeg(self, flag: str) -> bytes | None:
        sitting, view, plane, size = (
            self._table.sitting,
            self._view,
            self._table.scene.plane,
            self._table.size,
        )
        if sitting is None or view is None or plane is None or size is None:
            return None
        since = next((each.since for each in (*view.flags, *view.past_flags) if each.id == flag), None)
        return None if since is None else sitting.album.table_before(since, plane, size)

    def face_jpeg(self, game: int | None, picture: str) -> bytes | None:
        if not picture.startswith("p"):
            return None
        if game is not None:
            with self._saved() as saved:
                return saved.picture(game, picture)
        sitting, view = self._table.sitting, self._view
        if sitting is None or view is None:
            return None
        on_show = view.finished or any(face.picture == picture for face in (*view.faces, *view.shown))
        return sitting.album.jpeg(picture) if on_show else None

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

    @property
    def _view(self) -> View | None:
        return self._display.snapshot.game

    @contextmanager
    def _saved(self) -> Iterator[SavedGames]:
        try:
            yield self._table.equipment.saved
        except StorageError as error:
            raise Refused(str(error)) from None


def _sitting(table: Table) -> Sitting:
    if table.sitting is None:
        raise Refused("No game is on. Start one first.")
    return table.sitting


def _review(table: Table) -> Review | None:
    """From memory, so that a game that could not be saved still has its replay."""
    if table.sitting is None or not table.sitting.game.view().finished:
        return None
    game = table.sitting.game
    record = game.record()
    try:
        return Review(game.settings, record, table.equipment.saved.best_tries(record))
    except StorageError:
        return Review(game.settings, record)


def _export(table: Table) -> Mapping[str, object] | None:
    if table.sitting is None or not table.sitting.game.view().finished:
        return None
    game = table.sitting.game
    document = result_document(table.sitting.keeper.started, game.settings, game.record())
    return document | {"log": [encode_event(event) for event in game.log]}
