"""A player's stored games and their cached summaries, as `history` takes them."""

import json
import sqlite3
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from littlegames.history.stored import StoredGame
from littlegames.history.summaries import PastGame

from .database import NotStoredError, transaction
from .store import Seat, read_record

GAMES = """SELECT DISTINCT table_id, number, seat, changed, finished
    FROM seats JOIN games USING (table_id)
    WHERE {whose} AND changed IS NOT NULL ORDER BY changed, table_id, number"""
OPEN_TABLES = "SELECT id FROM seats JOIN tables ON id = table_id WHERE player = ? AND open"
CACHED = """SELECT json_set(summary, '$.choices', json(choices)) FROM summaries
    WHERE (table_id, number, seat) = (?, ?, ?) AND json_valid(summary) AND json_valid(choices)"""
# A summary is cached only if the seat's player and the opponent's name are unchanged, since either
# player may have been forgotten while it was being made.
CACHE = """REPLACE INTO summaries SELECT :table, :number, :seat, :version, :summary, :choices
    FROM seats JOIN games USING (table_id)
    WHERE table_id = :table AND number = :number AND seat = :seat AND player IS :player
    AND json_valid(record) AND json_extract(record, '$.players[' || (1 - seat) || ']') = :against
    LIMIT 1"""


def player_at(db: sqlite3.Connection, seat: Seat) -> str | None:
    """Whose history the seat's next game joins."""
    query = "SELECT max(player) FROM seats WHERE table_id = ? AND seat = ? AND last_kept IS NULL"
    player: str | None = db.execute(query, seat).fetchone()[0]
    return player


def games_of(db: sqlite3.Connection, player: str) -> list[StoredGame]:
    """A player's games, oldest first and without their summaries."""
    return _games(db, "player = ? AND number <= coalesce(last_kept, number)", (player,))


def games_known_at(db: sqlite3.Connection, seat: Seat) -> list[StoredGame]:
    """The games of the seat's player or, if it has none, those played at its own table."""
    player = player_at(db, seat)
    return games_of(db, player) if player else _games(db, "table_id = ? AND seat = ?", seat)


def open_tables_of(db: sqlite3.Connection, player: str) -> set[str]:
    return {table_id for (table_id,) in db.execute(OPEN_TABLES, (player,))}


def with_summaries(db: sqlite3.Connection, games: Iterable[StoredGame]) -> list[StoredGame]:
    found = []
    for game in games:
        row = db.execute(CACHED, (game.table, game.number, game.seat)).fetchone()
        found.append(game._replace(summary=row[0] if row else None))
    return found


async def cache_summaries(
    db: sqlite3.Connection, player: str | None, games: Iterable[PastGame]
) -> None:
    with suppress(NotStoredError):  # A summary that cannot be cached is simply made again.
        async with transaction(db, patience=0):
            db.executemany(CACHE, [_cached_row(game, player) for game in games])


def _cached_row(game: PastGame, player: str | None) -> dict[str, object]:
    return game._asdict() | {
        "player": player,
        "against": game.summary["against"],
        "version": game.summary["version"],
        "summary": json.dumps(game.summary | {"choices": []}),
        "choices": json.dumps(game.summary["choices"]),
    }


def _games(db: sqlite3.Connection, whose: str, values: tuple[object, ...]) -> list[StoredGame]:
    games = []
    for table, number, seat, saved, finished in db.execute(GAMES.format(whose=whose), values):
        record = partial(read_record, db, table, number)
        games.append(StoredGame(number, seat, saved, bool(finished), record, None, table))
    return games
