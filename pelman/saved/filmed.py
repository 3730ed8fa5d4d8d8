"""Saves the games of a video, under the video's own date."""

import hashlib
import json
import os
import re
import struct
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import BinaryIO, Self

from pelman.saved import entries
from pelman.saved.database import Database
from pelman.saved.draft import Draft
from pelman.saved.pictures import store_pictures
from referee.log.codec import encode_settings

SAMPLE_BYTES = 1_000_000
MOST_BOXES = 1000
MP4_EPOCH = datetime(1904, 1, 1, tzinfo=UTC)
EARLIEST = datetime(2001, 1, 1, tzinfo=UTC)  # a camera whose clock was never set claims less
# As `--record` and phones name their files: 2026-03-14-193000, VID_20260314_193000.
_STAMP = re.compile(r"(20\d\d)-?(\d\d)-?(\d\d)[-_ ](\d\d)[-.]?(\d\d)[-.]?(\d\d)")


@dataclass(frozen=True)
class Filming:
    name: str
    began: datetime
    fingerprint: str

    @classmethod
    def of(cls, path: Path, name: str, modified: datetime | None = None) -> Self:
        """`name` and `modified` are the original's, where `path` is a copy."""
        with path.open("rb") as file:
            status = os.fstat(file.fileno())
            head = file.read(SAMPLE_BYTES)
            file.seek(max(0, status.st_size - SAMPLE_BYTES))
            fingerprint = hashlib.sha256(b"%d" % status.st_size + head + file.read()).hexdigest()
            began = _date_inside(file, status.st_size) or _date_in(name) or modified
        return cls(name, (began or datetime.fromtimestamp(status.st_mtime, UTC)).astimezone(), fingerprint)


@dataclass(frozen=True)
class Entry:
    game: int
    is_new: bool


def save_filmed(database: Database, filming: Filming, drafts: Sequence[Draft]) -> list[Entry]:
    """All or none. A game that was saved before, under the same players and rules, is not counted twice."""
    saved = []
    with database.writing() as db:
        for index, draft in enumerate(drafts):
            told_apart_by = json.dumps([filming.fingerprint, index, encode_settings(draft.settings)])
            fingerprint = hashlib.sha256(told_apart_by.encode()).hexdigest()
            if row := db.execute("SELECT game FROM videos WHERE fingerprint = ?", (fingerprint,)).fetchone():
                saved.append(Entry(row[0], is_new=False))
                continue
            started = filming.began + timedelta(seconds=draft.log[0].t)
            number = entries.open_entry(db, started)
            entries.store_events(db, number, draft.log, 0)
            entries.store_tracker(db, number, draft)
            entries.store_state(db, number, draft, started)
            store_pictures(db, number, draft.pictures)
            db.execute("INSERT INTO videos VALUES (?, ?, ?)", (number, filming.name, fingerprint))
            saved.append(Entry(number, is_new=True))
    return saved


def _date_inside(file: BinaryIO, size: int) -> datetime | None:
    """An MP4's or MOV's, which outlasts copying. OpenCV does not report it."""
    at = 0
    with suppress(struct.error, OverflowError):
        for _ in range(MOST_BOXES):
            file.seek(min(at, size))
            length, kind, body = struct.unpack(">I4s12s", file.read(20))
            if kind == b"mvhd":
                seconds = int.from_bytes(body[4:12] if body[0] else body[4:8])
                made = MP4_EPOCH + timedelta(seconds=seconds)
                return made if EARLIEST < made < datetime.now(UTC) + timedelta(days=1) else None
            at += 8 if kind == b"moov" else int.from_bytes(body[:8]) if length == 1 else length
    return None


def _date_in(name: str) -> datetime | None:
    found = _STAMP.search(name)
    try:
        return datetime.strptime("".join(found.groups()), "%Y%m%d%H%M%S") if found else None
    except ValueError:
        return None
