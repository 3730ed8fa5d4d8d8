"""What a finished game leaves behind: its result, fixed for good, and its part in the family table."""

import json
import sqlite3
from datetime import datetime
from typing import Any

from referee.log.codec import encode_settings, plain
from referee.reports import Record
from referee.settings import Settings
from web.snapshots import Best, Standing

EXPORT_FORMAT = 1


def result_document(started: datetime, settings: Settings, record: Record) -> dict[str, Any]:
    return {
        "format": EXPORT_FORMAT,
        "started": started.isoformat(timespec="seconds"),
        "settings": encode_settings(settings),
        "finished": record.finished,
        "ended_early": record.ended_early,
        "cards_dealt": record.cards_dealt,
        "scores": dict(record.scores),
        "winners": list(record.winners),
        "turns": [
            {
                "player": turn.player,
                "matched": turn.matched,
                "t": round(turn.t, 2),
                "round": turn.round,
                "cards": [
                    {"place": face.place, "rank": face.rank, "suit": face.suit, "picture": face.picture}
                    for face in turn.cards
                ],
            }
            for turn in record.turns
        ],
        "flags": [
            {"kind": flag.kind, "t": round(flag.t, 2), "sentence": flag.sentence, "put_right": flag.put_right}
            for flag in record.flags
        ],
        "statistics": plain(record.statistics),
        "perfect_tries": record.perfect_tries,
    }


def store_result(db: sqlite3.Connection, game: int, document: dict[str, Any] | None) -> None:
    """With no document, takes back the result of a game that a ruling has reopened."""
    people = {person for (person,) in db.execute("SELECT person FROM scores WHERE game = ?", (game,))}
    db.execute("DELETE FROM results WHERE game = ?", (game,))
    db.execute("DELETE FROM scores WHERE game = ?", (game,))
    if document is not None:
        db.execute("INSERT INTO results VALUES (?, ?)", (game, json.dumps(document)))
    if document is not None and document["turns"]:
        alone = len(document["scores"]) == 1
        whole = alone and not document["ended_early"] and document["settings"]["rounds"] == 1
        solitaire = (document["cards_dealt"], len(document["turns"])) if whole else (None, None)
        for player, pairs in document["scores"].items():
            won = not alone and player in document["winners"]
            row = (game, player.casefold(), player, pairs, won, *solitaire)
            db.execute("INSERT OR REPLACE INTO scores VALUES (?, ?, ?, ?, ?, ?, ?)", row)
            people.add(player.casefold())
    for person in people:
        _total(db, person)


def standings(db: sqlite3.Connection) -> list[Standing]:
    rows = db.execute(
        "SELECT player, games, wins, most_pairs, solitaire FROM standings ORDER BY wins DESC, games, person"
    )
    return [
        Standing(player, games, wins, most_pairs, tuple(Best(*best) for best in json.loads(solitaire)))
        for player, games, wins, most_pairs, solitaire in rows
    ]


def _total(db: sqlite3.Connection, person: str) -> None:
    """Totalled as a game ends, so that showing the table costs the same however many there have been."""
    db.execute("DELETE FROM standings WHERE person = ?", (person,))
    rows = db.execute("SELECT player, pairs, won FROM scores WHERE person = ? ORDER BY game", (person,))
    if games := rows.fetchall():
        spellings, pairs, won = zip(*games, strict=True)
        bests = db.execute(
            "SELECT solitaire_cards, min(solitaire_tries) FROM scores "
            "WHERE person = ? AND solitaire_cards GROUP BY 1 ORDER BY 1",
            (person,),
        ).fetchall()
        row = (person, spellings[-1], len(games), sum(won), max(pairs), json.dumps(bests))
        db.execute("INSERT INTO standings VALUES (?, ?, ?, ?, ?, ?)", row)
