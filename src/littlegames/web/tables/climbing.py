"""What a player does to their climb between games. A climb has one open table at most."""

import secrets
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from littlegames.ladder import climb as steps
from littlegames.ladder.climb import Climb
from littlegames.web.limits import RefusedError, refusing
from littlegames.web.storage.climbs import climb_of, latest_table_of, save_climb
from littlegames.web.storage.store import Seat

from .ladder_table import LadderTable
from .lobby import Lobby
from .seating import Newcomer, Seating
from .table import HOST

SEED_BITS = 52  # A climb is JSON, in which a larger number might be rounded.


class Climbing:
    def __init__(self, lobby: Lobby, seating: Seating) -> None:
        self._lobby, self._seating, self._store = lobby, seating, lobby.store

    def climb(self, player: str) -> Climb | None:
        try:
            climb = climb_of(self._store.db, player)
        except ValueError as error:
            raise RefusedError(str(error), 500, damaged=True) from None
        if climb and not self._latest_table(player):  # Its game was lost with the table.
            return steps.abandon_game(climb)
        return climb

    def is_unfinished(self, player: str) -> bool:
        table = self._latest_table(player)
        return table is not None and table.is_unfinished

    async def play(
        self, player: str, host: Newcomer, rival: str | None, address: str | None
    ) -> Seat:
        """A seat at the game that is unfinished or, if none is, at a new one."""
        async with self._changing(player) as latest:
            if seat := self._store.seat_of(host.token):  # The request is a repeat.
                return seat
            if latest and latest.is_unfinished:
                seat = Seat(latest.state.id, HOST)
                self._store.add_token(host.token, seat)
                return seat
            with refusing():
                climb = steps.start_game(self._climb_or_first(player), rival)
            self._close(latest)
            seat = self._seating.seat_host(LadderTable.for_climb(host.name, climb), host, address)
            save_climb(self._store.db, player, climb, seat.table)
            return seat

    async def choose_deck(self, player: str, deck: str) -> None:
        async with self._changing(player) as latest:
            with refusing():
                climb = steps.choose_deck(self._climb_or_first(player), deck)
            save_climb(self._store.db, player, climb, latest.state.id if latest else None)

    async def skip_tutorial(self, player: str) -> None:
        async with self._changing(player) as latest:
            climb = self._climb_or_first(player)
            if (skipped := steps.skip_tutorial(climb)) != climb:
                self._close(latest)
                save_climb(self._store.db, player, skipped, None)

    async def start_again(self, player: str, number: int | None) -> None:
        """Replace the climb with that `number`, or a damaged one. A repeat then does nothing."""
        async with self._changing(player) as latest:
            earlier = None
            with suppress(RefusedError):
                earlier = self.climb(player)
            if not earlier or earlier["number"] == number:
                self._close(latest)
                climb = steps.new_climb(secrets.randbits(SEED_BITS), earlier)
                save_climb(self._store.db, player, climb, None)

    @asynccontextmanager
    async def _changing(self, player: str) -> AsyncIterator[LadderTable | None]:
        """One transaction. The latest table is then read again, and shown to its tabs."""
        table = None
        try:
            async with self._lobby.transaction():
                table = self._latest_table(player)
                yield table
        finally:
            if table:
                self._lobby.let_go(table.state.id)
                self._lobby.show(table.state.id)

    def _climb_or_first(self, player: str) -> Climb:
        return self.climb(player) or steps.new_climb(secrets.randbits(SEED_BITS))

    def _latest_table(self, player: str) -> LadderTable | None:
        """The table of the climb's latest game. A damaged one is None, so the climb goes on."""
        if table_id := latest_table_of(self._store.db, player):
            with suppress(RefusedError):
                if isinstance(table := self._lobby.table(table_id), LadderTable):
                    return table
        return None

    def _close(self, table: LadderTable | None) -> None:
        if table and not table.state.closed:
            table.close("left")
            table.state.left = HOST
            self._store.save(table.state, None)
