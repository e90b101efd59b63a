"""Tables on disk. A game is kept as its ordinary record, so it needs no seed or weights to open."""

import json
import sqlite3
import time
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from littlegames.records import Record
from littlegames.records.reading import FORMAT_WITH_CARDS, expect
from littlegames.web.limits import RefusedError

from . import database
from .database import UNRECORDED, hashed

FRIEND = "friend"
SAVE_GAME = """INSERT INTO games VALUES (?, ?, ?, ?, ?) ON CONFLICT (table_id, number) DO UPDATE
    SET (record, finished, changed) = (excluded.record, excluded.finished, excluded.changed)"""
# A spent invite stays, so that it can lead its players back.
SAVE_STANDING = "UPDATE tables SET open = ?, invite = coalesce(?, invite) WHERE id = ?"
READ_GAME = """SELECT record, decks FROM games LEFT JOIN decks USING (table_id)
    WHERE table_id = ? AND number = ?"""
UNWANTED = """SELECT DISTINCT table_id FROM seats AS mine JOIN tables ON id = table_id
    WHERE player = :unrecorded AND NOT open AND NOT EXISTS
    (SELECT 1 FROM seats WHERE table_id = mine.table_id AND player IS NOT :unrecorded)"""
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)  # what reading a bad row can raise
PARTS = ("seats", "games", "decks", "summaries")  # what a table has besides its own row


class Seat(NamedTuple):
    table: str
    number: int


@dataclass
class TableState:
    """All that is stored about a table besides its games and cards, in the column `sitting`."""

    id: str
    opponent: str  # FRIEND or a level
    rules: dict[str, Any]
    names: list[str]  # one, until the friend comes
    invite: str | None = None
    games: int = 0
    winners: list[int | None] = field(default_factory=list)
    choices: dict[str, str | None] = field(default_factory=dict)  # by seat, while secret
    rematch: int | None = None  # the seat that has offered one
    declined: int | None = None  # the seat that has turned one down
    closed: str | None = None  # "left" or "idle"
    left: int | None = None
    watching: bool = False  # whether psychic shows its guesses
    done: list[str] = field(default_factory=list)  # the ids of the latest actions
    opened: float | None = None
    dealt: float = 0  # when the game was for which psychic last started afresh
    changed: float | None = None


def read_seat(db: sqlite3.Connection, token: str) -> Seat | None:
    query = "SELECT table_id, seat FROM seats WHERE token_hash = ?"
    row = db.execute(query, (hashed(token),)).fetchone()
    return Seat(*row) if row else None


def read_state(db: sqlite3.Connection, table_id: str) -> TableState | None:
    row = db.execute("SELECT sitting FROM tables WHERE id = ?", (table_id,)).fetchone()
    return TableState(**json.loads(row[0])) if row else None


def read_record(db: sqlite3.Connection, table_id: str, number: int) -> Record:
    """Raises `ValueError` if it is missing or is not JSON."""
    if not (row := db.execute(READ_GAME, (table_id, number)).fetchone()):
        raise ValueError(f"game {number} is missing")
    record, decks = (expect(json.loads(part or "{}"), dict, "a record") for part in row)
    return record | decks if record.get("format") == FORMAT_WITH_CARDS else record


