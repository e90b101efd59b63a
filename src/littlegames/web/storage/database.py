"""The database file: opening it, bringing its schema up to date, and transactions."""

import asyncio
import hashlib
import sqlite3
import threading
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from littlegames.history.saved import make_private, schema_of
from littlegames.history.stored import escape_bad_bytes
from littlegames.support.errors import blame
from littlegames.web.limits import RefusedError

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
    # The last game that is in the history of the seat's player; null while all of them are.
    "ALTER TABLE seats ADD COLUMN last_kept INTEGER;",
    "CREATE TABLE climbs (player TEXT PRIMARY KEY, climb TEXT NOT NULL, table_id TEXT UNIQUE);",
]
VERSION = len(STEPS)
# The value of `seats.player` for a seat that is in nobody's history. Otherwise that column holds a
# hashed key, or null until a player adopts the seat.
UNRECORDED = ""
BETWEEN_TRIES = 0.05  # seconds, while another program holds the database's lock
# New readers wait while the write-ahead log is emptied, or they could keep it busy for ever.
_may_read = threading.Event()
_may_read.set()


class NotStoredError(RefusedError):
    def __init__(self, cause: sqlite3.Error) -> None:
        super().__init__(f"the server could not store that ({cause}); try again", 503, retry=True)


@contextmanager
def opened(folder: Path) -> Iterator[sqlite3.Connection]:
    """The one connection that writes.

    It makes its own checkpoints too. One made by another connection could overlap a commit,
    which can corrupt the database in SQLite up to 3.51.2.
    """
    with ExitStack() as stack:
        with blame(f"cannot use the data folder {folder}"):
            make_private(folder / FILE)
            try:
                # Two servers would each trust their own memory.
                stack.enter_context(FileLock(folder / "tables.lock", timeout=0, mode=0o600))
                db = stack.enter_context(_connect(folder / FILE))
                _prepare(db)
            except Timeout:
                raise ValueError(
                    "another server is using it; give this one its own --data"
                ) from None
            except sqlite3.Error as error:
                raise ValueError(error) from None
        yield db


@contextmanager
def snapshot(folder: Path) -> Iterator[sqlite3.Connection]:
    """A connection for a thread, which can only read, and sees one moment throughout."""
    _may_read.wait()
    with _connect(folder / FILE, "?mode=ro") as db:
        db.execute("BEGIN")
        yield db


@asynccontextmanager
async def transaction(db: sqlite3.Connection, patience: float) -> AsyncIterator[None]:
    """A write transaction. Its body must not await, or a task could see an unstored change."""
    deadline = time.monotonic() + patience
    try:
        while True:
            try:
                db.execute("BEGIN IMMEDIATE")
                break
            except sqlite3.OperationalError as error:
                locked = error.sqlite_errorname.startswith("SQLITE_BUSY")
                if not locked or time.monotonic() >= deadline:
                    raise
            await asyncio.sleep(BETWEEN_TRIES)
        with db:
            yield
    except sqlite3.Error as error:
        raise NotStoredError(error) from None


async def empty_log(db: sqlite3.Connection, patience: float) -> None:
    """Move the write-ahead log, which holds earlier states of every row, into the main file."""
    deadline = time.monotonic() + patience
    try:
        while db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            if time.monotonic() >= deadline:
                raise sqlite3.OperationalError("the database is still being read")
            _may_read.clear()
            await asyncio.sleep(BETWEEN_TRIES)
    finally:
        _may_read.set()


def hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def _connect(path: Path, options: str = "") -> closing[sqlite3.Connection]:
    # Each is used by one thread at a time, though not always the one that opened it.
    db = sqlite3.connect(
        path.absolute().as_uri() + options,
        uri=True,
        timeout=1,
        isolation_level=None,
        check_same_thread=False,
    )
    db.text_factory = escape_bad_bytes
    return closing(db)


def _prepare(db: sqlite3.Connection) -> None:
    version = schema_of(db, VERSION)
    db.execute("PRAGMA journal_mode = WAL")
    db.execute("PRAGMA synchronous = NORMAL")  # Safe from a kill, without a disk wait on each move.
    db.execute("PRAGMA secure_delete = ON")
    if version < VERSION:
        steps = "".join(STEPS[version:])
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {VERSION}; COMMIT;")
    # Time during which the server was off does not count towards a table's being idle.
    (latest,) = db.execute("SELECT max(touched) FROM tables").fetchone()
    db.execute("UPDATE tables SET touched = touched + ? - ? WHERE open = 1", (time.time(), latest))
    db.execute("PRAGMA busy_timeout = 0")  # From now on, waiting here would hold up every table.
