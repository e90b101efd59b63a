"""The database file: opening it, its schema, and bringing an older one up to date."""

import hashlib
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from urllib.parse import quote

from littlegames.support.errors import BadInputError, blame

FILE = "tables.sqlite3"
# Each step leads to the next version, and a new database takes them all.
STEPS = [
    """
    CREATE TABLE tables (id TEXT PRIMARY KEY, sitting TEXT NOT NULL, invite TEXT UNIQUE,
                         open INTEGER NOT NULL, touched REAL NOT NULL);
    CREATE TABLE seats (token_hash TEXT PRIMARY KEY, table_id TEXT NOT NULL, seat INTEGER NOT NULL);
    CREATE TABLE games (table_id TEXT NOT NULL, number INTEGER NOT NULL, record TEXT NOT NULL,
                        PRIMARY KEY (table_id, number));
    """,
    """
    CREATE TABLE decks (table_id TEXT PRIMARY KEY, decks TEXT NOT NULL);
    CREATE TABLE summaries (table_id TEXT NOT NULL, number INTEGER NOT NULL, seat INTEGER NOT NULL,
                            version INTEGER NOT NULL, summary TEXT NOT NULL, choices TEXT NOT NULL,
                            PRIMARY KEY (table_id, number, seat));
    ALTER TABLE seats ADD COLUMN player TEXT;
    ALTER TABLE games ADD COLUMN finished INTEGER;
    ALTER TABLE games ADD COLUMN changed REAL;
    CREATE INDEX open_tables ON tables (open) WHERE open = 1;
    CREATE INDEX seats_by_table ON seats (table_id);
    CREATE INDEX seats_by_player ON seats (player);
    UPDATE games SET changed = (SELECT touched FROM tables WHERE id = table_id),
                     finished = json_type(record, '$.result') = 'object' WHERE json_valid(record);
    UPDATE tables SET sitting = json_set(sitting, '$.changed', touched) WHERE json_valid(sitting);
    """,
]
VERSION = len(STEPS)
UNRECORDED = ""  # in `seats.player`, which is otherwise a hashed key, or null until one adopts it
# Moves wait while the log is moved into the database. Doing so more often costs more in all.
PAGES_BETWEEN_CHECKPOINTS = 1_000


@contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    """The one connection that writes.

    It makes its own checkpoints too. One made by another connection could overlap a commit,
    which can corrupt the database in SQLite up to 3.51.2.
    """
    with ExitStack() as stack:
        with blame(f"cannot use the data folder {folder}"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            try:
                # Two servers would each trust their own memory. This lock is portable.
                stack.enter_context(_connect(folder / "lock.sqlite3")).execute("BEGIN EXCLUSIVE")
                _prepare(db := stack.enter_context(_connect(folder / FILE)))
            except sqlite3.Error as error:
                cause = "another server is using it; give this one its own --data"
                raise BadInputError(cause if is_locked(error) else str(error)) from None
        yield db


@contextmanager
def snapshot(folder: Path) -> Iterator[sqlite3.Connection]:
    """A connection for a thread, which can only read, and sees one moment throughout."""
    with _connect(folder / FILE, "?mode=ro") as db:
        db.execute("BEGIN")
        yield db


def is_locked(error: sqlite3.Error) -> bool:
    return getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _connect(path: Path, options: str = "") -> closing[sqlite3.Connection]:
    # Each is used by one thread at a time, though not always the one that opened it.
    db = sqlite3.connect(
        f"file:{quote(os.fsencode(path))}{options}",
        uri=True,
        timeout=1,
        isolation_level=None,
        check_same_thread=False,
    )
    return closing(db)


def _prepare(db: sqlite3.Connection) -> None:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise ValueError(
            f"a newer littlegames wrote it (schema {version}; this one reads {VERSION})"
        )
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")  # Safe from a kill, without a disk wait on each move.
    db.execute("PRAGMA secure_delete = ON")  # What a player has us forget is overwritten.
    db.execute("PRAGMA cache_size = -8000")  # 8 MB, which holds every game in play
    db.execute("PRAGMA temp_store = MEMORY")
    db.execute(f"PRAGMA wal_autocheckpoint = {PAGES_BETWEEN_CHECKPOINTS}")
    if version < VERSION:
        steps = "".join(STEPS[version:])
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {VERSION}; COMMIT;")
    # Time with the server off is nobody's idleness.
    (latest,) = db.execute("SELECT max(touched) FROM tables").fetchone()
    db.execute("UPDATE tables SET touched = touched + ? - ? WHERE open = 1", (time.time(), latest))
    db.execute("PRAGMA busy_timeout = 0")  # From now on, waiting here would hold up every table.
