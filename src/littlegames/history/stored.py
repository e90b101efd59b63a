"""A game as the console's file or the server's database hands it over."""

import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

from littlegames.records import Record, replay
from littlegames.records.reading import expect
from littlegames.records.replaying import require_mindreader

LAST_TIME = datetime(3000, 1, 1, tzinfo=UTC).timestamp()  # Windows can show none much later.


class StoredGame(NamedTuple):
    """One person's seat in one game."""

    number: int
    seat: int
    saved: float
    finished: bool
    record: Callable[[], Record]  # Reading is put off, and raises `ValueError` if it is damaged.
    summary: str | None  # the JSON that was cached for it
    table: str = ""  # On a server, games are numbered by table.

    def read(self) -> Record:
        """Its record. Raises `ValueError` if that, or what is stored beside it, is damaged."""
        dated = isinstance(self.saved, int | float) and 0 <= self.saved < LAST_TIME
        if not dated or self.seat not in (0, 1):
            raise ValueError("its stored time or seat cannot be read")
        return self.record()


class Damaged(NamedTuple):
    game: StoredGame
    why: str

    def __str__(self) -> str:
        table = f" of table {self.game.table}" if self.game.table else ""
        return f"Saved game {self.game.number}{table} is damaged, and is left out: {self.why}"


OnDamage = Callable[[Damaged], None]


@contextmanager
def unless_damaged(game: StoredGame, report: OnDamage) -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        report(Damaged(game, str(error)))


def escape_bad_bytes(data: bytes) -> str:
    """A database's `text_factory`, which turns bad bytes into backslash escapes.

    Those are not valid JSON, so a damaged row fails when it is parsed, and does not fail the whole
    query.
    """
    return data.decode(errors="backslashreplace")


def parse_stored(text: str) -> Record:
    """Raises `ValueError` unless a database's text is a JSON object."""
    try:
        return expect(json.loads(text), dict, "a record")
    except ValueError:
        raise ValueError("its stored text cannot be read") from None


def checked(record: Record) -> Record:
    """Raises `ValueError` unless it is a Mind Reading game that keeps the rules."""
    require_mindreader(record)
    replay(record)
    return record


def sound_records(games: Iterable[StoredGame], report: OnDamage) -> Iterator[tuple[Record, int]]:
    """The record and the seat of each game that is not damaged."""
    for game in games:
        with unless_damaged(game, report):
            yield checked(game.read()), game.seat


def export_lines(games: Iterable[StoredGame], report: OnDamage, *, seated: bool) -> Iterator[str]:
    """A JSON line for each sound game. With `seated`, each says which seat was the player's."""
    for game in games:
        with unless_damaged(game, report):
            record = checked(game.read())
            whose = {"seat": game.seat} if seated else {}
            when = {"saved": iso_time(game.saved), "date": game.saved}
            yield json.dumps(record | whose | when) + "\n"


def iso_time(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="seconds")
