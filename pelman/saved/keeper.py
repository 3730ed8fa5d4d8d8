"""Keeps one game saved. After a failure it holds on to what is owed, and catches up."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime

from pelman.saved import entries
from pelman.saved.database import Database, StorageError
from pelman.saved.draft import Draft
from pelman.saved.pictures import Picture, store_pictures
from referee.game import Game
from referee.rulings import Event
from vision.scene import Hints

# A tracker's memory is large, and of use only while the cards still lie as they did.
MOST_MEMORIES = 10


@dataclass(frozen=True)
class Unfinished:
    id: int
    started: datetime
    game: Game
    stored: tuple[Event, ...]  # today's referee may leave some of them out of the game's log
    hints: Hints
    memory: bytes | None
    pictures: list[Picture]


class Keeper:
    def __init__(self, database: Database, resumed: Unfinished | None = None) -> None:
        self.id = resumed.id if resumed else None
        self.started = resumed.started if resumed else datetime.now().astimezone()
        self.trouble: StorageError | None = None
        self._database = database
        self._edition = database.edition
        self._log = resumed.stored if resumed else ()
        self._pictures = {picture.name: picture for picture in resumed.pictures} if resumed else {}
        self._latest: Draft | None = None

    @property
    def behind(self) -> bool:
        """The last save failed, or the file that it went to has been deleted or replaced."""
        return self.trouble is not None or (self.id is not None and self._edition != self._database.edition)

    def write(self, draft: Draft) -> None:
        """The log, and the tracker's memory of the same moment, reach the disk together or not at all."""
        album = {picture.name: picture for picture in draft.pictures}
        self._latest = draft
        try:
            with self._database.writing() as db:
                number, kept = self._find_entry(db, draft.log)
                entries.store_events(db, number, draft.log[kept:], kept)
                entries.store_tracker(db, number, draft)
                entries.store_state(db, number, draft, self.started)
                same_entry = number == self.id and self._edition == self._database.edition
                _store_album(db, number, album, self._pictures if same_entry else {})
        except StorageError as trouble:
            self.trouble = trouble
        else:
            self.id, self._log, self._pictures = number, draft.log, album
            self._edition, self.trouble = self._database.edition, None

    def settle(self) -> None:
        """For a game that has been left: saves what is owed, or forgets it if no card was ever turned."""
        if self.behind and self._latest:
            self.write(self._latest)
            if self.trouble:
                return
        if self.id is not None:
            with suppress(StorageError), self._database.writing() as db:  # at worst it stays, unlisted
                db.execute("DELETE FROM games WHERE id = ? AND NOT begun", (self.id,))

    def forget_pictures(self) -> None:
        if self._latest:
            self._latest = replace(self._latest, pictures=())

    def _find_entry(self, db: sqlite3.Connection, log: tuple[Event, ...]) -> tuple[int, int]:
        """Its number, and how many of the events in it still stand.

        It has fewer than we left in a backup that was put back. If it has more, another Pelman has
        carried on with this game too: that one keeps the entry, and we start our own.
        """
        stored = None if self.id is None else entries.count_events(db, self.id, self.started)
        if self.id is not None and stored is not None and stored <= len(self._log):
            return self.id, min(stored, _shared_length(self._log, log))
        db.execute(
            "UPDATE trackers SET memory = NULL WHERE game IN (SELECT game FROM trackers "
            "WHERE memory NOT NULL ORDER BY game DESC LIMIT -1 OFFSET ?)",
            (MOST_MEMORIES - 1,),
        )
        return entries.open_entry(db, self.started), 0


def _shared_length(old: tuple[Event, ...], new: tuple[Event, ...]) -> int:
    if new[: len(old)] == old:
        return len(old)
    return next((at for at, (one, other) in enumerate(zip(old, new, strict=False)) if one != other), len(new))


def _store_album(
    db: sqlite3.Connection, game: int, album: dict[str, Picture], stored: dict[str, Picture]
) -> None:
    for name in stored.keys() - album.keys():
        db.execute("DELETE FROM pictures WHERE game = ? AND name = ?", (game, name))
    if fresh := [picture for name, picture in album.items() if stored.get(name) is not picture]:
        store_pictures(db, game, fresh)
