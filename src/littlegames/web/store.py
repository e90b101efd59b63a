"""Tables on disk. A game is kept as its ordinary record, so it needs no seed or weights to open."""

import hashlib
import json
import sqlite3
import time
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from pydantic_core import to_json

from littlegames.records import Record
from littlegames.text.errors import BadInputError, blame

from .table import Sitting, Table

VERSION = 2  # In 1, no table had cards of its own.
SCHEMA = f"""
BEGIN;
CREATE TABLE tables (id TEXT PRIMARY KEY, sitting TEXT NOT NULL, invite TEXT UNIQUE,
                     open INTEGER NOT NULL, touched REAL NOT NULL);
CREATE TABLE seats (token_hash TEXT PRIMARY KEY, table_id TEXT NOT NULL, seat INTEGER NOT NULL);
CREATE TABLE games (table_id TEXT NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL,
                    PRIMARY KEY (table_id, number));
PRAGMA user_version = {VERSION};
COMMIT;
"""
# Updating in place writes far fewer pages than REPLACE does.
SAVE_TABLE = """INSERT INTO tables VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
    SET (sitting, open, touched) = (excluded.sitting, excluded.open, excluded.touched)"""
# Apart from the rest, so that a move does not rewrite the index of invites.
SAVE_INVITE = "UPDATE tables SET invite = :invite WHERE id = :id AND invite IS NOT :invite"
SAVE_GAME = """INSERT INTO games VALUES (?, ?, ?)
    ON CONFLICT (table_id, number) DO UPDATE SET record = excluded.record"""
REMEMBERED_GAMES = 10  # replayed to psychic when a table is taken up again


class Store:
    def __init__(self, folder: Path) -> None:
        with blame(f"cannot use the data folder {folder}"), ExitStack() as opened:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                # Two servers would each trust their own memory. This lock is portable.
                lock = opened.enter_context(_connect(folder / "lock.sqlite3"))
                lock.execute("BEGIN EXCLUSIVE")
                self._db = opened.enter_context(_connect(folder / "tables.sqlite3"))
                _prepare(self._db)
                self._sweeper = opened.enter_context(_connect(folder / "tables.sqlite3"))
            except sqlite3.Error as error:
                busy = error.sqlite_errorname == "SQLITE_BUSY"
                cause = "another server is using it; give this one its own --data"
                raise BadInputError(cause if busy else str(error)) from None
            self._opened = opened.pop_all()

    def close(self) -> None:
        self._opened.close()

    def checkpoint(self) -> None:
        """Move the log into the database. Call it from a thread, so that no move waits."""
        with suppress(sqlite3.Error):  # The next one, or SQLite's own, will do it.
            self._sweeper.execute("PRAGMA wal_checkpoint(PASSIVE)")

    def save(self, table: Table, token: str | None = None, seat: int = 0) -> None:
        """Store a table, its present game and any new seat: all of them, or none."""
        sitting, record = table.sitting, table.record()
        row = (
            sitting.id,
            to_json(vars(sitting)).decode(),
            sitting.invite,
            not sitting.closed,
            time.time(),
        )
        with self._db as db:
            db.execute(SAVE_TABLE, row)
            db.execute(SAVE_INVITE, {"id": sitting.id, "invite": sitting.invite})
            if record:
                db.execute(SAVE_GAME, (sitting.id, sitting.games, to_json(record).decode()))
            if token:
                db.execute("INSERT INTO seats VALUES (?, ?, ?)", (_hashed(token), sitting.id, seat))

    def load(self, table_id: str) -> Table:
        (stored,) = self._db.execute(
            "SELECT sitting FROM tables WHERE id = ?", (table_id,)
        ).fetchone()
        sitting = Sitting(**json.loads(stored))
        games = self._db.execute(
            "SELECT record FROM games WHERE table_id = ? AND number > ? ORDER BY number",
            (table_id, sitting.games - REMEMBERED_GAMES),
        )
        return Table(sitting, [json.loads(record) for (record,) in games])

    def record(self, table_id: str, number: int) -> Record | None:
        query = "SELECT record FROM games WHERE table_id = ? AND number = ?"
        row = self._db.execute(query, (table_id, number)).fetchone()
        return json.loads(row[0]) if row else None

    def seat_of(self, token: str) -> tuple[str, int] | None:
        query = "SELECT table_id, seat FROM seats WHERE token_hash = ?"
        row = self._db.execute(query, (_hashed(token),)).fetchone()
        return (row[0], row[1]) if row else None

    def inviting(self, invite: str) -> str | None:
        row = self._db.execute("SELECT id FROM tables WHERE invite = ?", (invite,)).fetchone()
        return row[0] if row else None

    def open_tables(self, untouched_for: float = float("-inf")) -> list[str]:
        query = "SELECT id FROM tables WHERE open AND touched < ?"
        return [row[0] for row in self._db.execute(query, (time.time() - untouched_for,))]


def _connect(path: Path) -> closing[sqlite3.Connection]:
    # Each is used by one thread at a time, though not always the one that opened it.
    return closing(sqlite3.connect(path, timeout=1, check_same_thread=False))


def _prepare(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise ValueError(
            f"a newer littlegames wrote it (schema {version}; this one reads {VERSION})"
        )
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")  # Safe from a kill, without a disk wait on each move.
    db.execute("PRAGMA wal_autocheckpoint = 8000")  # pages; `checkpoint` does most of the work
    if version == 0:
        db.executescript(SCHEMA)
    elif version < VERSION:  # Its rows read as they are; this keeps an older server off new ones.
        db.execute(f"PRAGMA user_version = {VERSION}")
    with db:  # Time with the server off is nobody's idleness.
        (latest,) = db.execute("SELECT max(touched) FROM tables").fetchone()
        db.execute("UPDATE tables SET touched = touched + ? - ? WHERE open", (time.time(), latest))


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
