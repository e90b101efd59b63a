"""The tables in play: who is listening, and storing each change before anyone hears of it."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, suppress
from typing import Protocol

from littlegames.mindreader import IllegalMoveError
from littlegames.web.limits import FAULT, LOG, Limits, RefusedError
from littlegames.web.storage.climbs import climb_at, update_climb_at
from littlegames.web.storage.database import NotStoredError, transaction
from littlegames.web.storage.store import Seat, Store

from .ladder_table import LadderTable
from .psychic_worker import PsychicWorker
from .table import SEATS, Table
from .views import Json, table_view

NO_SEAT = "this server has no such seat; the table may have been closed and then deleted"
UNSEATED = (
    "the host made a new link while you were away, so this seat is no longer yours. "
    "To play, ask them for the new link"
)


class Listener(Protocol):
    def send(self, message: Json) -> None: ...

    def dismiss(self, why: str) -> None: ...


class Lobby:
    def __init__(self, store: Store, limits: Limits) -> None:
        self.store, self.limits = store, limits
        self._psychic = PsychicWorker(store, self.show)
        self._tables: dict[str, Table] = {}
        self._listeners: dict[Seat, list[Listener]] = {}

    def table(self, table_id: str) -> Table:
        if table_id not in self._tables:
            try:
                table = self._load(table_id)
            except Exception as error:
                LOG.warning("Table %s is damaged: %r", table_id, error)
                raise RefusedError("this table is damaged on the server's disk", 500) from None
            if table is None:
                raise RefusedError(NO_SEAT, 404)
            table.unrecorded = self.store.unrecorded_seats(table_id)
            self._tables[table_id] = table
        return self._tables[table_id]

    async def ready_table(self, table_id: str) -> Table:
        """A table, once its computer has done any long work."""
        while not (table := self.table(table_id)).ready:
            await asyncio.shield(self._psychic.prepare(table))
        return table

    def seat_of(self, token: str) -> Seat:
        if seat := self.store.seat_of(token):
            return seat
        raise RefusedError(UNSEATED if self.store.was_unseated(token) else NO_SEAT, 404)

    def is_here(self, seat: Seat) -> bool:
        return seat in self._listeners

    def transaction(self) -> AbstractAsyncContextManager[None]:
        return transaction(self.store.db, self.limits.lock_seconds)

    @asynccontextmanager
    async def changing(self, table_id: str) -> AsyncIterator[Table]:
        """One transaction for one action, which must not await. Its seats are told afterwards."""
        try:
            async with self.transaction():
                table = self.table(table_id)
                yield table
                self._save(table)
        except Exception as error:
            refused = isinstance(error, RefusedError | IllegalMoveError)
            if isinstance(error, NotStoredError) or not refused:
                # The copy in memory may be half changed, so reload the stored one.
                self.let_go(table_id)
            raise
        self.show(table_id)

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
        """Send each seat its view. It never raises: trouble stays with its own table."""
        if not (here := self._seats_here(table_id)):
            return
        try:
            if not (table := self.table(table_id)).ready:
                preparing = self._psychic.prepare(table)
                preparing.add_done_callback(lambda task: self._show_prepared(table_id, task))
                return
            for number in here:
                view = table_view(table, number, here)
                for listener in self._listeners[Seat(table_id, number)]:
                    listener.send(view)
        except Exception as error:
            self._dismiss(table_id, error)

    async def forget(self, seat: Seat) -> bool:
        """Delete a seat, and return whether its table went too. If not, the seat leaves it."""
        try:
            async with self.transaction():
                if not (deleted := self.store.forget(seat)):
                    self._leave_for_good(seat)
        finally:
            self.let_go(seat.table)
        for listener in self._listeners.get(seat, ()):
            listener.dismiss(NO_SEAT)
        self.show(seat.table)
        return deleted

    async def tidy(self) -> None:
        """Close idle tables, erase unrecorded games, and let go of tables that nobody watches."""
        for table_id in self.store.open_tables(untouched_for=3600 * self.limits.idle_hours):
            await self._close_if_idle(table_id)
            await asyncio.sleep(0)  # Moves go on in between.
        self._tables = {key: table for key, table in self._tables.items() if self._seats_here(key)}
        await self.erase_unwanted()

    async def erase_unwanted(self) -> None:
        """Delete the games of closed tables that nobody keeps or watches, and leave no trace."""
        for table_id, last_kept in self.store.unwanted_games():
            async with self.transaction():
                if not self._seats_here(table_id):
                    self.store.keep_only(table_id, last_kept)
                    self.let_go(table_id)
            await asyncio.sleep(0)
        await self.store.erase_deleted(self.limits.erasing_seconds)

    def _load(self, table_id: str) -> Table | None:
        if not (stored := self.store.load(table_id)):
            return None
        state, decks, record = stored
        if state.ladder:
            return LadderTable(state, decks, record, climb_at(self.store.db, table_id))
        return Table(state, decks, record)

    def _save(self, table: Table) -> None:
        self.store.save(table.state, table.take_new_record())
        if isinstance(table, LadderTable) and (climb := table.take_new_climb()):
            update_climb_at(self.store.db, table.state.id, climb)

    def _leave_for_good(self, seat: Seat) -> None:
        """Close the table, so that the friend does not wait for someone who cannot come back."""
        self.let_go(seat.table)  # The copy in memory still has the name.
        with suppress(RefusedError):  # Nobody can be waiting at a damaged table.
            if not (table := self.table(seat.table)).state.closed:
                table.leave(seat.number)
                self._save(table)

    async def _close_if_idle(self, table_id: str) -> None:
        try:
            async with self.changing(table_id) as table:
                if self.store.is_idle(table_id, 3600 * self.limits.idle_hours):
                    table.close("idle")
        except NotStoredError:
            raise
        except RefusedError:
            async with self.transaction():
                self.store.give_up_on(table_id)

    def _show_prepared(self, table_id: str, task: asyncio.Task[None]) -> None:
        if task.cancelled():
            return
        if error := task.exception():
            self._dismiss(table_id, error)
        else:
            self.show(table_id)

    def _dismiss(self, table_id: str, error: BaseException) -> None:
        foreseen = isinstance(error, RefusedError)
        if not foreseen:
            LOG.error("Table %s cannot be shown", table_id, exc_info=error)
        for number in self._seats_here(table_id):
            for listener in self._listeners[Seat(table_id, number)]:
                listener.dismiss(str(error) if foreseen else FAULT)

    def _seats_here(self, table_id: str) -> list[int]:
        return [number for number in SEATS if (table_id, number) in self._listeners]
