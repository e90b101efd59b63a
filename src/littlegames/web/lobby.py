"""All the tables: who may sit where, and storing each change before anyone hears of it."""

import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from littlegames.mindreader import Rules
from littlegames.records import Record

from .limits import Limits, RefusedError
from .pictures import Picture, picture_of
from .store import Store
from .table import SEATS, Table

Listener = Callable[[Picture], None]


class Seat(NamedTuple):
    table: str
    number: int


class Lobby:
    """Nothing here waits, so the event loop runs each change whole, one after another."""

    def __init__(self, store: Store, limits: Limits) -> None:
        self.limits = limits
        self._store = store
        self._tables: dict[str, Table] = {}
        self._listeners: dict[Seat, list[Listener]] = {}

    def table(self, table_id: str) -> Table:
        if table_id not in self._tables:
            self._tables[table_id] = self._store.load(table_id)
        return self._tables[table_id]

    def seat_of(self, token: str) -> Seat:
        if found := self._store.seat_of(token):
            return Seat(*found)
        raise RefusedError("this server has no such seat", 404)

    def inviting(self, invite: str) -> Table:
        if table_id := self._store.inviting(invite):
            return self.table(table_id)
        raise RefusedError(
            "this invite has been used, withdrawn or mistyped; ask for a new one", 404
        )

    def open_table(self, name: str, opponent: str, rules: Rules) -> Picture:
        if len(self._store.open_tables()) >= self.limits.open_tables:
            most = f"{self.limits.open_tables:,}"
            raise RefusedError(
                f"this server is at its limit of {most} open tables; leave one first", 503
            )
        table, token = Table.new(name, opponent, rules), secrets.token_urlsafe(24)
        self._save(table, token, 0)
        self._tables[table.sitting.id] = table
        return {"table": table.sitting.id, "seat": 0, "token": token}

    def join(self, invite: str, name: str) -> Picture:
        table, token = self.inviting(invite), secrets.token_urlsafe(24)
        table.join(name)
        self._save(table, token, 1)
        self._show(table.sitting.id)
        return {"table": table.sitting.id, "seat": 1, "token": token}

    def change(self, table_id: str, action: Callable[[Table], None]) -> None:
        action(table := self.table(table_id))
        self._save(table)
        self._show(table_id)

    def finished_record(self, seat: Seat, number: int) -> Record:
        if not 1 <= number <= len(self.table(seat.table).sitting.winners):
            raise RefusedError("a record can be had only once its game is over", 403)
        record = self._store.record(seat.table, number)
        assert record is not None
        return record

    @contextmanager
    def listening(self, seat: Seat, listener: Listener) -> Iterator[None]:
        if len(self._listeners.get(seat, ())) >= (most := self.limits.connections_a_seat):
            raise RefusedError(f"this seat is already open in {most} tabs; close one")
        self._listeners.setdefault(seat, []).append(listener)
        try:
            self._show(seat.table)
            yield
        finally:
            self._listeners[seat].remove(listener)
            if not self._listeners[seat]:
                del self._listeners[seat]
                self._show(seat.table)

    def tidy(self) -> None:
        """Close idle tables, and let go of those that nobody is watching."""
        for table_id in self._store.open_tables(untouched_for=3600 * self.limits.idle_hours):
            self.change(table_id, lambda table: table.close("idle"))
        watched = {seat.table for seat in self._listeners}
        self._tables = {key: table for key, table in self._tables.items() if key in watched}

    def _save(self, table: Table, token: str | None = None, seat: int = 0) -> None:
        try:
            self._store.save(table, token, seat)
        except sqlite3.Error as error:
            self._tables.pop(table.sitting.id, None)  # What is on disk is what happened.
            raise RefusedError(
                f"the server could not store that ({error}); try again", 503
            ) from None

    def _show(self, table_id: str) -> None:
        for number in SEATS:
            if listeners := self._listeners.get(Seat(table_id, number)):
                accompanied = Seat(table_id, 1 - number) in self._listeners
                picture = picture_of(self.table(table_id), number, accompanied=accompanied)
                for listener in listeners:
                    listener(picture)
