"""Stored pictures. Past the cap, those of the oldest games go."""

import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

MOST_BYTES = 200_000_000


@dataclass(frozen=True, eq=False)
class Picture:
    name: str
    jpeg: bytes
    about: Any = None  # JSON values, for whoever took it


def store_pictures(db: sqlite3.Connection, game: int, pictures: Iterable[Picture]) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO pictures (game, name, bytes, about, jpeg) VALUES (?, ?, ?, ?, ?)",
        ((game, each.name, len(each.jpeg), json.dumps(each.about), each.jpeg) for each in pictures),
    )
    excess = picture_bytes(db) - MOST_BYTES
    while excess > 0:
        oldest, size = db.execute("SELECT id, bytes FROM pictures ORDER BY game, id LIMIT 1").fetchone()
        db.execute("DELETE FROM pictures WHERE id = ?", (oldest,))
        excess -= size


def load_pictures(db: sqlite3.Connection, game: int) -> list[Picture]:
    rows = db.execute("SELECT name, jpeg, about FROM pictures WHERE game = ? ORDER BY id", (game,))
    return [Picture(name, jpeg, json.loads(about)) for name, jpeg, about in rows]


def picture_bytes(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT total(bytes) FROM pictures").fetchone()[0])
