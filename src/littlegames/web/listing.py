"""How the tables that a browser holds seats at stand now, read without replaying their games."""

import sqlite3
from collections.abc import Iterable
from pathlib import Path

from .database import snapshot
from .pictures import Picture, standing_of
from .store import DAMAGE, Seat, read_record, read_seat, read_sitting
from .table import Sitting


def rows_for(folder: Path, tokens: Iterable[str]) -> list[Picture | None]:
    with snapshot(folder) as db:
        seats = [read_seat(db, token) for token in tokens]
        return [_row(db, seat) if seat else None for seat in seats]


def _row(db: sqlite3.Connection, seat: Seat) -> Picture:
    try:
        sitting = read_sitting(db, seat.table)
        assert sitting is not None  # Its seats go when it does.
        turns = len(read_record(db, seat.table, sitting.games)["turns"]) if sitting.games else 0
        standing = standing_of(sitting, seat.number)
    except DAMAGE:
        sitting, turns = Sitting(seat.table, "", {}, [], closed="damaged"), 0
        standing = standing_of(sitting, seat.number)
    playing = len(sitting.winners) < sitting.games
    return standing | {
        "table": seat.table,
        "seat": seat.number,
        "state": _state(sitting, seat.number, playing),
        "turn": turns + playing,
        "opened": sitting.opened,
        "changed": sitting.changed,
    }


def _state(sitting: Sitting, seat: int, playing: bool) -> str:
    if sitting.closed:
        return "closed"
    if playing:
        return "their-move" if str(seat) in sitting.choices else "your-move"
    return "over" if sitting.games else "waiting"
