"""Each player's climb of the ladder, and the table of its latest game. A climb holds secrets."""

import json
import sqlite3

from littlegames.ladder.climb import Climb, read_climb


def climb_of(db: sqlite3.Connection, player: str) -> Climb | None:
    """A player's climb, if they have one. Raises `ValueError` if it is damaged."""
    row = db.execute("SELECT climb FROM climbs WHERE player = ?", (player,)).fetchone()
    return read_climb(row[0]) if row else None


def climb_at(db: sqlite3.Connection, table_id: str) -> Climb | None:
    """The climb whose latest game is at this table. Raises `ValueError` if it is damaged."""
    row = db.execute("SELECT climb FROM climbs WHERE table_id = ?", (table_id,)).fetchone()
    return read_climb(row[0]) if row else None


def latest_table_of(db: sqlite3.Connection, player: str) -> str | None:
    """The table of a climb's latest game, or None if there is none or it has been deleted."""
    query = "SELECT id FROM climbs JOIN tables ON id = table_id WHERE player = ?"
    row = db.execute(query, (player,)).fetchone()
    return row[0] if row else None


def save_climb(db: sqlite3.Connection, player: str, climb: Climb, table_id: str | None) -> None:
    db.execute("REPLACE INTO climbs VALUES (?, ?, ?)", (player, json.dumps(climb), table_id))


def update_climb_at(db: sqlite3.Connection, table_id: str, climb: Climb) -> None:
    db.execute("UPDATE climbs SET climb = ? WHERE table_id = ?", (json.dumps(climb), table_id))
