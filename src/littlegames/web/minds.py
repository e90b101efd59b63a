"""Psychic's long work, done in a thread: what it starts a game from, and its read afterwards.

Both come from stored games alone, so a restart changes neither.
"""

import asyncio
import time
from collections.abc import Callable
from random import Random

from littlegames.bots.levels.psychic import Psychic
from littlegames.history.habits import RECENT
from littlegames.history.mind import REMEMBERED, Guess, catch_up
from littlegames.history.wording import tell_read
from littlegames.records.mindreader import views_in

from .database import snapshot
from .jobs import Jobs
from .limits import LOG
from .past import Past, passing_over
from .store import Seat, Store, read_record
from .table import HOST, Table
from .writer import Writer

# A thread at work slows every move, so a read that was put off first rests for four times as
# long as the last one ran.
REST = 4
STILL_READING = ["I am still reading this game."]


def is_ready(table: Table) -> bool:
    if not (table.learns and table.game):
        return True
    return table.bot is not None and bool(table.read or not table.game.result)


class Minds:
    def __init__(self, store: Store, writer: Writer, show: Callable[[str], None]) -> None:
        self._store, self._writer, self._show = store, writer, show
        self._jobs = Jobs()
        self._reading = asyncio.Lock()
        self._put_off: set[asyncio.Task[None]] = set()  # reads that no result waits for
        self._rested = 0.0  # when the next read may begin
        self._under_way: dict[Table, asyncio.Task[None]] = {}

    def prepare(self, table: Table) -> asyncio.Task[None]:
        """The task that makes a table ready. Those who ask together share it."""
        if table not in self._under_way:
            self._under_way[table] = asyncio.create_task(self._prepare(table))
        return self._under_way[table]

    async def _prepare(self, table: Table) -> None:
        try:
            while not is_ready(table):
                if table.bot is None:
                    await self._seat_psychic(table)
                elif self._writer.busy or self._reading.locked():
                    table.read = STILL_READING
                    task = asyncio.create_task(self._read_later(table, table.sitting.games))
                    self._put_off.add(task)
                    task.add_done_callback(self._put_off.remove)
                else:
                    async with self._reading:
                        await self._give_read(table, table.sitting.games)
        finally:
            del self._under_way[table]

    async def _seat_psychic(self, table: Table) -> None:
        number = table.sitting.games  # Another tab may deal again meanwhile.
        made = await self._jobs.run(self._psychic, table, number)
        if table.sitting.games == number:
            table.bot, table.guesses = made

    async def _give_read(self, table: Table, number: int) -> None:
        read, past, seconds = await self._jobs.run(self._read, table, number)
        self._rested = time.monotonic() + REST * seconds
        if table.sitting.games == number:
            table.read = read
        past.keep(self._writer)

    async def _read_later(self, table: Table, number: int) -> None:
        try:
            async with self._reading:
                await asyncio.sleep(self._rested - time.monotonic())
                if table.sitting.games == number:  # or nobody is looking at that result any more
                    await self._give_read(table, number)
        except Exception:
            LOG.exception("Game %s of table %s could not be read", number, table.sitting.id)
        if table.sitting.games == number:
            self._show(table.sitting.id)

    def _psychic(self, table: Table, number: int) -> tuple[Psychic, list[Guess]]:
        """It knows the games that had ended when it last started afresh, and its own since."""
        table_id, dealt = table.sitting.id, table.sitting.dealt
        first = number - (number - 1) % REMEMBERED
        psychic = Psychic(Random())
        with snapshot(self._store.folder) as db:
            past = Past.of_seat(db, Seat(table_id, HOST))
            finished = [game for game in past.games if game.finished]
            earlier = [
                game
                for game in finished
                if (game.number < first if game.table == table_id else game.date < dealt)
            ]
            since = [g for g in finished if g.table == table_id and first <= g.number < number]
            for record, game in past.records(earlier[-REMEMBERED:] + since):
                with passing_over(game):
                    psychic.recall(views_in(record)[1 - game.seat])
            return psychic, catch_up(psychic, read_record(db, table_id, number), HOST)

    def _read(self, table: Table, number: int) -> tuple[list[str], Past, float]:
        """It covers this game, and those that had ended before it. Its CPU time comes last."""
        began = time.thread_time()
        with snapshot(self._store.folder) as db:
            past = Past.of_seat(db, Seat(table.sitting.id, HOST))
            games = [game for game in past.games if game.finished]
            while games and (games[-1].table, games[-1].number) != (table.sitting.id, number):
                games.pop()
            summaries = past.summaries(games[-RECENT:], with_choices=RECENT)
        return tell_read(list(summaries.values())), past, time.thread_time() - began
