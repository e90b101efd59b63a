"""Tables on disk. A game is kept as its ordinary record, so it needs no seed or weights to open."""

import asyncio
import json
import math
import sqlite3
import time
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import orjson

from littlegames.history.stored import parse_stored
from littlegames.records import Record
from littlegames.records.reading import FORMAT
from littlegames.web.limits import RefusedError

from . import database
from .database import UNRECORDED, NotStoredError, hashed

FRIEND = "friend"
FORGOTTEN = "A forgotten player"  # stands for the name in a friend's games
SAVE_GAME = """INSERT INTO games VALUES (?, ?, ?, ?, ?) ON CONFLICT (table_id, number) DO UPDATE
    SET (record, finished, changed) = (excluded.record, excluded.finished, excluded.changed)"""
# A spent invite stays, so that it can lead its players back.
SAVE_STANDING = "UPDATE tables SET open = ?, invite = coalesce(?, invite) WHERE id = ?"
READ_GAME = """SELECT record, decks FROM games LEFT JOIN decks USING (table_id)
    WHERE table_id = ? AND number = ?"""
UNWANTED = """SELECT id, max(iif(player IS :unrecorded, 0, coalesce(last_kept, :all))) AS kept
    FROM tables JOIN seats ON table_id = id WHERE NOT open AND id IN
    (SELECT table_id FROM seats WHERE player = :unrecorded OR last_kept IS NOT NULL) GROUP BY id
    HAVING kept = 0 OR kept < (SELECT max(number) FROM games WHERE games.table_id = id)"""
FRIEND_STAYS = """SELECT 1 FROM seats JOIN tables ON id = table_id WHERE id = ? AND seat = 1 - ?
    AND (player IS NOT ? OR json_valid(sitting) AND
         json_extract(sitting, '$.names[' || seat || ']') != ?)"""
RENAME_AT_TABLE = """UPDATE tables SET sitting = json_replace(sitting, '$.names[' || ? || ']', ?)
    WHERE id = ? AND json_valid(sitting)"""
RENAME_IN_GAMES = """UPDATE games SET record = json_replace(record, '$.players[' || ? || ']', ?)
    WHERE table_id = ? AND json_valid(record)"""
# VACUUM holds up every move. So after one, the next waits this many times as long as it took.
REST = 10
# A guest put out by a new link leaves a row that opens nothing, so that they can be told why.
UNSEAT = """UPDATE OR REPLACE seats
    SET token_hash = 'unseated ' || token_hash, seat = -1, player = ?
    WHERE table_id = ? AND seat = 1"""
DAMAGE = (ValueError, LookupError, TypeError, AttributeError)  # what reading a bad row can raise
PARTS = ("seats", "games", "decks", "summaries")  # what a table has besides its own row


class Seat(NamedTuple):
    table: str
    number: int


@dataclass
class TableState:
    """All that is stored about a table besides its games and cards, in the column `sitting`."""

    id: str
    opponent: str  # FRIEND, a level or a rival of the ladder
    rules: dict[str, Any]
    names: list[str]  # one, until the friend comes
    invite: str | None = None
    invite_number: int = 0  # counts the invites, since each new one starts again from game 1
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
    dealt: float = 0  # when the latest game for which psychic started afresh was dealt
    changed: float | None = None
    ladder: Record | None = None  # for a game of the ladder, what its record says of that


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
    record, decks = (parse_stored(part or "{}") for part in row)
    return record if record.get("format") == FORMAT else record | decks


