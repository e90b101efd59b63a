"""The tables in play: who is listening, and storing each change before anyone hears of it."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Protocol

from littlegames.mindreader import IllegalMoveError

from .limits import FAULT, LOG, Limits, RefusedError
from .minds import Minds, is_ready
from .pictures import pictures_of
from .store import Seat, Store
from .table import SEATS, Table
from .writer import Writer

NO_SEAT = "this server has no such seat"


class Listener(Protocol):
    def send(self, text: str) -> None: ...

    def dismiss(self, why: str) -> None: ...


class Lobby:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.store, self.limits = store, limits
        self.writer = Writer(store.db, limits.lock_seconds, self._after_writing)
        self._minds = Minds(store, self.writer, self.show)
        self._tables: dict[str, Table] = {}
        self._listeners: dict[Seat, list[Listener]] = {}
        self._changed: set[str] = set()  # by the transaction under way

    def table(self, table_id: str) -> Table:
        if table_id not in self._tables:
            try:
                table = self.store.load(table_id)
            except Exception as error:
                LOG.warning("Table %s is damaged: %r", table_id, error)
                raise RefusedError("this table is damaged on the server's disk", 500) from None
            if table is None:
                raise RefusedError(NO_SEAT, 404)
            self._tables[table_id] = table
        return self._tables[table_id]

    async def ready_table(self, table_id: str) -> Table:
        """The same, once its computer has done any long work."""
        while not is_ready(table := self.table(table_id)):
            await asyncio.shield(self._minds.prepare(table))
        return table

    def seat_of(self, token: str) -> Seat:
        if seat := self.store.seat_of(token):
            return seat
        raise RefusedError(NO_SEAT, 404)

    def is_here(self, seat: Seat) -> bool:
        return seat in self._listeners

    def move(self, table_id: str, action: Callable[[Table], None]) -> asyncio.Future[None]:
        """A table's moves in one transaction are saved together, so `action` must never deal."""
        return self.writer.alter(lambda: self._alter(table_id, action), self._save)

    def change_now(self, table_id: str, action: Callable[[Table], None]) -> None:
        """Only for work that the writer is running."""
        self._save(self._alter(table_id, action))

    def _alter(self, table_id: str, action: Callable[[Table], None]) -> Table:
        table = self.table(table_id)
        try:
            action(table)
        except (RefusedError, IllegalMoveError):
            raise
        except Exception:
            self.let_go(table_id)  # What is on disk is what happened.
            raise
        self._changed.add(table_id)
        return table

    def _save(self, table: Table) -> None:
        if self._tables.get(table.sitting.id) is not table:  # A later action has spoiled it.
            raise RefusedError(FAULT, 503, retry=True)
        try:
            self.store.save(table)
        except Exception:
            self.let_go(table.sitting.id)
            raise

    def let_go(self, table_id: str) -> None:
        """Have a table read from the disk when it is next wanted."""
        self._tables.pop(table_id, None)

    @contextmanager
    def listening(self, seat: Seat, listener: Listener) -> Iterator[None]:
        if len(self._listeners.get(seat, ())) >= (most := self.limits.connections_a_seat):
            raise RefusedError(f"this seat is already open in {most} tabs; close one")
        self._listeners.setdefault(seat, []).append(listener)
        try:
            self.show(seat.table)
            yield
        finally:
            self._listeners[seat].remove(listener)
            if not self._listeners[seat]:
                del self._listeners[seat]
                self.show(seat.table)

    def show(self, table_id: str) -> None:
        """Send each seat its picture. It never raises: trouble stays with its own table."""
        if not (here := self._seats_here(table_id)):
            return
        try:
            if not is_ready(table := self.table(table_id)):
                preparing = self._minds.prepare(table)
                preparing.add_done_callback(lambda task: self._show_prepared(table_id, task))
                return
            for number, picture in pictures_of(table, here).items():
                for listener in self._listeners[Seat(table_id, number)]:
                    listener.send(picture)
        except Exception as error:
            self._dismiss(table_id, error)

    async def tidy(self) -> None:
        """Close idle tables, and let go of those that nobody is watching."""
        for table_id in self.store.open_tables(untouched_for=3600 * self.limits.idle_hours):
            await self.writer.do(partial(self._close_if_idle, table_id))
        for table_id in self.store.unwanted_tables():
            await self.writer.do(partial(self._delete_if_unwatched, table_id))
        self._tables = {key: table for key, table in self._tables.items() if self._seats_here(key)}

    def _close_if_idle(self, table_id: str) -> None:
        if not self.store.is_idle(table_id, 3600 * self.limits.idle_hours):  # Somebody came back.
            return
        try:
            self.change_now(table_id, lambda table: table.close("idle"))
        except RefusedError:
            self.store.give_up_on(table_id)

    def _delete_if_unwatched(self, table_id: str) -> None:
        if not self._seats_here(table_id):
            self.store.delete(table_id)
            self.let_go(table_id)

    def _after_writing(self, stored: bool) -> None:
        changed, self._changed = self._changed, set()
        for table_id in changed:
            if stored:
                self.show(table_id)
            else:
                self.let_go(table_id)

    def _show_prepared(self, table_id: str, task: asyncio.Task[None]) -> None:
        if task.cancelled():
            return
        if error := task.exception():
            self._dismiss(table_id, error)
        else:
            self.show(table_id)

    def _dismiss(self, table_id: str, error: BaseException) -> None:
        if not (foreseen := isinstance(error, RefusedError)):
            LOG.error("Table %s cannot be shown", table_id, exc_info=error)
        for number in self._seats_here(table_id):
            for listener in self._listeners[Seat(table_id, number)]:
                listener.dismiss(str(error) if foreseen else FAULT)

    def _seats_here(self, table_id: str) -> list[int]:
        return [number for number in SEATS if (table_id, number) in self._listeners]
