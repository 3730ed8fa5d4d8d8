"""One game's entry in the database: its log, and the summary from which it is listed without a replay."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, replace
from datetime import datetime
from typing import Any

from pelman.saved.draft import Draft
from pelman.saved.results import result_document, store_result
from referee.log.codec import decode_settings, encode_event, encode_settings, plain
from referee.reports import Team
from referee.rulings import Event
from referee.settings import Refused, Settings
from web.saved import SavedGame

# A game of format 1 has no outcome, so its result is read instead.
SUMMARIES = """
SELECT id, started, scores, winners, finished, tries, settings, name, outcome,
    CASE WHEN outcome IS NULL THEN (SELECT result FROM results WHERE results.game = id) END
FROM games LEFT JOIN outcomes ON outcomes.game = id LEFT JOIN videos ON videos.game = id
"""


def stamp(started: datetime) -> str:
    return started.isoformat(timespec="seconds")


def open_entry(db: sqlite3.Connection, started: datetime) -> int:
    row = db.execute("INSERT INTO games VALUES (NULL, ?, '{}', '{}', '[]', 0, 0, 0, 0)", (stamp(started),))
    assert row.lastrowid is not None
    return row.lastrowid


def count_events(db: sqlite3.Connection, number: int, started: datetime) -> int | None:
    """None if this game is not there. In a file that was replaced, another may have its number."""
    row = db.execute(
        "SELECT (SELECT coalesce(max(number) + 1, 0) FROM events WHERE game = id) "
        "FROM games WHERE id = ? AND started = ?",
        (number, stamp(started)),
    ).fetchone()
    return row[0] if row else None


def store_events(db: sqlite3.Connection, number: int, events: Sequence[Event], first: int) -> None:
    """They take the place of any from `first` on."""
    db.execute("DELETE FROM events WHERE game = ? AND number >= ?", (number, first))
    db.executemany(
        "INSERT INTO events VALUES (?, ?, ?)",
        (
            (number, index, json.dumps(encode_event(event), separators=(",", ":")))
            for index, event in enumerate(events, first)
        ),
    )


def store_state(db: sqlite3.Connection, number: int, draft: Draft, started: datetime) -> None:
    view, record = draft.view, draft.record
    db.execute(
        "UPDATE games SET settings = ?, scores = ?, winners = ?, seconds = ?, tries = ?, "
        "begun = begun OR ?, finished = ? WHERE id = ?",
        (
            *map(json.dumps, (encode_settings(draft.settings), view.scores, view.winners)),
            draft.now,
            len((record or view).turns),
            bool(view.turns or view.faces),
            view.finished,
            number,
        ),
    )
    outcome = json.dumps(_outcome(draft))
    db.execute("INSERT OR REPLACE INTO outcomes VALUES (?, ?, ?)", (number, view.sure, outcome))
    store_result(db, number, result_document(draft, record, started) if record else None)
    if view.finished:
        db.execute("UPDATE trackers SET memory = NULL WHERE game = ?", (number,))


def store_tracker(db: sqlite3.Connection, number: int, draft: Draft) -> None:
    row = (number, json.dumps(asdict(draft.hints)), None if draft.view.finished else draft.memory)
    db.execute("INSERT OR REPLACE INTO trackers VALUES (?, ?, ?)", row)


def summary_of(draft: Draft, started: datetime) -> SavedGame:
    """Of a game that may not be saved."""
    view = draft.view
    bare = SavedGame(0, started, view.scores, view.winners, view.finished, len((draft.record or view).turns))
    return _with_outcome(bare, draft.settings, _outcome(draft))


def read_summary(row: Sequence[Any]) -> SavedGame:
    """From a row of SUMMARIES."""
    number, started, scores, winners, finished, tries, rules, video, outcome, result = row
    with legible(number):
        bare = SavedGame(
            number,
            datetime.fromisoformat(started),
            json.loads(scores),
            tuple(json.loads(winners)),
            bool(finished),
            tries,
            video=video,
        )
    try:
        settings = decode_settings(json.loads(rules))
        if outcome is None:
            return _with_outcome(bare, settings, _outcome_in_format_1(bare, settings, result))
        return _with_outcome(bare, settings, json.loads(outcome))
    except (ValueError, KeyError, TypeError):
        return bare  # it is still listed, so that it can be deleted


@contextmanager
def legible(game: int) -> Iterator[None]:
    try:
        yield
    except (ValueError, KeyError, TypeError) as error:
        raise Refused(f"Saved game {game} is damaged and cannot be read. Start a new game.") from error


def _outcome(draft: Draft) -> dict[str, Any]:
    view = draft.view
    return {
        "deck": draft.as_played.deck,
        "teams": plain(view.teams),
        "sudden_death": view.sudden_death,
        "ended_early": draft.record is not None and draft.record.ended_early,
        "doubts": view.doubts,
    }


def _outcome_in_format_1(game: SavedGame, settings: Settings, result: str | None) -> dict[str, Any]:
    document: dict[str, Any] = json.loads(result) if result else {"turns": [], "ended_early": False}
    sides = [list(settings.players[team :: settings.teams]) for team in range(settings.teams or 0)]
    for newcomer in (name for name in game.scores if sides and name not in settings.players):
        min(sides, key=len).append(newcomer)
    return {
        "deck": settings.deck,
        "teams": [{"players": side, "score": sum(game.scores[name] for name in side)} for side in sides],
        "sudden_death": any(turn["round"] > settings.rounds for turn in document["turns"]),
        "ended_early": document["ended_early"],
        "doubts": [],
    }


def _with_outcome(game: SavedGame, settings: Settings, outcome: dict[str, Any]) -> SavedGame:
    return replace(
        game,
        settings=replace(settings, deck=outcome["deck"]),
        teams=tuple(Team(tuple(team["players"]), team["score"]) for team in outcome["teams"]),
        sudden_death=outcome["sudden_death"],
        ended_early=outcome["ended_early"],
        doubts=tuple(outcome["doubts"]),
    )