class Store:
    """The database's tables and games. Call any method that writes inside a transaction."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._opened = ExitStack()
        self.db = self._opened.enter_context(database.opened(folder))
        # Whether anything has been deleted since the last VACUUM. The previous server may have left
        # some.
        self._needs_vacuum = True
        self._next_vacuum = 0.0

    def close(self) -> None:
        self._opened.close()

    async def erase_deleted(self, patience: float) -> None:
        """Leave no byte of what has been deleted in any file. Call it outside a transaction."""
        while self._needs_vacuum and (wait := self._next_vacuum - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        try:
            if self._needs_vacuum:
                began = time.monotonic()
                # `secure_delete` misses the old copies of rows that have moved.
                self.db.execute("VACUUM")
                self._needs_vacuum, self._next_vacuum = (
                    False,
                    began + (1 + REST) * (time.monotonic() - began),
                )
            await database.empty_log(self.db, patience)
        except sqlite3.Error as error:
            raise NotStoredError(error) from None

    def add(self, table_id: str, decks: Record | None) -> None:
        """Make room for a table, to be saved next."""
        self.db.execute("INSERT INTO tables VALUES (?, '', NULL, 1, 0)", (table_id,))
        # Decks are stored once, and not in each game's record, which every turn rewrites.
        if decks:
            self.db.execute("INSERT INTO decks VALUES (?, ?)", (table_id, json.dumps(decks)))

    def save(self, state: TableState, record: Record | None) -> None:
        """Store a table and, if it has moved on, its latest game."""
        state.changed = now = time.time()
        row = (orjson.dumps(state).decode(), now, state.id)
        self.db.execute("UPDATE tables SET sitting = ?, touched = ? WHERE id = ?", row)
        if record:
            text, finished = orjson.dumps(record).decode(), bool(record["result"])
            self.db.execute(SAVE_GAME, (state.id, state.games, text, finished, now))
        # This is a separate statement, so that a move rewrites no index.
        if state.closed or state.invite:
            self.db.execute(SAVE_STANDING, (not state.closed, state.invite, state.id))

    def load(self, table_id: str) -> tuple[TableState, Record | None, Record | None] | None:
        """A table's state, its decks unless they are classic, and its latest game."""
        if not (state := read_state(self.db, table_id)):
            return None
        row = self.db.execute("SELECT decks FROM decks WHERE table_id = ?", (table_id,)).fetchone()
        record = read_record(self.db, table_id, state.games) if state.games else None
        return state, json.loads(row[0]) if row else None, record

    def unrecorded_seats(self, table_id: str) -> set[int]:
        query = "SELECT seat FROM seats WHERE table_id = ? AND (player = ? OR last_kept)"
        return {seat for (seat,) in self.db.execute(query, (table_id, UNRECORDED))}

    def delete(self, table_id: str) -> None:
        self.db.execute("DELETE FROM tables WHERE id = ?", (table_id,))
        for part in PARTS:
            self.db.execute(f"DELETE FROM {part} WHERE table_id = ?", (table_id,))
        self._needs_vacuum = True

    def keep_only(self, table_id: str, games: int) -> None:
        """Put a closed table back to the end of its first games or, with none, delete it."""
        if not games:
            self.delete(table_id)
            return
        self._delete_games_after(table_id, games)
        with suppress(*DAMAGE):
            if state := read_state(self.db, table_id):
                state.games, state.winners, state.choices = games, state.winners[:games], {}
                self.save(state, None)

    def _delete_games_after(self, table_id: str, last: int) -> None:
        for part in ("games", "summaries"):
            query = f"DELETE FROM {part} WHERE table_id = ? AND number > ?"
            self.db.execute(query, (table_id, last))
        self._needs_vacuum = True

    def give_up_on(self, table_id: str) -> None:
        """Stop counting a damaged table as open, and leave the rest of it as it is."""
        self.db.execute(SAVE_STANDING, (False, None, table_id))

    def add_seat(self, token: str, seat: Seat, player: str | None) -> None:
        self.db.execute(
            "INSERT INTO seats VALUES (?, ?, ?, ?, NULL)", (hashed(token), *seat, player)
        )

    def add_token(self, token: str, seat: Seat) -> None:
        """One more way to a seat, which stays in the same history."""
        add = """INSERT INTO seats SELECT ?, table_id, seat, player, last_kept
            FROM seats WHERE table_id = ? AND seat = ? LIMIT 1"""
        self.db.execute(add, (hashed(token), *seat))

    def remove_guest(self, table_id: str) -> None:
        self.db.execute(UNSEAT, (UNRECORDED, table_id))
        self._delete_games_after(table_id, 0)

    def stop_recording(self, seat: Seat, last_kept: int) -> None:
        stop = (
            "UPDATE seats SET last_kept = ? WHERE table_id = ? AND seat = ? AND last_kept IS NULL"
        )
        self.db.execute(stop, (last_kept, *seat))

    def was_unseated(self, token: str) -> bool:
        query = "SELECT 1 FROM seats WHERE token_hash = 'unseated ' || ?"
        return bool(self.db.execute(query, (hashed(token),)).fetchone())

    def adopt(self, seat: Seat, player: str) -> bool:
        """Add a seat to a player's history, unless it has a player already or is unrecorded."""
        adopt = "UPDATE seats SET player = ? WHERE table_id = ? AND seat = ? AND player IS NULL"
        return self.db.execute(adopt, (player, *seat)).rowcount > 0

    def forget(self, seat: Seat) -> bool:
        """Delete a seat, with its tokens on every device, and return whether its table went too.

        The table stays only if a friend still has it, and then the seat's name is taken out.
        """
        if not self.db.execute(FRIEND_STAYS, (*seat, UNRECORDED, FORGOTTEN)).fetchone():
            self.delete(seat.table)
            return True
        self.db.execute("DELETE FROM seats WHERE table_id = ? AND seat = ?", seat)
        self.db.execute("DELETE FROM summaries WHERE table_id = ?", (seat.table,))
        for rename in (RENAME_AT_TABLE, RENAME_IN_GAMES):
            self.db.execute(rename, (seat.number, FORGOTTEN, seat.table))
        self._needs_vacuum = True
        return False

    def forget_climb(self, player: str) -> None:
        if self.db.execute("DELETE FROM climbs WHERE player = ?", (player,)).rowcount:
            self._needs_vacuum = True

    def seat_of(self, token: str) -> Seat | None:
        return read_seat(self.db, token)

    def seats_of(self, player: str, tokens: list[str]) -> set[Seat]:
        """The seats in a player's history or climb, and every seat that a token opens."""
        query = """SELECT table_id, seat FROM seats
            WHERE player = :player OR token_hash IN (SELECT value FROM json_each(:hashes))
            OR table_id = (SELECT table_id FROM climbs WHERE player = :player)"""
        hashes = json.dumps([hashed(token) for token in tokens])
        return {Seat(*row) for row in self.db.execute(query, {"player": player, "hashes": hashes})}

    def seat_number_of(self, player: str, table_id: str) -> int | None:
        """Where a player sat at a table. If they held both seats, it is the host's."""
        # The plus sign makes SQLite use the index by table, which has fewer rows to go through.
        query = "SELECT min(seat) FROM seats WHERE table_id = ? AND +player = ?"
        number: int | None = self.db.execute(query, (table_id, player)).fetchone()[0]
        return number

    def finished_record(self, table_id: str, number: int) -> Record:
        query = "SELECT 1 FROM games WHERE table_id = ? AND number = ? AND finished"
        if not self.db.execute(query, (table_id, number)).fetchone():
            raise RefusedError(
                "a game's record shows both hands, so it is kept back until the game is over", 403
            )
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

    def unwanted_games(self) -> list[tuple[str, int]]:
        """Closed tables with games that nobody keeps, each with the last that somebody does."""
        return self.db.execute(UNWANTED, {"unrecorded": UNRECORDED, "all": math.inf}).fetchall()
