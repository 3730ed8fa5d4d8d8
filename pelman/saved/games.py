"""Everything that is read from the saved games, and the small things that are written."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from pelman.hints import decode_hints
from pelman.saved import pictures, results
from pelman.saved.database import Database
from referee.game import Game
from referee.log.codec import decode_event, decode_settings, encode_settings
from referee.reports import Record
from referee.settings import Refused, Settings
from vision.scene import Hints
from web.snapshots import Review, SavedGame, Standing

LAST_ID = 2**63 - 1
_SUMMARIES = "SELECT id, started, scores, winners, finished, tries FROM games"


@dataclass(frozen=True)
class Unfinished:
    id: int
    started: datetime
    game: Game
    hints: Hints
    memory: bytes | None
    pictures: list[pictures.Picture]


class SavedGames:
    """Any method may raise StorageError."""

    def __init__(self, database: Database) -> None:
        self.database = database

    def newest(self, limit: int, before: int | None = None) -> list[SavedGame]:
        last = LAST_ID if before is None else _as_id(before)
        rows = self._rows(f"{_SUMMARIES} WHERE id < ? ORDER BY id DESC LIMIT ?", last, limit)
        return [_summary(*row) for row in rows]

    def resumable(self) -> SavedGame | None:
        """The last game that was begun, unless it was finished."""
        rows = self._rows(f"{_SUMMARIES} WHERE begun ORDER BY id DESC LIMIT 1")
        return next((game for game in (_summary(*row) for row in rows) if not game.finished), None)

    def unfinished(self, game: int) -> Unfinished:
        rows = self._rows(
            "SELECT started, hints, memory FROM games JOIN trackers ON game = id "
            "WHERE id = ? AND NOT finished",
            _as_id(game),
        )
        if not rows:
            raise Refused(f"There is no unfinished game {game}. Choose one from the saved games.")
        started, hints, memory = rows[0]
        with _legible(game), self.database.reading() as db:
            kept = datetime.fromisoformat(started), decode_hints(json.loads(hints))
            album = pictures.load_pictures(db, game)
        return Unfinished(game, kept[0], self.replay(game), kept[1], memory, album)

    def review(self, game: int) -> Review | None:
        result = self._result(game)
        if result is None:
            return None
        replayed = self.replay(game)
        # Today's referee might judge the log otherwise, but who won was settled on the day.
        record = replace(
            replayed.record(), finished=True, scores=result["scores"], winners=tuple(result["winners"])
        )
        return Review(replayed.settings, record, self.best_tries(record))

    def best_tries(self, record: Record) -> int | None:
        if len(record.scores) != 1:
            return None
        (player,) = record.scores
        rows = self._rows("SELECT solitaire FROM standings WHERE person = ?", player.casefold())
        bests: dict[int, int] = dict(json.loads(rows[0][0])) if rows else {}
        return bests.get(record.cards_dealt)

    def export(self, game: int) -> dict[str, Any] | None:
        result = self._result(game)
        with _legible(game):
            return result and result | {"log": self._log(game)}

    def family(self) -> list[Standing]:
        with self.database.reading() as db:
            return results.standings(db)

    def picture(self, game: int, name: str) -> bytes | None:
        """Only of a finished game, since it may be a face."""
        rows = self._rows(
            "SELECT jpeg FROM pictures JOIN results USING (game) WHERE game = ? AND name = ?",
            _as_id(game),
            name,
        )
        return rows[0][0] if rows else None

    def picture_bytes(self) -> int:
        with self.database.reading() as db:
            return pictures.picture_bytes(db)

    def delete_pictures(self) -> None:
        with self.database.writing() as db:
            db.execute("DELETE FROM pictures")
            db.execute("UPDATE trackers SET memory = NULL")  # it holds small pictures of the cards

    def remembered_settings(self) -> Settings | None:
        try:
            return decode_settings(self._remembered("settings"))
        except Refused:
            return None

    def remembered_camera(self) -> str | None:
        camera = self._remembered("camera")
        return camera if isinstance(camera, str) else None

    def remember_settings(self, settings: Settings) -> None:
        self._remember("settings", encode_settings(settings))

    def remember_camera(self, name: str) -> None:
        self._remember("camera", name)

    def _remember(self, name: str, value: object) -> None:
        with self.database.writing() as db:
            db.execute("INSERT OR REPLACE INTO remembered VALUES (?, ?)", (name, json.dumps(value)))

    def _remembered(self, name: str) -> object:
        rows = self._rows("SELECT value FROM remembered WHERE name = ?", name)
        try:
            return json.loads(rows[0][0]) if rows else None
        except ValueError:
            return None

    def _result(self, game: int) -> dict[str, Any] | None:
        rows = self._rows("SELECT result FROM results WHERE game = ?", _as_id(game))
        with _legible(game):
            return dict(json.loads(rows[0][0])) if rows else None

    def replay(self, game: int) -> Game:
        ((settings, seconds),) = self._rows("SELECT settings, seconds FROM games WHERE id = ?", game)
        with _legible(game):
            replayed = Game(decode_settings(json.loads(settings)), tuple(map(decode_event, self._log(game))))
        replayed.advance(seconds)  # some decisions come with time alone, after the last event
        return replayed

    def _log(self, game: int) -> list[Any]:
        rows = self._rows("SELECT event FROM events WHERE game = ? ORDER BY number", _as_id(game))
        return [json.loads(event) for (event,) in rows]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self.database.reading() as db:
            return db.execute(query, values).fetchall()


def _as_id(number: int) -> int:
    """Any number can be typed, but SQLite's have 64 bits."""
    return max(0, min(number, LAST_ID))


def _summary(game: int, started: str, scores: str, winners: str, finished: int, tries: int) -> SavedGame:
    with _legible(game):
        when = datetime.fromisoformat(started)
        return SavedGame(game, when, json.loads(scores), tuple(json.loads(winners)), bool(finished), tries)


@contextmanager
def _legible(game: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError) as error:
        raise Refused(f"Saved game {game} is damaged and cannot be read. Start a new game.") from error
