"""What a finished game leaves behind: its result, fixed for good, and its part in the family table."""

import json
import sqlite3
from bisect import bisect
from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise
from typing import Any

from pelman.saved.draft import Draft
from referee.game import Game
from referee.log.codec import encode_event, encode_settings, plain
from referee.names import are_stand_ins
from referee.observations import Dealt
from referee.reports import Record
from referee.rulings import Event
from web.saved import Best, Standing

EXPORT_FORMAT = 2


def was_recounted(log: Iterable[Event], record: Record) -> bool:
    """Whether a deal was counted afresh between two of its turns, which forgets what had been seen."""
    deals = [event.t for event in log if isinstance(event, Dealt)]
    return any(
        before.round == after.round and bisect(deals, before.t) < bisect(deals, after.t)
        for before, after in pairwise(record.turns)
    )


def export_of(game: Game, started: datetime) -> dict[str, Any]:
    draft = Draft.of(game)
    document = result_document(draft, draft.record or game.record(), started)
    return document | {"log": [encode_event(event) for event in game.log]}


def result_document(draft: Draft, record: Record, started: datetime) -> dict[str, Any]:
    return {
        "format": EXPORT_FORMAT,
        "started": started.isoformat(timespec="seconds"),
        "settings": encode_settings(draft.as_played),
        "finished": record.finished,
        "ended_early": record.ended_early,
        "cards_dealt": record.cards_dealt,
        "scores": dict(record.scores),
        "winners": list(record.winners),
        "sure": record.sure,
        "doubts": list(record.doubts),
        "teams": plain(draft.view.teams),
        "sudden_death": draft.view.sudden_death,
        "recounted": was_recounted(draft.log, record),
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
    """With no document, takes back the result of a game that is reopened or deleted."""
    people = {person for (person,) in db.execute("SELECT person FROM scores WHERE game = ?", (game,))}
    db.execute("DELETE FROM results WHERE game = ?", (game,))
    db.execute("DELETE FROM scores WHERE game = ?", (game,))
    if document is not None:
        db.execute("INSERT INTO results VALUES (?, ?)", (game, json.dumps(document)))
    if document is not None and document["turns"] and not are_stand_ins(document["settings"]["players"]):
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
    doubted = db.execute(
        "SELECT person, count(*), sum(won) FROM outcomes CROSS JOIN scores USING (game) "
        "WHERE NOT sure GROUP BY person"
    )
    unconfirmed = {person: counts for person, *counts in doubted}
    rows = db.execute(
        "SELECT person, player, games, wins, most_pairs, solitaire FROM standings "
        "ORDER BY wins DESC, games, person"
    )
    return [
        Standing(player, games, wins, most_pairs, _bests(solitaire), *unconfirmed.get(person, ()))
        for person, player, games, wins, most_pairs, solitaire in rows
    ]


def _bests(solitaire: str) -> tuple[Best, ...]:
    return tuple(Best(*best) for best in json.loads(solitaire))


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
