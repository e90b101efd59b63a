"""Getting a seat: at a new table, by an invite, or from another device.

The browser may choose the seat's token, so a request whose answer was lost can be sent again.
"""

import secrets
import time
from typing import NamedTuple

from littlegames.mindreader import Rules

from .database import UNRECORDED, hashed
from .limits import RefusedError
from .lobby import Lobby
from .messages import Claim, Guest
from .pictures import Picture
from .store import Seat
from .table import GUEST, HOST, Table

SPENT = "this invite has been used, withdrawn or mistyped; ask for a new one"


class Carry(NamedTuple):
    token: str  # the seat's, on the device that offers it
    until: float


class Seating:
    """All but the look-ups are work for the lobby's writer."""

    def __init__(self, lobby: Lobby) -> None:
        self._lobby, self._store, self._limits = lobby, lobby.store, lobby.limits
        self._openers: dict[str, str] = {}  # by table, the address that opened it; never stored
        self._carries: dict[str, Carry] = {}  # by code

    def open_table(self, guest: Guest, opponent: str, rules: Rules, address: str | None) -> Picture:
        """With no `address`, the table counts against nobody."""
        if seat := self._store.seat_of(guest.token):
            return _answer(seat, guest)
        self._check_room(address)
        self._store.add(table := Table.new(guest.name, opponent, rules))
        self._store.add_seat(guest.token, seat := Seat(table.sitting.id, HOST), _player(guest))
        if address:
            self._openers[seat.table] = address
        return _answer(seat, guest)

    def inviting(self, invite: str) -> Table:
        if not (table_id := self._store.inviting(invite)):
            raise RefusedError(SPENT, 404)
        if (table := self._lobby.table(table_id)).sitting.invite != invite:
            raise RefusedError(SPENT, 404, table=table_id)
        return table

    def join(self, invite: str, guest: Guest) -> Picture:
        if seat := self._store.seat_of(guest.token):
            if seat != (self._store.inviting(invite), GUEST):
                raise RefusedError("that token is already another seat's", 409)
            return _answer(seat, guest)
        seat = Seat(self.inviting(invite).sitting.id, GUEST)

        def sit_down(table: Table) -> None:
            table.join(guest.name)
            self._store.add_seat(guest.token, seat, _player(guest))
            if not guest.recorded:
                table.unrecorded.add(GUEST)

        self._lobby.change_now(seat.table, sit_down)
        return _answer(seat, guest)

    def offer_carry(self, token: str) -> str:
        """A code that gives this seat to one more device. It replaces any earlier one."""
        self._lobby.seat_of(token)
        now, code = time.monotonic(), secrets.token_urlsafe(16)
        self._carries = {
            other: carry
            for other, carry in self._carries.items()
            if carry.until > now and carry.token != token
        }
        self._carries[code] = Carry(token, now + 60 * self._limits.carry_minutes)
        return code

    def carrying(self, code: str) -> Carry:
        if (carry := self._carries.get(code)) and carry.until > time.monotonic():
            return carry
        raise RefusedError("this link has been used or has run out; make a new one", 404)

    def carry(self, code: str, claim: Claim) -> Picture:
        if not (seat := self._store.seat_of(claim.token)):
            token = self.carrying(code).token
            seat = self._lobby.seat_of(token)
            self._store.copy_seat(token, claim.token)
            del self._carries[code]
        return _answer(seat, claim)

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
                f"your address is at its limit of {most} open tables; leave one first", 429
            )


def _player(guest: Guest) -> str | None:
    if not guest.recorded:
        return UNRECORDED
    return hashed(guest.key) if guest.key else None


def _answer(seat: Seat, claim: Claim) -> Picture:
    return {"table": seat.table, "seat": seat.number, "token": claim.token}
