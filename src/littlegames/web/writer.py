"""Making changes: those that come together share one commit, and nobody hears of one before it."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple, TypeVar

from .database import is_locked
from .jobs import attempt
from .limits import RefusedError

T = TypeVar("T")
GATHERING = 0.002  # seconds that a change waits for others to join it
BUSY, BEAT = 3, 0.03  # After a commit of so many changes, the next waits for a beat this long.
STILL_BUSY = 0.5  # seconds
STEPS_TO_HEAR = 4  # rounds of the event loop, from a socket's data to its change being asked for
BETWEEN_TRIES = 0.05  # seconds, while another program holds the database's lock
MOST_AT_ONCE = 100


class Change(NamedTuple):
    work: Callable[[], Any]
    save: Callable[[Any], None] | None
    outcome: asyncio.Future[Any]
    asked: float


class Writer:
    """From BEGIN to COMMIT nothing waits, so no other task sees a change that is not stored."""

    def __init__(
        self, db: sqlite3.Connection, patience: float, afterwards: Callable[[bool], None]
    ) -> None:
        """`afterwards` is told of each transaction whether it was stored."""
        self.db, self._patience, self._afterwards = db, patience, afterwards
        self._waiting: list[Change] = []
        self._next_beat = 0.0
        self._writing: asyncio.Task[None] | None = None

    @property
    def busy(self) -> bool:
        """Whether changes have been coming in crowds just now."""
        return time.monotonic() < self._next_beat + STILL_BUSY

    def do(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """Run `work` in the next transaction. If it raises, what it wrote is undone."""
        return self._ask(work, None)

    def alter(self, work: Callable[[], T], save: Callable[[T], None]) -> asyncio.Future[None]:
        """The same for work that writes nothing itself, but returns a thing for `save` to store."""
        return self._ask(work, save)

    def _ask(self, work: Callable[[], T], save: Callable[[T], None] | None) -> asyncio.Future[Any]:
        outcome = asyncio.get_running_loop().create_future()
        self._waiting.append(Change(work, save, outcome, time.monotonic()))
        if not self._writing or self._writing.done():
            self._writing = asyncio.create_task(self._write())
        return outcome

    async def _write(self) -> None:
        while self._waiting:
            await self._gather()
            if not self._try_to_write():
                await asyncio.sleep(BETWEEN_TRIES)

    async def _gather(self) -> None:
        await asyncio.sleep(GATHERING)
        if (pause := self._next_beat - time.monotonic()) > 0 and len(self._waiting) < MOST_AT_ONCE:
            # The whole loop sleeps, as waking for each message costs more than reading it.
            time.sleep(pause)
            for _ in range(STEPS_TO_HEAR):
                await asyncio.sleep(0)

    def _try_to_write(self) -> bool:
        try:
            self.db.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            cutoff = time.monotonic() - (self._patience if is_locked(error) else 0)
            for change in self._take(sum(each.asked <= cutoff for each in self._waiting)):
                _settle(change, _not_stored(error))
            return False
        changes = self._take(MOST_AT_ONCE)
        self._next_beat = time.monotonic() + BEAT if len(changes) >= BUSY else 0
        self._commit(changes)
        return True

    def _take(self, most: int) -> list[Change]:
        taken, self._waiting = self._waiting[:most], self._waiting[most:]
        return taken

    def _commit(self, changes: list[Change]) -> None:
        try:
            results, stored = self._results_of(changes), True
            self.db.execute("COMMIT")
        except sqlite3.Error as error:
            results, stored = [_not_stored(error) for _ in changes], False
            with suppress(sqlite3.Error):  # SQLite may have rolled back already.
                self.db.execute("ROLLBACK")
        for change, result in zip(changes, results, strict=True):
            _settle(change, result)
        self._afterwards(stored)

    def _results_of(self, changes: list[Change]) -> list[object]:
        """All the altering goes first, and then the saving, as each runs faster in a stretch."""
        results = [change.save and _result_of(change.work) for change in changes]
        saved: dict[object, object] = {}
        for place, (change, altered) in enumerate(zip(changes, results, strict=True)):
            if change.save and not isinstance(altered, Exception):
                if altered not in saved:
                    saved[altered] = self._attempt(partial(change.save, altered))
                results[place] = saved[altered]
        return [
            result if change.save else self._attempt(change.work)
            for change, result in zip(changes, results, strict=True)
        ]

    def _attempt(self, work: Callable[[], object]) -> object:
        """The work's result, or its error."""
        self.db.execute("SAVEPOINT change")
        try:
            result: object = attempt(work)
        except Exception as error:
            if not self.db.in_transaction:  # A full disk can take the others with it.
                raise
            self.db.execute("ROLLBACK TO change")
            result = _not_stored(error) if isinstance(error, sqlite3.Error) else error
        self.db.execute("RELEASE change")
        return result


def _result_of(work: Callable[[], object]) -> object:
    try:
        return attempt(work)
    except Exception as error:
        return error


def _settle(change: Change, result: object) -> None:
    if change.outcome.cancelled():
        return
    if isinstance(result, Exception):
        change.outcome.set_exception(result)
    else:
        change.outcome.set_result(result)


def _not_stored(error: sqlite3.Error) -> RefusedError:
    return RefusedError(f"the server could not store that ({error}); try again", 503, retry=True)
