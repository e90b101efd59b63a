"""What a seat can do, whether it asks through its socket or by a request."""

import asyncio

from .limits import RefusedError
from .lobby import Lobby
from .messages import Action
from .store import Seat
from .table import GUEST, HOST, Table

IDS_KEPT = 8


def act(lobby: Lobby, seat: Seat, action: Action) -> asyncio.Future[None]:
    if action.type == "move":  # It names its own turn, so a repeat is harmless without an id.
        return lobby.move(seat.table, lambda table: _apply(lobby, table, seat.number, action))

    def once(table: Table) -> None:
        if action.id is None:
            _apply(lobby, table, seat.number, action)
        elif (key := f"{seat.number} {action.id}") not in table.sitting.done:
            _apply(lobby, table, seat.number, action)
            table.sitting.done = [*table.sitting.done, key][-IDS_KEPT:]

    return lobby.writer.do(lambda: lobby.change_now(seat.table, once))


def _apply(lobby: Lobby, table: Table, seat: int, action: Action) -> None:
    if action.type == "move":
        table.move(seat, action.game, action.turn, action.card)
    elif action.type == "leave":
        table.leave(seat, action.game)
    elif action.type == "watch":
        table.watch(action.on)
    elif action.type == "resign":
        table.resign(seat, action.game)
    elif action.type == "rematch":
        table.offer_rematch(seat, action.game)
    elif action.type == "decline":
        table.decline_rematch(seat, action.game)
    elif action.type == "close":
        table.leave(seat, 0)
    else:
        _invite_again(lobby, table, seat)


def _invite_again(lobby: Lobby, table: Table, seat: int) -> None:
    guest_is_here = lobby.is_here(Seat(table.sitting.id, GUEST))
    if seat != HOST or not table.may_invite_again(guest_is_here=guest_is_here):
        raise RefusedError("a new link can be made only by a host whose friend has not come")
    table.invite_again()
    lobby.store.remove_guest(table.sitting.id)
