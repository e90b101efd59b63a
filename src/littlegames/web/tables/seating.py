"""Getting a seat: at a new table, by an invite, or from another device.

The browser may choose the seat's token, so a request whose answer was lost can be sent again.
"""

import secrets
import time
from typing import NamedTuple

from littlegames.mindreader import Rules
from littlegames.web.limits import RefusedError
from littlegames.web.storage.database import UNRECORDED
from littlegames.web.storage.store import Seat

from .lobby import Lobby
from .table import GUEST, HOST, Table

SPENT = (
    "this invite does not work: it has been used, replaced or withdrawn, or was mistyped. "
    "Ask your friend for their latest link"
)
MOST_CARRIES = 20  # unused links to one seat


class Newcomer(NamedTuple):
    token: str
    name: str
    player: str | None  # as in the column `seats.player`


class Carry(NamedTuple):
    token: str  # the seat's, on the device that offers it
    seat: Seat
    until: float


class Seating:
    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._store, self._limits = lobby, lobby.store, lobby.limits
        self._openers: dict[str, str] = {}  # by table, the address that opened it; never stored
        self._carries: dict[str, Carry] = {}  # by code

    async def open_table(
        self, host: Newcomer, opponent: str, rules: Rules, address: str | None
    ) -> Seat:
        """Open a table for its host. With no `address`, it counts against no address's limit."""
        async with self._lobby.transaction():
            if seat := self._store.seat_of(host.token):
                return seat
            return self.seat_host(Table.new(host.name, opponent, rules), host, address)

    def seat_host(self, table: Table, host: Newcomer, address: str | None) -> Seat:
        """Store a new table, if there is room for it. Call it inside a transaction."""
        self._check_room(address)
        self._store.add(table.state.id, table.decks)
        self._store.save(table.state, table.take_new_record())
        seat = Seat(table.state.id, HOST)
        self._store.add_seat(host.token, seat, host.player)
        if address:
            self._openers[seat.table] = address
        return seat

    def inviting(self, invite: str) -> Table:
        if not (table_id := self._store.inviting(invite)):
            raise RefusedError(SPENT, 404)
        if (table := self._lobby.table(table_id)).state.invite != invite:
            raise RefusedError(SPENT, 404, table=table_id)
        return table

    async def join(self, invite: str, guest: Newcomer) -> Seat:
        if not (table_id := self._store.inviting(invite)):
            raise RefusedError(SPENT, 404)
        seat = Seat(table_id, GUEST)
        async with self._lobby.changing(table_id):
            if (taken := self._store.seat_of(guest.token)) is None:
                table = self.inviting(invite)
                table.join(guest.name)
                self._store.add_seat(guest.token, seat, guest.player)
                if guest.player == UNRECORDED:
                    table.unrecorded.add(GUEST)
            elif taken != seat:
                raise RefusedError("that token is already another seat's", 409)
        return seat

    def offer_carry(self, token: str) -> str:
        """A code that gives this seat to one more device. Earlier ones go on working."""
        seat = self._lobby.seat_of(token)
        now, code = time.monotonic(), secrets.token_urlsafe(16)
        self._carries = {key: carry for key, carry in self._carries.items() if carry.until > now}
        if sum(carry.seat == seat for carry in self._carries.values()) >= MOST_CARRIES:
            raise RefusedError(
                f"this seat has {MOST_CARRIES} unused links; use one, or wait until they expire",
                429,
            )
        self._carries[code] = Carry(token, seat, now + 60 * self._limits.carry_minutes)
        return code

    def carrying(self, code: str) -> Carry:
        if (carry := self._carries.get(code)) and carry.until > time.monotonic():
            self._lobby.seat_of(carry.token)  # The seat may have gone since.
            return carry
        raise RefusedError(
            "this link has been used or has expired; make a new one on your other device", 404
        )

    async def carry(self, code: str, new_token: str) -> Seat:
        async with self._lobby.transaction():
            if seat := self._store.seat_of(new_token):
                return seat
            seat = self.carrying(code).seat
            self._store.add_token(new_token, seat)
        del self._carries[code]
        return seat

    def _check_room(self, address: str | None) -> None:
        open_tables, limits = self._store.open_tables(), self._limits
        if len(open_tables) >= limits.open_tables:
            most = f"{limits.open_tables:,}"
            raise RefusedError(
                f"this server is at its limit of {most} open tables; leave one first", 503
            )
        self._openers = {key: self._openers[key] for key in self._openers.keys() & open_tables}
        if list(self._openers.values()).count(address or "") >= limits.tables_an_address:
            most = f"{limits.tables_an_address:,}"
            raise RefusedError(
                f"your network's address is at its limit of {most} open tables; leave one first",
                429,
            )
