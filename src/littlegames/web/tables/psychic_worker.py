"""Psychic's long work, done in a thread: what it starts a game from, and its read afterwards.

Both come from stored games alone, so a restart changes neither.
"""

import asyncio
from collections.abc import Callable
from random import Random

from littlegames.bots.levels.psychic import Psychic
from littlegames.history.habits import RECENT
from littlegames.history.psychic_guesses import Guess, catch_up
from littlegames.history.psychic_memory import REMEMBERED, psychic_for, remembered
from littlegames.history.stored import StoredGame, sound_records, unless_damaged
from littlegames.history.summaries import PastGame, summarise_stored
from littlegames.history.wording import tell_read
from littlegames.ladder.games import is_of_climb, psychic_after
from littlegames.web.limits import LOG
from littlegames.web.storage.database import snapshot
from littlegames.web.storage.player_games import (
    cache_summaries,
    games_known_at,
    player_at,
    with_summaries,
)
from littlegames.web.storage.store import Seat, Store, read_record
from littlegames.web.worker import Worker

from .ladder_table import LadderTable
from .table import HOST, Table, first_game_with_same_psychic

STILL_READING = ["I am still reading this game."]


class PsychicWorker:
    def __init__(self, store: Store, show: Callable[[str], None]) -> None:
        self._store, self._show, self._worker = store, show, Worker()
        self._reading = asyncio.Lock()
        self._late_reads: set[asyncio.Task[None]] = set()
        self._preparing: dict[Table, asyncio.Task[None]] = {}

    def prepare(self, table: Table) -> asyncio.Task[None]:
        """The task that makes a table ready. Those who ask together share it."""
        if table not in self._preparing:
            self._preparing[table] = asyncio.create_task(self._prepare(table))
        return self._preparing[table]

    async def _prepare(self, table: Table) -> None:
        try:
            while not table.ready:
                number = table.state.games  # Another tab may deal again meanwhile.
                if table.bot is None:
                    made = await self._worker.run(self._recall, table, number)
                    if table.state.games == number:
                        table.bot, table.guesses = made
                elif self._reading.locked() or isinstance(table, LadderTable):
                    # Show the result now and send its read later: another table is being read,
                    # or a whole climb of the ladder may still have to be judged.
                    table.read = STILL_READING
                    task = asyncio.create_task(self._give_read_late(table, number))
                    self._late_reads.add(task)
                    task.add_done_callback(self._late_reads.remove)
                else:
                    await self._give_read(table, number)
        finally:
            del self._preparing[table]

    async def _give_read(self, table: Table, number: int) -> None:
        async with self._reading:
            if table.state.games != number:  # Nobody is looking at that result any more.
                return
            read, player, to_cache = await self._worker.run(self._read, table, number)
        if table.state.games == number:
            table.read = read
        await cache_summaries(self._store.db, player, to_cache)

    async def _give_read_late(self, table: Table, number: int) -> None:
        try:
            await self._give_read(table, number)
        except Exception:
            LOG.exception("Game %s of table %s could not be read", number, table.state.id)
        if table.state.games == number:
            self._show(table.state.id)

    def _recall(self, table: Table, number: int) -> tuple[Psychic, list[Guess]]:
        table_id = table.state.id
        with snapshot(self._store.folder) as db:
            games = [game for game in games_known_at(db, Seat(table_id, HOST)) if game.finished]
            if isinstance(table, LadderTable):
                psychic = _after_the_climb(table, games)
            else:
                psychic = _after_recent_games(table, number, games)
            return psychic, catch_up(psychic, read_record(db, table_id, number), HOST)

    def _read(self, table: Table, number: int) -> tuple[list[str], str | None, list[PastGame]]:
        """The read of this game and those before it, whose it is, and what to cache."""
        seat = Seat(table.state.id, HOST)
        with snapshot(self._store.folder) as db:
            stored = [game for game in games_known_at(db, seat) if game.finished]
            while stored and (stored[-1].table, stored[-1].number) != (seat.table, number):
                stored.pop()
            games, to_cache, *_ = summarise_stored(with_summaries(db, stored[-RECENT:]))
            return tell_read([game.summary for game in games]), player_at(db, seat), to_cache


def _after_recent_games(table: Table, number: int, games: list[StoredGame]) -> Psychic:
    """A psychic that knows the games which had ended when it started afresh, and its own since."""
    table_id, first = table.state.id, first_game_with_same_psychic(number, table.rules)
    earlier = [
        game
        for game in games
        if (game.number < first if game.table == table_id else game.saved < table.state.dealt)
    ]
    since = [game for game in games if game.table == table_id and first <= game.number < number]
    start = remembered(sound_records(reversed(earlier[-REMEMBERED:]), LOG.warning))
    return psychic_for(start, Random(), list(sound_records(since, LOG.warning)))


def _after_the_climb(table: LadderTable, games: list[StoredGame]) -> Psychic:
    """A psychic that knows every earlier game of this climb, and no other."""
    climb, of_climb = table.climb, []
    for game in games:
        with unless_damaged(game, LOG.warning):
            if climb and game.table != table.state.id and is_of_climb(game.read(), climb):
                of_climb.append(game)
    return psychic_after((record for record, _ in sound_records(of_climb, LOG.warning)), Random())
