"""One player's games at the console, from the saved games or from a file of records."""

from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from littlegames.records import Record
from littlegames.records.reading import entries_in, names_in, seat_in
from littlegames.support.errors import BadInputError, blame

from .saved import SavedGames, key_of
from .stored import OnDamage, StoredGame, checked
from .summaries import JUDGED, PastGame, is_bot, outline, summarise, summarise_stored


def from_saved(saved: SavedGames, stored: Sequence[StoredGame], report: OnDamage) -> list[PastGame]:
    games, to_cache, _, damaged = summarise_stored(stored)
    for each in damaged:
        report(each)
    if to_cache:
        with suppress(BadInputError):  # A summary that cannot be cached is simply made again.
            saved.cache(to_cache)
    return games


def from_file(path: Path, seat: int | None = None, player: str | None = None) -> list[PastGame]:
    """The games of that seat, of whichever seat has that name, or else of each record's own."""
    games: list[PastGame] = []
    latest: deque[tuple[int, Record]] = deque(maxlen=JUDGED)
    with blame(path):
        for entry in entries_in(path):
            with blame(f"line {entry.line}"):
                record = checked(entry.record())
                sat = seat_in(record) if seat is None else seat
            keys = [key_of(name) for name in names_in(record)]
            if player and key_of(player) not in keys:
                continue
            sat = keys.index(key_of(player)) if player else sat
            if record.get("result"):
                latest.append((len(games), record))
            summary = outline(record, sat)
            games.append(PastGame(entry.number, sat, summary, by_bot=is_bot(record, sat)))
    for place, record in latest:
        games[place] = games[place]._replace(summary=summarise(record, games[place].seat))
    return games


def players_of(games: Sequence[PastGame]) -> list[str]:
    """Each player once, as last spelt. A file's games may be those of several."""
    names = [game.summary["player"] for game in games]
    return list({key_of(name): name for name in names}.values())


def player_of(games: Sequence[PastGame]) -> str | None:
    """The name of the player of these games, or None if they are not all one player's."""
    names = players_of(games)
    return names[0] if len(names) == 1 else None
