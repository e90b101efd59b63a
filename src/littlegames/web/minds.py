"""Psychic's long work, done in a thread: what it starts a game from, and its read afterwards.

Both come from stored games alone, so a restart changes neither.
"""

import asyncio
from collections.abc import Callable
from random import Random

from littlegames.bots.levels.psychic import Psychic
from littlegames.history.habits import RECENT
from littlegames.history.mind import REMEMBERED, Guess, catch_up
from littlegames.history.wording import tell_read
from littlegames.records.mindreader import views_in

from .database import snapshot
from .jobs import Jobs
from .past import Past, passing_over
from .store import Seat, Store, read_record
from .table import HOST, Table
from .writer import Writer

# On a busy server a result does not wait for its read, which follows if it is still wanted.
BUSY = 2  # tables being prepared at once
READ_LATER = 1.0  # seconds
STILL_READING = ["I am still reading this game."]


def is_ready(table: Table) -> bool:
    if not (table.learns and table.game):
        return True
    return table.bot is not None and bool(table.read or not table.game.result)


class Minds:
    def __init__(self, store: Store, writer: Writer, show: Callable[[str], None]) -> None:
        self._store, self._writer, self._show = store, writer, show
        self._jobs = Jobs()
        self._under_way: dict[Table, asyncio.Task[None]] = {}

    def prepare(self, table: Table) -> asyncio.Task[None]:
        """The task that makes a table ready. Those who ask together share it."""
        if table not in self._under_way:
            self._under_way[table] = asyncio.create_task(self._prepare(table))
        return self._under_way[table]

    async def _prepare(self, table: Table) -> None:
        try:
            while not is_ready(table):
                number = table.sitting.games  # Another tab may deal again meanwhile.
                if table.bot is None:
                    made = await self._jobs.run(self._psychic, table, number)
                    if table.sitting.games == number:
                        table.bot, table.guesses = made
                elif len(self._under_way) >= BUSY and table.read_put_off != number:
                    table.read, table.read_put_off = STILL_READING, number
                    asyncio.get_running_loop().call_later(READ_LATER, self._take_up_read, table)
                else:
                    read, past = await self._jobs.run(self._read, table, number)
                    if table.sitting.games == number:
                        table.read = read
                    past.keep(self._writer)
        finally:
            del self._under_way[table]

    def _take_up_read(self, table: Table) -> None:
        if table.read == STILL_READING:
            table.read = []
            self._show(table.sitting.id)  # which has it prepared first

    def _psychic(self, table: Table, number: int) -> tuple[Psychic, list[Guess]]:
        """It knows the games that had ended when this one was dealt."""
        table_id, dealt = table.sitting.id, table.sitting.dealt
        psychic = Psychic(Random())
        with snapshot(self._store.folder) as db:
            past = Past.of_seat(db, Seat(table_id, HOST))
            earlier = [
                game
                for game in past.games
                if game.finished
                and (game.number < number if game.table == table_id else game.date < dealt)
            ]
            for record, game in past.records(earlier[-REMEMBERED:]):
                with passing_over(game):
                    psychic.recall(views_in(record)[1 - game.seat])
            return psychic, catch_up(psychic, read_record(db, table_id, number), HOST)

    def _read(self, table: Table, number: int) -> tuple[list[str], Past]:
        """It covers this game, and those that had ended before it."""
        with snapshot(self._store.folder) as db:
            past = Past.of_seat(db, Seat(table.sitting.id, HOST))
            games = [game for game in past.games if game.finished]
            while games and (games[-1].table, games[-1].number) != (table.sitting.id, number):
                games.pop()
            summaries = past.summaries(games[-RECENT:], with_choices=RECENT)
        return tell_read(list(summaries.values())), past
