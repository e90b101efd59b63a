"""A player's past games, read from a snapshot of the database. It is slow, so is for threads."""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from littlegames.history.summaries import VERSION, Summary, outline, summarise
from littlegames.records import Record

from .limits import LOG
from .store import DAMAGE, Seat, read_record
from .writer import Writer

GAMES = """SELECT DISTINCT games.table_id, games.number, seats.seat, finished, changed, open
    FROM seats JOIN games USING (table_id) JOIN tables ON id = games.table_id
    WHERE {whose} AND changed IS NOT NULL ORDER BY changed, games.table_id, games.number"""
KEPT = "SELECT {} FROM summaries WHERE (table_id, number, seat, version) = (?, ?, ?, ?)"
# Only while the seat is as it was when the game was read: its player may have been forgotten since.
KEEP = """REPLACE INTO summaries SELECT :table, :number, :seat, :version, :summary, :choices
    FROM seats WHERE table_id = :table AND seat = :seat AND player IS :player LIMIT 1"""


class Played(NamedTuple):
    table: str
    number: int
    seat: int
    finished: bool
    date: float
    open: bool  # of its table


class Past:
    def __init__(self, db: sqlite3.Connection, player: str | None, games: list[Played]) -> None:
        self._db, self._player = db, player
        self.games = games  # oldest first
        self._judged: list[dict[str, object]] = []  # rows for KEEP
        self.unjudged = 0

    @classmethod
    def of_player(cls, db: sqlite3.Connection, player: str) -> "Past":
        rows = db.execute(GAMES.format(whose="player = ?"), (player,))
        return cls(db, player, list(map(Played._make, rows)))

    @classmethod
    def of_seat(cls, db: sqlite3.Connection, seat: Seat) -> "Past":
        """Its player's games or, if it has no player, those of its own table."""
        whose = "seats.table_id = ? AND seat = ?"
        (player,) = db.execute(f"SELECT max(player) FROM seats WHERE {whose}", seat).fetchone()
        if player:
            return cls.of_player(db, player)
        return cls(db, player, list(map(Played._make, db.execute(GAMES.format(whose=whose), seat))))

    def records(self, games: Iterable[Played]) -> Iterator[tuple[Record, Played]]:
        for game in games:
            with passing_over(game):
                yield read_record(self._db, game.table, game.number), game

    def summaries(
        self, games: list[Played], *, with_choices: int = 0, seconds: float = float("inf")
    ) -> dict[Played, Summary]:
        """Only the latest `with_choices` finished games list their choices, which are long.

        The latest are judged first. Those left when `seconds` are up get only an outline.
        """
        found, until = {}, time.monotonic() + seconds
        for game in reversed(games):
            with passing_over(game):
                found[game] = self._summary(game, with_choices > 0, time.monotonic() < until)
                with_choices -= game.finished
        return dict(reversed(found.items()))

    def keep(self, writer: Writer) -> None:
        """Have what was judged stored. If that fails, it is only judged again next time."""
        if rows := self._judged:
            stored = writer.do(lambda: writer.db.executemany(KEEP, rows).rowcount)
            stored.add_done_callback(lambda outcome: outcome.exception())

    def _summary(self, game: Played, with_choices: bool, may_judge: bool) -> Summary:
        query = KEPT.format("summary, choices" if with_choices else "summary, '[]'")
        if row := self._db.execute(query, (game.table, game.number, game.seat, VERSION)).fetchone():
            summary: Summary = json.loads(row[0])
            summary["choices"] = json.loads(row[1])
            return summary
        record = read_record(self._db, game.table, game.number)
        if game.finished and may_judge:
            summary = summarise(record, game.seat)
            row = game._asdict() | {"version": VERSION, "player": self._player}
            row["summary"] = json.dumps(summary | {"choices": []})
            row["choices"] = json.dumps(summary["choices"])
            self._judged.append(row)
        else:
            summary = outline(record, game.seat)
            self.unjudged += game.finished
        return summary


@contextmanager
def passing_over(game: Played) -> Iterator[None]:
    """One damaged record must not hide the others."""
    try:
        yield
    except DAMAGE as error:
        LOG.warning("Game %s of table %s is damaged: %s", game.number, game.table, error)
