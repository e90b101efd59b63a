"""A game as the console's file or the server's database hands it over."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from typing import NamedTuple

from littlegames.records import Record, replay
from littlegames.records.replaying import require_mindreader


class StoredGame(NamedTuple):
    """One person's seat in one game."""

    number: int
    seat: int
    saved: float
    finished: bool
    record: Callable[[], Record]  # Reading is put off, and raises `ValueError` if it is damaged.
    summary: str | None  # the JSON that was cached for it
    table: str = ""  # On a server, games are numbered by table.


def checked(record: Record) -> Record:
    """Raises `ValueError` unless it is a Mind Reading game that keeps the rules."""
    require_mindreader(record)
    replay(record)
    return record


def sound_records(games: Iterable[StoredGame]) -> Iterator[tuple[Record, int]]:
    """The record and the seat of each game that is not damaged."""
    for game in games:
        with suppress(ValueError):
            yield checked(game.record()), game.seat


def export_line(record: Record, saved: float, seat: int | None = None) -> str:
    """A `seat` says whose games these are, in the export of one player."""
    whose = {} if seat is None else {"seat": seat}
    return json.dumps(record | whose | {"saved": iso_time(saved), "date": saved}) + "\n"


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
