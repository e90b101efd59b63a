"""One browser tab's WebSocket to its seat."""

import asyncio
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from littlegames.bots.coach import judging, prose
from littlegames.mindreader import IllegalMoveError

from .limits import Allowance, RefusedError
from .lobby import Lobby, Seat
from .messages import MESSAGE, AboutGame, Message, Move, parse
from .pictures import Picture, terms_of
from .table import Table

REFUSED, TRY_LATER = (
    4000,
    1013,
)  # close codes: the page gives up on the first, and retries the other
BACKLOG = 256
ABOUT_GAME = {
    "resign": Table.resign,
    "rematch": Table.offer_rematch,
    "decline": Table.decline_rematch,
}


class Connection:
    """Replies wait in a queue, so a tab that stops reading holds up nobody else."""

    def __init__(self, socket: WebSocket, lobby: Lobby) -> None:
        self._socket, self._lobby = socket, lobby
        self._outbox: asyncio.Queue[Picture | int] = asyncio.Queue()  # A number closes it.
        self._closing = False

    async def serve(self, token: str) -> None:
        await self._socket.accept()
        writer = asyncio.create_task(self._write())
        try:
            seat = self._lobby.seat_of(token)
            self._send({"type": "welcome", **terms_of(self._lobby.table(seat.table), seat.number)})
            with self._lobby.listening(seat, self._send):
                await self._read(seat)
        except RefusedError as error:
            self._close(str(error), REFUSED)
        finally:
            if not self._closing:
                writer.cancel()
            with suppress(asyncio.CancelledError, TimeoutError):
                await asyncio.wait_for(writer, 5)

    def _send(self, message: Picture) -> None:
        if self._outbox.qsize() >= BACKLOG:
            self._close("this connection fell too far behind", TRY_LATER)
        if not self._closing:
            self._outbox.put_nowait(message)

    def _close(self, why: str, code: int) -> None:
        if not self._closing:
            self._outbox.put_nowait({"type": "error", "message": why})
            self._outbox.put_nowait(code)
        self._closing = True

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The tab has gone, and _read will hear.
            while not isinstance(message := await self._outbox.get(), int):
                await self._socket.send_text(to_json(message).decode())
            await self._socket.close(message)

    async def _read(self, seat: Seat) -> None:
        limits = self._lobby.limits
        allowance = Allowance(limits.messages_a_second)
        while not self._closing:
            event = await self._socket.receive()
            if event["type"] == "websocket.disconnect":
                return
            data = (event.get("text") or "").encode() or event.get("bytes") or b""
            try:
                if not allowance.spend():
                    self._close(
                        f"slow down: the limit is {limits.messages_a_second} messages a second",
                        TRY_LATER,
                    )
                elif len(data) > limits.message_bytes:
                    raise RefusedError(
                        f"that message is over the limit of {limits.message_bytes:,} bytes"
                    )
                else:
                    self._act(seat, parse(MESSAGE, data))
            except (RefusedError, IllegalMoveError) as error:
                self._send({"type": "error", "message": str(error)})

    def _act(self, seat: Seat, message: Message) -> None:
        change, number = self._lobby.change, seat.number
        if isinstance(message, Move):
            change(
                seat.table,
                lambda table: table.move(number, message.game, message.turn, message.card),
            )
            self._send({"type": "ack", "game": message.game, "turn": message.turn})
        elif isinstance(message, AboutGame):
            change(seat.table, lambda table: ABOUT_GAME[message.type](table, number, message.game))
        elif message.type == "leave":
            change(seat.table, lambda table: table.leave(number))
        elif message.type == "hint":
            self._send(_hint(self._lobby.table(seat.table), number))
        else:
            self._send({"type": "pong"})


def _hint(table: Table, seat: int) -> Picture:
    if not table.bot:
        raise RefusedError("hints are given only against the computer")
    if not (table.game and (view := table.game.view(seat)).legal):
        raise RefusedError("there is nothing to choose")
    mix = {card.id: share for card, share in judging.appraise(view).mix.items()}
    return {
        "type": "hint",
        "game": table.sitting.games,
        "turn": view.turn,
        "mix": mix,
        "told": prose.hint(view),
    }
