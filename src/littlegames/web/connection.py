"""One browser tab's WebSocket to its seat."""

import asyncio
from contextlib import suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic_core import to_json

from littlegames.bots.coach import judging, phrases, prose
from littlegames.mindreader import IllegalMoveError

from .actions import act
from .limits import FAULT, LOG, Allowance, RefusedError
from .lobby import Lobby
from .messages import MESSAGE, Action, Move, Question, parse
from .pictures import Picture, terms_of
from .store import Seat
from .table import Table

REFUSED = 4000  # a close code on which the page gives up
TRY_LATER = 1013  # and one on which it connects again
BACKLOG = 256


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
            self.send({"type": "welcome", **terms_of(self._lobby.table(seat.table), seat.number)})
            with self._lobby.listening(seat, self):
                await self._read(seat)
        except RefusedError as error:
            self.dismiss(str(error))
        finally:
            if not self._closing:
                writer.cancel()
            with suppress(asyncio.CancelledError, TimeoutError):
                await asyncio.wait_for(writer, 5)

    def send(self, message: Picture) -> None:
        if self._outbox.qsize() >= BACKLOG:
            self.dismiss("this connection fell too far behind", TRY_LATER)
        if not self._closing:
            self._outbox.put_nowait(message)

    def dismiss(self, why: str, code: int = REFUSED) -> None:
        if not self._closing:
            self._outbox.put_nowait({"type": "error", "message": why, "error": why})
            self._outbox.put_nowait(code)
        self._closing = True

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The tab has gone, and _read will hear.
            while not isinstance(message := await self._outbox.get(), int):
                await self._socket.send_text(to_json(message).decode())
            await self._socket.close(message)

    async def _read(self, seat: Seat) -> None:
        most = self._lobby.limits.messages_a_second
        allowance = Allowance(most)
        while not self._closing:
            event = await self._socket.receive()
            if event["type"] == "websocket.disconnect":
                return
            if allowance.spend():
                await self._hear(seat, (event.get("text") or "").encode() or event.get("bytes"))
            else:
                self.dismiss(f"slow down: the limit is {most} messages a second", TRY_LATER)

    async def _hear(self, seat: Seat, data: bytes | None) -> None:
        about: Picture = {}
        try:
            if len(data or b"") > (most := self._lobby.limits.message_bytes):
                raise RefusedError(f"that message is over the limit of {most:,} bytes")
            message = parse(MESSAGE, data or b"")
            about = {} if message.id is None else {"id": message.id}
            await self._answer(seat, message)
            if about:
                await self._lobby.ready_table(seat.table)  # Its picture goes first.
                self.send({"type": "done", **about})
        except (RefusedError, IllegalMoveError) as error:
            self._refuse(str(error), about | getattr(error, "details", {}))
        except Exception:
            LOG.exception("A message to table %s failed", seat.table)
            self._refuse(FAULT, about)

    async def _answer(self, seat: Seat, message: Action | Question) -> None:
        table = await self._lobby.ready_table(seat.table)
        if isinstance(message, Question):
            self.send(_hint(table, seat.number) if message.type == "hint" else {"type": "pong"})
            return
        await act(self._lobby, seat, message)
        if isinstance(message, Move):
            self.send({"type": "ack", "game": message.game, "turn": message.turn})

    def _refuse(self, why: str, details: Picture) -> None:
        self.send({"type": "error", "message": why, "error": why, **details})


def _hint(table: Table, seat: int) -> Picture:
    if not table.level:
        raise RefusedError("hints are given only against the computer")
    if not (table.game and (view := table.game.view(seat)).legal):
        raise RefusedError("there is nothing to choose")
    mix = judging.appraise(view).mix
    return {
        "type": "hint",
        "game": table.sitting.games,
        "turn": view.turn,
        "mix": {card.id: share for card, share in mix.items()},
        "percents": {card.id: percent for card, percent in phrases.percents(mix).items()},
        "told": prose.hint(view),
    }
