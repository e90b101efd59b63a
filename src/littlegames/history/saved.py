"""The console's saved games: one SQLite file in the user's data folder.

A game is kept as its ordinary record. Each call opens the file for one short transaction, so
any number of consoles can share it. Whatever goes wrong is a `BadInputError`.
"""

from __future__ import annotations

import hashlib
import json
import sqlite3
import time
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import date, datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from platformdirs import user_data_path

from littlegames.records import Record
from littlegames.support.errors import blame
from littlegames.support.names import YOU
from littlegames.support.program import PROGRAM

from .stored import StoredGame, escape_bad_bytes, parse_stored

if TYPE_CHECKING:
    from .summaries import PastGame

VERSION = 1
SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS games (
    number INTEGER PRIMARY KEY, saved REAL NOT NULL, finished INTEGER NOT NULL,
    record TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS people (
    game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, player TEXT NOT NULL,
    seat INTEGER NOT NULL, summary TEXT, PRIMARY KEY (game, player));
CREATE INDEX IF NOT EXISTS games_by_age ON games (finished, saved);
PRAGMA user_version = {VERSION};
COMMIT;
"""
# A game is found by its last saved state. If another console has moved it on, there is no
# such row, and each console keeps a game of its own.
FIND_EARLIER = "SELECT number FROM games WHERE finished = 0 AND record = ? ORDER BY saved DESC"
GAMES_OF = """SELECT number, seat, saved, finished, record, summary FROM games CROSS JOIN people
    ON game = number WHERE player = ? AND finished IN (1, ?) ORDER BY saved DESC LIMIT ?"""
ALL_GAMES = "SELECT number, 0, saved, finished, record, NULL FROM games ORDER BY saved"
PATIENCE = 3.0  # seconds to wait for another console
ALL = -1
PUZZLES = "puzzles-{}.txt"  # one for each player, with an id a line
LADDER = "ladder-{}.json"  # one for each player
LADDER_DRAFT = "ladder-{}.new"
PLAYERS_FILES = (PUZZLES, LADDER, LADDER_DRAFT)
OFF, TOLD = "off", "told"  # marks: saving is off; the player knows that games are saved


def key_of(name: str) -> str:
    """The key that a player is stored under, which ignores case and spacing in the name."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def people_in(record: Record) -> list[int]:
    """The seats in which a person played."""
    seats = record.get("seats")
    return [n for n in (0, 1) if isinstance(seats, list) and "human" in seats[n : n + 1]]


def make_private(database: Path) -> None:
    """Create a database for its owner alone, or make it so. New side files take its mode."""
    database.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not database.exists():
        database.touch(mode=0o600)
    for suffix in ("", "-wal", "-shm"):
        with suppress(OSError):  # It is not there, or this disk has no modes.
            path = Path(f"{database}{suffix}")
            path.chmod(path.stat().st_mode & 0o700)


def schema_of(db: sqlite3.Connection, newest: int) -> int:
    """A database's schema version. Raises `ValueError` if that is later than `newest`."""
    version: int = db.execute("PRAGMA user_version").fetchone()[0]
    if version > newest:
        raise ValueError(
            f"a newer littlegames wrote it (schema {version}; this one reads {newest})"
        )
    return version


class SavedGames:
    def __init__(self) -> None:
        with blame("the data folder"):
            try:
                self.folder = user_data_path("littlegames", appauthor=False)
            except RuntimeError as error:  # There is no home folder.
                raise ValueError(error) from None
        self.path = self.folder / "history.sqlite3"

    def marked(self, mark: str) -> bool:
        """Whether a mark is set. Marks are empty files, so they outlast the database."""
        with blame(self.folder):
            return self._mark(mark).exists()

    def set_mark(self, mark: str, on: bool = True) -> None:
        with blame(self.folder):
            if on:
                self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
                self._mark(mark).touch()
            else:
                self._mark(mark).unlink(missing_ok=True)

    def save(self, record: Record, earlier: Record | None = None) -> None:
        """Store a game, in place of its `earlier` state if that is here."""
        with self._open(create=True) as db:
            db.execute("BEGIN IMMEDIATE")
            (number,) = db.execute(FIND_EARLIER, (json.dumps(earlier),)).fetchone() or (None,)
            db.execute("DELETE FROM games WHERE number = ?", (number,))
            row = number, time.time(), bool(record["result"]), json.dumps(record)
            number = db.execute("INSERT INTO games VALUES (?, ?, ?, ?)", row).lastrowid
            for seat in people_in(record):
                person = number, key_of(record["players"][seat]), seat
                db.execute("INSERT OR IGNORE INTO people VALUES (?, ?, ?, NULL)", person)

    def record(self, number: int) -> Record:
        with self._open() as db:
            row = db.execute("SELECT record FROM games WHERE number = ?", (number,)).fetchone()
        with blame(f"saved game {number}"):
            if row is None:
                raise ValueError(f"there is none; `{PROGRAM} history` lists them")
            return parse_stored(row[0])

    def latest(self, *, finished: bool) -> int | None:
        query = "SELECT number FROM games WHERE finished = ? ORDER BY saved DESC"
        with self._open() as db:
            row = db.execute(query, (finished,)).fetchone()
        return int(row[0]) if row else None

    def games_of(self, player: str, most: int = ALL, *, finished: bool = False) -> list[StoredGame]:
        """A player's latest games, or only the finished ones, oldest first."""
        with self._open() as db:
            rows = db.execute(GAMES_OF, (key_of(player), finished, most)).fetchall()
        return _games_in(reversed(rows))

    def cache(self, games: Iterable[PastGame]) -> None:
        """Store summaries. The saved time is matched too, as a game's number can be reused."""
        query = """UPDATE people SET summary = ? WHERE game = ? AND seat = ?
            AND (SELECT saved FROM games WHERE number = game) = ?"""
        rows = [(json.dumps(game.summary), game.number, game.seat, game.saved) for game in games]
        with self._open() as db:
            db.executemany(query, rows)

    def players(self, seat: int | None = None) -> list[str]:
        """The key of everyone who has played, or played in that seat, the latest first."""
        query = """SELECT player FROM games JOIN people ON game = number
            WHERE seat = coalesce(?, seat) GROUP BY player ORDER BY max(saved) DESC, min(seat)"""
        with self._open() as db:
            return [player for (player,) in db.execute(query, (seat,))]

    def usual_player(self) -> str:
        """Who is meant when nobody is named: "You", or the latest if others alone have played."""
        players = self.players()
        return players[0] if players and key_of(YOU) not in players else YOU

    def all_games(self) -> list[StoredGame]:
        """Every player's games, oldest first, each from seat 0."""
        with self._open() as db:
            return _games_in(db.execute(ALL_GAMES))

    def puzzles_done(self, player: str) -> set[str]:
        """The ids of the puzzles that a player has solved, or that playing out did not confirm."""
        with blame(path := self.file_of(player, PUZZLES)):
            return set(path.read_text("ascii", "replace").split()) if path.exists() else set()

    def add_puzzle_done(self, player: str, puzzle_id: str) -> None:
        if not self.marked(OFF):
            with blame(path := self.file_of(player, PUZZLES)):
                make_private(path)
                with path.open("a", encoding="ascii") as file:
                    file.write(f"{puzzle_id}\n")

    def days_solved(self, player: str) -> set[date]:
        """The days on which they solved that day's puzzle. These stand among the puzzles' ids."""
        days = set()
        for entry in self.puzzles_done(player):
            with suppress(ValueError):
                days.add(datetime.strptime(entry, "%Y-%m-%d").date())
        return days

    def ladder(self, player: str) -> bytes | None:
        """Their progress as it is stored, if they have any."""
        with blame(path := self.file_of(player, LADDER)):
            return path.read_bytes() if path.exists() else None

    def save_ladder(self, player: str, progress: bytes) -> None:
        """It is replaced in one step, so a crash leaves the old progress or the new."""
        draft = self.file_of(player, LADDER_DRAFT)
        with blame(path := self.file_of(player, LADDER)):
            make_private(draft)
            draft.write_bytes(progress)
            draft.replace(path)

    def forget(self, player: str) -> int:
        """Erase a player's puzzles, ladder and every game that they sat in, and count the games."""
        for pattern in PLAYERS_FILES:
            with blame(path := self.file_of(player, pattern)):
                path.unlink(missing_ok=True)
        query = "DELETE FROM games WHERE number IN (SELECT game FROM people WHERE player = ?)"
        with self._open() as db:
            erased = db.execute(query, (key_of(player),)).rowcount
            db.commit()
            db.execute("VACUUM")  # `secure_delete` misses the old copies of rows that have moved.
        return erased

    def forget_all(self) -> None:
        """Erase every player's games and puzzles. It deletes files, so damage cannot stop it."""
        with blame(self.path):
            journal = self.path.with_name(f"{self.path.name}-journal")
            for path in (self.path, journal):
                path.unlink(missing_ok=True)
            for pattern in PLAYERS_FILES:
                for path in list(self.folder.glob(pattern.format("[0-9a-f]" * 16))):
                    path.unlink(missing_ok=True)

    def file_of(self, player: str, pattern: str) -> Path:
        digest = hashlib.sha256(key_of(player).encode()).hexdigest()  # A name may not suit a file.
        return self.folder / pattern.format(digest[:16])

    def _mark(self, mark: str) -> Path:
        return self.folder / f"history-{mark}"

    @contextmanager
    def _open(self, *, create: bool = False) -> Iterator[sqlite3.Connection]:
        with blame(self.path):
            if create:
                make_private(self.path)
            # Looking must leave nothing behind, so a missing file reads as an empty one.
            source = self.path if create or self.path.exists() else ":memory:"
            try:
                with closing(sqlite3.connect(source, timeout=PATIENCE)) as db, db:
                    _prepare(db)
                    yield db
            except sqlite3.Error as error:
                advice = ""
                if type(error) is sqlite3.DatabaseError:  # The file is damaged.
                    advice = f"; move it away, or erase it with `{PROGRAM} history --forget`"
                raise ValueError(f"{error}{advice}") from None


def _games_in(rows: Iterable[Any]) -> list[StoredGame]:
    return [
        StoredGame(number, seat, saved, bool(over), partial(parse_stored, record), summary)
        for number, seat, saved, over, record, summary in rows
    ]


def _prepare(db: sqlite3.Connection) -> None:
    db.text_factory = escape_bad_bytes
    version = schema_of(db, VERSION)
    db.execute("PRAGMA foreign_keys = ON")
    db.execute("PRAGMA secure_delete = ON")
    if version == 0:
        db.executescript(SCHEMA)
