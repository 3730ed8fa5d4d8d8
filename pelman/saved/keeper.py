"""Keeps the game on the table saved. After a failure it holds on to what is owed, and catches up."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import asdict
from datetime import datetime

from pelman.saved.database import Database, StorageError
from pelman.saved.games import Unfinished
from pelman.saved.pictures import Picture, store_pictures
from pelman.saved.results import result_document, store_result
from referee.game import Game
from referee.log.codec import encode_event, encode_settings
from referee.reports import View
from vision.scene import Hints

# A tracker's memory is large, and of use only while the cards still lie as they did.
MOST_MEMORIES = 10


class Keeper:
    def __init__(self, database: Database, resumed: Unfinished | None = None) -> None:
        self.id = resumed.id if resumed else None
        self.started = resumed.started if resumed else datetime.now().astimezone()
        self.trouble: StorageError | None = None
        self._database = database
        self._events = len(resumed.game.log) if resumed else 0
        self._pictures = {picture.name: picture for picture in resumed.pictures} if resumed else {}

    def save(self, game: Game, hints: Hints, memory: bytes | None, pictures: Iterable[Picture]) -> None:
        """The log, and the tracker's memory of the same moment, reach the disk together or not at all."""
        album = {picture.name: picture for picture in pictures}
        try:
            with self._database.writing() as db:
                if self.id is not None and self._is_as_left(db):
                    number, events, stored = self.id, self._events, self._pictures
                else:
                    number, events, stored = self._open_entry(db, game), 0, {}
                db.executemany(
                    "INSERT INTO events VALUES (?, ?, ?)",
                    (
                        (number, index, json.dumps(encode_event(event), separators=(",", ":")))
                        for index, event in enumerate(game.log[events:], events)
                    ),
                )
                self._store_state(db, number, game)
                _store_tracker(db, number, hints, None if game.view().finished else memory)
                for name in stored.keys() - album.keys():
                    db.execute("DELETE FROM pictures WHERE game = ? AND name = ?", (number, name))
                if fresh := [picture for name, picture in album.items() if stored.get(name) is not picture]:
                    store_pictures(db, number, fresh)
        except StorageError as trouble:
            self.trouble = trouble
        else:
            self.id, self._events, self._pictures, self.trouble = number, len(game.log), album, None

    def discard(self) -> None:
        """Forgets a game in which no card was ever turned."""
        try:
            with self._database.writing() as db:
                db.execute("DELETE FROM games WHERE id = ? AND NOT begun", (self.id,))
        except StorageError as trouble:
            self.trouble = trouble

    def _is_as_left(self, db: sqlite3.Connection) -> bool:
        """If another Pelman has resumed this game too, it keeps the entry and we start our own."""
        row = db.execute(
            "SELECT (SELECT coalesce(max(number) + 1, 0) FROM events WHERE game = id) "
            "FROM games WHERE id = ?",
            (self.id,),
        ).fetchone()
        return bool(row == (self._events,))

    def _open_entry(self, db: sqlite3.Connection, game: Game) -> int:
        row = (self.started.isoformat(timespec="seconds"), json.dumps(encode_settings(game.settings)))
        number = db.execute("INSERT INTO games VALUES (NULL, ?, ?, '{}', '[]', 0, 0, 0, 0)", row).lastrowid
        assert number is not None
        db.execute(
            "UPDATE trackers SET memory = NULL WHERE game IN (SELECT game FROM trackers "
            "WHERE memory NOT NULL ORDER BY game DESC LIMIT -1 OFFSET ?)",
            (MOST_MEMORIES - 1,),
        )
        return number

    def _store_state(self, db: sqlite3.Connection, number: int, game: Game) -> None:
        view = game.view()
        summary = (json.dumps(view.scores), json.dumps(view.winners), game.now, len(view.turns))
        db.execute(
            "UPDATE games SET scores = ?, winners = ?, seconds = ?, tries = ?, begun = begun OR ?, "
            "finished = ? WHERE id = ?",
            (*summary, _is_begun(view), view.finished, number),
        )
        result = result_document(self.started, game.settings, game.record()) if view.finished else None
        store_result(db, number, result)


def _is_begun(view: View) -> bool:
    return bool(view.turns or view.faces)


def _store_tracker(db: sqlite3.Connection, game: int, hints: Hints, memory: bytes | None) -> None:
    db.execute("INSERT OR REPLACE INTO trackers VALUES (?, ?, ?)", (game, json.dumps(asdict(hints)), memory))
