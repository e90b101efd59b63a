"""One player's games with their summaries, from the saved games or from a file of records."""

import json
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from littlegames.records import Record, replay
from littlegames.records.reading import entries_in, names_in, parse_record
from littlegames.records.replaying import require_mindreader
from littlegames.support.errors import BadInputError, blame

from .saved import SavedGames, SavedSeat, key_of
from .summaries import VERSION, Summary, outline, summarise

JUDGED = 100  # Of games that were not judged as they ended, only the latest are, to stay quick.
BRIEF = 0  # the version of a summary that must be made again before habits are read from it


class PastGame(NamedTuple):
    number: int  # what `review --game` calls it
    seat: int
    summary: Summary
    saved: float | None = None


def from_saved(saved: SavedGames, seats: list[SavedSeat]) -> list[PastGame]:
    """Summaries that are missing or stale are made and kept. A damaged game is left out."""
    games, made, finished = [], [], 0
    for seat in reversed(seats):
        with suppress(ValueError):
            kept = _kept_summary(seat)
            summary = _in_full(seat, kept) if finished < JUDGED else _in_brief(seat, kept)
            if summary is not kept:
                made.append(seat._replace(summary=json.dumps(summary)))
            games.append(PastGame(seat.number, seat.seat, summary, seat.saved))
            finished += bool(summary["result"])
    if made:
        with suppress(BadInputError):  # They can be made again.
            saved.keep_summaries(made)
    return games[::-1]


def from_file(path: Path, seat: int = 0, player: str | None = None) -> list[PastGame]:
    """The games of that seat or, given a name, of whichever seat has it."""
    games: list[PastGame] = []
    latest: deque[tuple[int, Record]] = deque(maxlen=JUDGED)
    with blame(path):
        for number, record in _records_in(path):
            keys = [key_of(name) for name in names_in(record)]
            if player and key_of(player) not in keys:
                continue
            sat = keys.index(key_of(player)) if player else seat
            if record.get("result"):
                latest.append((len(games), record))
            games.append(PastGame(number, sat, outline(record, sat)))
    for place, record in latest:
        games[place] = games[place]._replace(summary=summarise(record, games[place].seat))
    return games


def checked(record: Record) -> Record:
    """Raises `ValueError` unless it is a Mind Reading game that keeps the rules."""
    require_mindreader(record)
    replay(record)
    return record


def _in_full(seat: SavedSeat, kept: Summary | None) -> Summary:
    if kept and kept["version"] == VERSION:
        return kept
    return summarise(checked(parse_record(seat.record)), seat.seat)


def _in_brief(seat: SavedSeat, kept: Summary | None) -> Summary:
    """An old game keeps its cost, and sheds the choices that are most of its size."""
    if kept and kept["version"] == BRIEF:
        return kept
    summary = kept or outline(checked(parse_record(seat.record)), seat.seat)
    return {**summary, "version": BRIEF, "choices": []}


def _kept_summary(seat: SavedSeat) -> Summary | None:
    with suppress(ValueError):
        summary: Summary = json.loads(seat.summary or "")
        if isinstance(summary, dict) and summary.keys() >= Summary.__required_keys__:
            return summary
    return None


def _records_in(path: Path) -> Iterator[tuple[int, Record]]:
    for entry in entries_in(path):
        with blame(f"line {entry.line}"):
            record = checked(entry.record())
        yield entry.number, record


def players_of(games: Sequence[PastGame]) -> list[str]:
    """Each player once, as last spelt. A file's games may be those of several."""
    return list({key_of(name := game.summary["player"]): name for game in games}.values())


def player_of(games: Sequence[PastGame]) -> str | None:
    """None if they are not all one player's."""
    names = players_of(games)
    return names[0] if len(names) == 1 else None
