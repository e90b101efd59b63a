"""Making changes: those that come together share one commit, and nobody hears of one before it."""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from .database import is_locked
from .jobs import attempt
from .limits import RefusedError

T = TypeVar("T")
# A change waits for others to join it: briefly, and longer the more came last time, up to a limit.
GATHERING, MOST_GATHERING = 0.002, 0.02  # seconds
BETWEEN_TRIES = 0.05  # seconds, while another program holds the database's lock
MOST_AT_ONCE = 100


class Change(NamedTuple):
    work: Callable[[], Any]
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
        self._gathering = GATHERING

    def do(self, work: Callable[[], T]) -> asyncio.Future[T]:
        """Run `work` in the next transaction. If it raises, what it wrote is undone."""
        loop = asyncio.get_running_loop()
        if not self._waiting:
            loop.call_later(self._gathering, self._write)
        self._waiting.append(Change(work, outcome := loop.create_future(), time.monotonic()))
        return outcome

    def _write(self) -> None:
        try:
            self.db.execute("BEGIN IMMEDIATE")
        except sqlite3.Error as error:
            cutoff = time.monotonic() - (self._patience if is_locked(error) else 0)
            for change in self._take(sum(each.asked <= cutoff for each in self._waiting)):
                _settle(change, _not_stored(error))
            pause = BETWEEN_TRIES
        else:
            changes, pause = self._take(MOST_AT_ONCE), 0
            self._gathering = min(GATHERING * len(changes), MOST_GATHERING)
            self._commit(changes)
        if self._waiting:
            asyncio.get_running_loop().call_later(pause, self._write)

    def _take(self, most: int) -> list[Change]:
        taken, self._waiting = self._waiting[:most], self._waiting[most:]
        return taken

    def _commit(self, changes: list[Change]) -> None:
        try:
            results, stored = [self._attempt(change) for change in changes], True
            self.db.execute("COMMIT")
        except sqlite3.Error as error:
            results, stored = [_not_stored(error) for _ in changes], False
            with suppress(sqlite3.Error):  # SQLite may have rolled back already.
                self.db.execute("ROLLBACK")
        for change, result in zip(changes, results, strict=True):
            _settle(change, result)
        self._afterwards(stored)

    def _attempt(self, change: Change) -> object:
        """The work's result, or its error."""
        self.db.execute("SAVEPOINT change")
        try:
            result: object = attempt(change.work)
        except Exception as error:
            if not self.db.in_transaction:  # A full disk can take the others with it.
                raise
            self.db.execute("ROLLBACK TO change")
            result = _not_stored(error) if isinstance(error, sqlite3.Error) else error
        self.db.execute("RELEASE change")
        return result


def _settle(change: Change, result: object) -> None:
    if change.outcome.cancelled():
        return
    if isinstance(result, Exception):
        change.outcome.set_exception(result)
    else:
        change.outcome.set_result(result)


def _not_stored(error: sqlite3.Error) -> RefusedError:
    return RefusedError(f"the server could not store that ({error}); try again", 503, retry=True)
