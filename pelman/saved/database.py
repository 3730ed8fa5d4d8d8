"""The SQLite file that holds saved games. One that is damaged, or not of our format, is left as it is."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import platformdirs

FILE_NAME = "games.sqlite3"
FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Pelm")
# Another Pelman's write takes milliseconds. Any longer and the frames must not be kept waiting.
BUSY_WAIT_S = 0.15
PATIENT_WAIT_S = 5.0

FORMAT_1 = """
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    started TEXT NOT NULL,
    settings TEXT NOT NULL,
    scores TEXT NOT NULL,
    winners TEXT NOT NULL,
    seconds REAL NOT NULL,
    tries INTEGER NOT NULL,
    begun INTEGER NOT NULL,
    finished INTEGER NOT NULL
);
CREATE TABLE events (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    number INTEGER NOT NULL,
    event TEXT NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE trackers (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    hints TEXT NOT NULL,
    memory BLOB
);
CREATE TABLE results (
    game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
    result TEXT NOT NULL
);
CREATE TABLE scores (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    person TEXT NOT NULL,
    player TEXT NOT NULL,
    pairs INTEGER NOT NULL,
    won INTEGER NOT NULL,
    solitaire_cards INTEGER,
    solitaire_tries INTEGER,
    PRIMARY KEY (game, person)
) WITHOUT ROWID;
CREATE TABLE standings (
    person TEXT PRIMARY KEY,
    player TEXT NOT NULL,
    games INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    most_pairs INTEGER NOT NULL,
    solitaire TEXT NOT NULL
);
CREATE TABLE pictures (
    id INTEGER PRIMARY KEY,
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
    name TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    about TEXT NOT NULL,
    jpeg BLOB NOT NULL,
    UNIQUE (game, name)
);
CREATE INDEX pictures_by_age ON pictures (game, bytes);
CREATE TABLE remembered (name TEXT PRIMARY KEY, value TEXT NOT NULL)
"""
# Format 2 also has kinds of event and settings that a Pelman of format 1 cannot read.
ADDED_IN_FORMAT_2 = (
    """outcomes (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        sure INTEGER NOT NULL,
        outcome TEXT NOT NULL
    )""",
    """videos (
        game INTEGER PRIMARY KEY REFERENCES games ON DELETE CASCADE,
        name TEXT NOT NULL,
        fingerprint TEXT NOT NULL
    )""",
)

_FileId = tuple[int, int]


class StorageError(Exception):
    def __init__(self, problem: str, remedy: str) -> None:
        super().__init__(f"{problem} {remedy}")
        self.problem = problem
        self.remedy = remedy


def home() -> Path:
    return Path(os.environ.get("PELMAN_HOME") or platformdirs.user_data_dir("pelman", False)).expanduser()


class Database:
    """Opens at first use, and afresh after a failure or when the file is replaced. Any thread may use it.

    A file of format 1 is read as it is, and upgraded by the first write.
    """

    def __init__(self, folder: Path | None, *, patient: bool = False) -> None:
        """With no folder it lives in memory. It is `patient` where no live game waits on it."""
        self.path = folder and folder / FILE_NAME
        self._wait_s = PATIENT_WAIT_S if patient else BUSY_WAIT_S
        self._lock = threading.RLock()
        self._connection: sqlite3.Connection | None = None
        self._file: _FileId | None = None  # the one last found sound
        self._files_opened = 0
        self._unfit: tuple[StorageError, bytes] | None = None  # stands until the file changes

    @property
    def exists(self) -> bool:
        return self.path is None or os.path.exists(self.path)

    @property
    def edition(self) -> object:
        """Changes when the file is deleted or replaced. It never waits."""
        return self._files_opened, _file_id(self.path)

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        with self._transaction("BEGIN") as connection:
            yield connection

    @contextmanager
    def writing(self) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on disk by the end of the block."""
        with self._transaction("BEGIN IMMEDIATE") as connection:
            if _format(connection) < FORMAT:
                _upgrade(connection)
            yield connection

    def close(self) -> None:
        with self._lock:
            self._disconnect()
            if self.path is not None and self._files_opened:
                _Seal(self.path).set(sound=self._unfit is None and self._file == _file_id(self.path))

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with self._lock:
            if self._unfit is not None and self._unfit[1] == _mark(self.path):
                raise StorageError(self._unfit[0].problem, self._unfit[0].remedy)
            if self._unfit is not None or self._file != _file_id(self.path):
                self._disconnect()
                self._unfit = self._file = None
            try:
                connection = self._connection = self._connection or self._open()
                with connection:
                    connection.execute(begin)
                    self._check_format(connection)  # a newer Pelman may have upgraded it since
                    yield connection
            except (sqlite3.Error, OSError) as error:
                if self.path is not None:  # a connection that was opened read-only stays so
                    self._disconnect()
                raise self._explain(error) from error

    def _disconnect(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def _open(self) -> sqlite3.Connection:
        if self.path is not None:
            self.path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self.path or ":memory:", self._wait_s, isolation_level=None, check_same_thread=False
        )
        try:
            # The rollback journal is kept: unlike WAL, it can be read from a read-only folder.
            for setting in ("synchronous = EXTRA", "fullfsync = 1", "secure_delete = 1", "foreign_keys = 1"):
                connection.execute(f"PRAGMA {setting}")
            if _is_blank(connection):
                _create(connection)
            self._check_format(connection)
            if self.path is not None and self._file is None:
                if not _Seal(self.path).intact():
                    self._check_sound(connection)
                self._file = _file_id(self.path)
                self._files_opened += 1
            if _format(connection) < FORMAT:
                _stand_in_for_new_tables(connection)
        except BaseException:
            connection.close()
            raise
        return connection

    def _check_format(self, connection: sqlite3.Connection) -> None:
        ours = connection.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
        version = _format(connection)
        if version > FORMAT:
            raise self._give_up("were written by a newer Pelman", "Upgrade Pelman to use them.")
        if not ours or version < 1:
            raise self._damaged()

    def _check_sound(self, connection: sqlite3.Connection) -> None:
        if connection.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
            raise self._damaged()

    def _damaged(self) -> StorageError:
        return self._give_up("are damaged", "Move that file elsewhere, and Pelman will start a new one.")

    def _give_up(self, state: str, remedy: str) -> StorageError:
        problem = f"The saved games in {self._shown_path} {state}, and have been left as they are."
        self._unfit = StorageError(problem, remedy), _mark(self.path)
        return StorageError(problem, remedy)

    def _explain(self, error: sqlite3.Error | OSError) -> StorageError:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return self._damaged()
        if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
            return StorageError("The disk is full, or failing.", "Free some space on it.")
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            return StorageError("Another program is holding the saved games.", "Close it.")
        cause = error.strerror if isinstance(error, OSError) else error
        return StorageError(
            f"{self._shown_path} cannot be used: {cause}.",
            "Make its folder writable, or set PELMAN_HOME to one that is.",
        )

    @property
    def _shown_path(self) -> str:
        return os.fsencode(self.path or "memory").decode(errors="replace")


class _Seal:
    """Notes the file's size and time at a clean exit. Checking a long history takes too long to do at
    every start, so it is done only when something else has touched the file, or after a crash."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._path = database.with_suffix(".checked")

    def intact(self) -> bool:
        try:
            return self._path.read_bytes() == _mark(self._database)
        except OSError:
            return False

    def set(self, sound: bool) -> None:
        with suppress(OSError):
            self._path.write_bytes(_mark(self._database) if sound else b"")


def _status(path: Path | None) -> os.stat_result | None:
    try:
        return path.stat() if path else None
    except OSError:
        return None


def _mark(path: Path | None) -> bytes:
    status = _status(path)
    return b"%d %d" % (status.st_size, status.st_mtime_ns) if status else b"none"


def _file_id(path: Path | None) -> _FileId | None:
    status = _status(path)
    return (status.st_dev, status.st_ino) if status else None


def _format(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def _is_blank(connection: sqlite3.Connection) -> bool:
    tables = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]
    return not tables and not _format(connection)


def _create(connection: sqlite3.Connection) -> None:
    connection.execute("PRAGMA auto_vacuum = FULL")  # so that deleting pictures gives the room back
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if _is_blank(connection):  # unless another Pelman was quicker
            for statement in FORMAT_1.split(";"):
                connection.execute(statement)
            connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
            _upgrade(connection)


def _upgrade(connection: sqlite3.Connection) -> None:
    for table in ADDED_IN_FORMAT_2:
        connection.execute(f"CREATE TABLE {table}")
    connection.execute("CREATE INDEX games_by_date ON games (julianday(started), id)")
    connection.execute("CREATE INDEX unconfirmed ON outcomes (game) WHERE NOT sure")
    connection.execute(f"PRAGMA user_version = {FORMAT}")


def _stand_in_for_new_tables(connection: sqlite3.Connection) -> None:
    """SQLite looks in the file first, so these empty ones are used only until it is upgraded."""
    connection.execute("ATTACH ':memory:' AS stand_in")
    for table in ADDED_IN_FORMAT_2:
        connection.execute(f"CREATE TABLE stand_in.{table}")
