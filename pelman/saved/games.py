"""The saved games: reading them, changing them afterwards, and saving what is still owed."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from typing import Any

from pelman.hints import decode_hints
from pelman.saved import entries, pictures, results
from pelman.saved.database import Database, StorageError
from pelman.saved.draft import Draft
from pelman.saved.entries import SUMMARIES, legible, read_summary
from pelman.saved.keeper import Keeper, Unfinished
from referee.game import Game
from referee.log.codec import decode_event, decode_settings, encode_settings
from referee.reports import Record
from referee.rulings import End, Event, Ruling, Undo
from referee.settings import Refused, Settings
from web.saved import Review, SavedGame, Standing

LAST_ID = 2**63 - 1
AFTERWARDS_S = 0.1  # so that the referee knows that the cards have been on show, should the game reopen


class SavedGames:
    """Any method may raise StorageError. `leave` and `catch_up` are for one thread alone."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self._owed: tuple[Keeper, ...] = ()

    def leave(self, keeper: Keeper) -> None:
        """Takes over a game that is no longer on the table, until all of it is saved."""
        self._owed += (keeper,)
        self.catch_up()

    def catch_up(self) -> StorageError | None:
        """Saves the games that were left while saving failed. Gives whatever still stands in the way."""
        while self._owed:
            self._owed[0].settle()
            if self._owed[0].trouble:
                return self._owed[0].trouble
            self._owed = self._owed[1:]
        try:
            with self.database.reading():
                return None
        except StorageError as trouble:
            return trouble

    def newest(self, limit: int, before: int | None = None) -> list[SavedGame]:
        """By date, since a video's games are saved late. A game with no turn is left out."""
        older = "AND (julianday(started), id) < (SELECT julianday(started), id FROM games WHERE id = ?2)"
        rows = self._rows(
            f"{SUMMARIES} WHERE tries {'' if before is None else older} "
            "ORDER BY julianday(started) DESC, id DESC LIMIT ?1",
            *([limit] if before is None else [limit, _as_id(before)]),
        )
        return list(map(read_summary, rows))

    def summary(self, game: int) -> SavedGame | None:
        return next(map(read_summary, self._rows(f"{SUMMARIES} WHERE id = ?", _as_id(game))), None)

    def resumable(self) -> SavedGame | None:
        """The last game that was begun at the table, unless it was finished."""
        rows = self._rows(f"{SUMMARIES} WHERE begun AND name IS NULL ORDER BY id DESC LIMIT 1")
        return next((game for game in map(read_summary, rows) if not game.finished), None)

    def unfinished(self, game: int) -> Unfinished:
        self._check_settled(game)
        rows = self._rows(
            "SELECT started, hints, memory FROM games JOIN trackers ON game = id "
            "WHERE id = ? AND NOT finished",
            _as_id(game),
        )
        if not rows:
            raise Refused(f"There is no unfinished game {game}. Choose one from the saved games.")
        started, hints, memory = rows[0]
        with legible(game), self.database.reading() as db:
            kept = datetime.fromisoformat(started), decode_hints(json.loads(hints))
            album = pictures.load_pictures(db, game)
        return Unfinished(game, kept[0], *self._load(game), kept[1], memory, album)

    def review(self, game: int) -> Review | None:
        summary = self.summary(game)
        if summary is None or not summary.finished:
            return None
        names = [name for (name,) in self._rows("SELECT name FROM pictures WHERE game = ?", game)]
        today = self.review_of(self.replay(game), summary.started, names)
        # Today's referee might judge the log otherwise, but who won was settled on the day.
        record = replace(
            today.record,
            finished=True,
            scores=summary.scores,
            winners=summary.winners,
            doubts=summary.doubts,
        )
        scores_today = None if today.record.scores == summary.scores else today.record.scores
        return replace(today, record=record, summary=summary, scores_today=scores_today)

    def review_of(self, game: Game, started: datetime, pictured: Iterable[str]) -> Review:
        """From memory, so that a game that could not be saved still has its replay."""
        draft, best = Draft.of(game), None
        record = draft.record or game.record()
        with suppress(StorageError):
            best = self.best_tries(record)
        return Review(
            draft.as_played,
            record,
            best,
            entries.summary_of(draft, started),
            draft.view.piles,
            draft.view.rulings,
            frozenset(pictured),
            results.was_recounted(draft.log, record),
        )

    def amend(self, number: int, ruling: Ruling) -> tuple[Game, SavedGame]:
        """The cards are long gone, so a correction that would reopen the game ends it too."""
        self._check_settled(number)
        summary = self.summary(number)
        if summary is None:
            raise Refused(f"There is no game {number}. It may have been deleted.")
        if not summary.finished and not isinstance(ruling, End):
            raise Refused("That game is not finished. Resume it to correct it.")
        game, stored = self._load(number)
        before = len(game.log)
        game.add(replace(ruling, t=game.now + AFTERWARDS_S))
        if not game.view().finished and not isinstance(ruling, Undo):
            game.add(End(game.now))
        with self.database.writing() as db:
            if entries.count_events(db, number, summary.started) != len(stored):
                raise Refused("That game has just changed. Look at it again.")
            entries.store_events(db, number, game.log[before:], len(stored))
            entries.store_state(db, number, Draft.of(game), summary.started)
            return game, read_summary(db.execute(f"{SUMMARIES} WHERE id = ?", (number,)).fetchone())

    def delete(self, game: int) -> None:
        self._check_settled(game)
        with self.database.writing() as db:
            results.store_result(db, _as_id(game), None)
            db.execute("DELETE FROM games WHERE id = ?", (_as_id(game),))

    def best_tries(self, record: Record) -> int | None:
        if len(record.scores) != 1:
            return None
        (player,) = record.scores
        rows = self._rows("SELECT solitaire FROM standings WHERE person = ?", player.casefold())
        bests: dict[int, int] = dict(json.loads(rows[0][0])) if rows else {}
        return bests.get(record.cards_dealt)

    def export(self, game: int) -> dict[str, Any] | None:
        result = self._result(game)
        with legible(game):
            if result is None:
                return None
            # Format 1 recorded no doubts.
            sureness = {"sure": result.get("sure", True), "doubts": result.get("doubts", [])}
            return result | sureness | {"log": self._log(game)}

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
        """An unfinished game keeps its tracker's memory, without which it would forget every card seen."""
        with self.database.writing() as db:
            db.execute("DELETE FROM pictures")
        for keeper in self._owed:
            keeper.forget_pictures()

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
        with legible(game):
            return dict(json.loads(rows[0][0])) if rows else None

    def replay(self, game: int) -> Game:
        return self._load(game)[0]

    def _load(self, game: int) -> tuple[Game, tuple[Event, ...]]:
        with legible(game):
            ((settings, seconds),) = self._rows("SELECT settings, seconds FROM games WHERE id = ?", game)
            stored = tuple(map(decode_event, self._log(game)))
            replayed = Game(decode_settings(json.loads(settings)), stored)
        replayed.advance(seconds)  # some decisions come with time alone, after the last event
        return replayed, stored

    def _check_settled(self, game: int) -> None:
        for keeper in self._owed:
            if keeper.id == game and (trouble := keeper.trouble):
                raise Refused(f"The end of that game is not saved yet. {trouble}")

    def _log(self, game: int) -> list[Any]:
        rows = self._rows("SELECT event FROM events WHERE game = ? ORDER BY number", _as_id(game))
        return [json.loads(event) for (event,) in rows]

    def _rows(self, query: str, *values: object) -> list[Any]:
        with self.database.reading() as db:
            return db.execute(query, values).fetchall()


def _as_id(number: int) -> int:
    """Any number can be typed, but SQLite's have 64 bits."""
    return max(0, min(number, LAST_ID))