class Store:
    """What changes the database is called only inside a `database.transaction`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._opened = ExitStack()
        self.db = self._opened.enter_context(database.opened(folder))

    def close(self) -> None:
        self._opened.close()

    def add(self, table_id: str, decks: Record | None) -> None:
        """Make room for a table, to be saved next."""
        self.db.execute("INSERT INTO tables VALUES (?, '', NULL, 1, 0)", (table_id,))
        if decks:  # Once, and not in each game's record, which every turn rewrites.
            self.db.execute("INSERT INTO decks VALUES (?, ?)", (table_id, json.dumps(decks)))

    def save(self, state: TableState, record: Record | None) -> None:
        """Store a table and, if it has moved on, its latest game."""
        state.changed = now = time.time()
        row = (orjson.dumps(state).decode(), now, state.id)
        self.db.execute("UPDATE tables SET sitting = ?, touched = ? WHERE id = ?", row)
        if record:
            text, finished = orjson.dumps(record).decode(), bool(record["result"])
            self.db.execute(SAVE_GAME, (state.id, state.games, text, finished, now))
        if state.closed or state.invite:  # Apart, so that a move rewrites no index.
            self.db.execute(SAVE_STANDING, (not state.closed, state.invite, state.id))

    def load(self, table_id: str) -> tuple[TableState, Record | None, Record | None] | None:
        """A table's state, its decks unless they are classic, and its latest game."""
        if not (state := read_state(self.db, table_id)):
            return None
        row = self.db.execute("SELECT decks FROM decks WHERE table_id = ?", (table_id,)).fetchone()
        record = read_record(self.db, table_id, state.games) if state.games else None
        return state, json.loads(row[0]) if row else None, record

    def unrecorded_seats(self, table_id: str) -> set[int]:
        query = "SELECT seat FROM seats WHERE table_id = ? AND player = ?"
        return {seat for (seat,) in self.db.execute(query, (table_id, UNRECORDED))}

    def delete(self, table_id: str) -> None:
        self.db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
        for part in PARTS:
            self.db.execute(f"DELETE FROM {part} WHERE table_id = ?", (table_id,))

    def give_up_on(self, table_id: str) -> None:
        """Stop counting a damaged table as open, and leave the rest of it as it is."""
        self.db.execute(SAVE_STANDING, (False, None, table_id))

    def add_seat(self, token: str, seat: Seat, player: str | None) -> None:
        self.db.execute("INSERT INTO seats VALUES (?, ?, ?, ?)", (hashed(token), *seat, player))

    def copy_seat(self, token: str, new_token: str) -> None:
        copy = "INSERT INTO seats SELECT ?, table_id, seat, player FROM seats WHERE token_hash = ?"
        self.db.execute(copy, (hashed(new_token), hashed(token)))

    def remove_guest(self, table_id: str) -> None:
        self.db.execute("DELETE FROM seats WHERE table_id = ? AND seat = 1", (table_id,))
        self.db.execute("DELETE FROM games WHERE table_id = ?", (table_id,))

    def adopt(self, seat: Seat, player: str) -> bool:
        """A seat stays with its first player, and an unrecorded one with nobody."""
        adopt = "UPDATE seats SET player = ? WHERE table_id = ? AND seat = ? AND player IS NULL"
        return self.db.execute(adopt, (player, *seat)).rowcount > 0

    def disown(self, seat: Seat) -> bool:
        """Make a seat unrecorded. If it faced the computer, delete its table and say so."""
        self.db.execute("DELETE FROM summaries WHERE table_id = ? AND seat = ?", seat)
        disown = "UPDATE seats SET player = ? WHERE table_id = ? AND seat = ?"
        self.db.execute(disown, (UNRECORDED, *seat))
        query = """SELECT 1 FROM tables WHERE id = ? AND json_valid(sitting)
            AND json_extract(sitting, '$.opponent') != ?"""
        if alone := bool(self.db.execute(query, (seat.table, FRIEND)).fetchone()):
            self.delete(seat.table)
        return alone

    def seat_of(self, token: str) -> Seat | None:
        return read_seat(self.db, token)

    def seats_of(self, player: str, most: int) -> list[Seat]:
        query = "SELECT DISTINCT table_id, seat FROM seats WHERE player = ? LIMIT ?"
        return [Seat(*row) for row in self.db.execute(query, (player, most))]

    def has_sat(self, player: str, table_id: str) -> bool:
        query = "SELECT 1 FROM seats WHERE table_id = ? AND +player = ?"  # + picks the other index.
        return bool(self.db.execute(query, (table_id, player)).fetchone())

    def finished_record(self, table_id: str, number: int) -> Record:
        query = "SELECT 1 FROM games WHERE table_id = ? AND number = ? AND finished"
        if not self.db.execute(query, (table_id, number)).fetchone():
            raise RefusedError("a record can be had only once its game is over", 403)
        try:
            return read_record(self.db, table_id, number)
        except DAMAGE:
            raise RefusedError("this game is damaged on the server's disk", 500) from None

    def inviting(self, invite: str) -> str | None:
        """The table whose latest invite this is, spent or not."""
        row = self.db.execute("SELECT id FROM tables WHERE invite = ?", (invite,)).fetchone()
        return row[0] if row else None

    def is_idle(self, table_id: str, untouched_for: float) -> bool:
        query = "SELECT 1 FROM tables WHERE id = ? AND open AND touched < ?"
        return bool(self.db.execute(query, (table_id, time.time() - untouched_for)).fetchone())

    def open_tables(self, untouched_for: float = float("-inf")) -> list[str]:
        query = "SELECT id FROM tables WHERE open = 1 AND touched < ?"
        return [row[0] for row in self.db.execute(query, (time.time() - untouched_for,))]

    def unwanted_tables(self) -> list[str]:
        """Closed tables at which everybody played unrecorded."""
        return [row[0] for row in self.db.execute(UNWANTED, {"unrecorded": UNRECORDED})]
