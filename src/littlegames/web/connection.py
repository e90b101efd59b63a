"""One browser tab's WebSocket to its seat."""

import asyncio
from collections import deque
from contextlib import suppress

from starlette.types import Receive, Send

from littlegames.bots.coach import judging, phrases, prose
from littlegames.mindreader import IllegalMoveError

from .actions import act
from .limits import FAULT, LOG, Allowance, RefusedError
from .lobby import Lobby
from .messages import MESSAGE, Action, Question, parse
from .pictures import Picture, terms_of
from .store import Seat
from .table import Table
from .texts import as_json

REFUSED = 4000  # a close code on which the page gives up
TRY_LATER = 1013  # and one on which it connects again
BACKLOG = 256


class Connection:
    """Replies wait in an outbox, so a tab that stops reading holds up nobody else."""

    def __init__(self, receive: Receive, send: Send, lobby: Lobby) -> None:
        self._receive, self._send, self._lobby = receive, send, lobby
        self._outbox: deque[str] = deque()
        self._filled: asyncio.Future[None] = asyncio.Future()
        self._close_code: int | None = None

    async def serve(self, token: str) -> None:
        await self._receive()  # its request to connect
        await self._send({"type": "websocket.accept"})
        writer = asyncio.create_task(self._write())
        try:
            seat = self._lobby.seat_of(token)
            self._reply("welcome", **terms_of(self._lobby.table(seat.table), seat.number))
            with self._lobby.listening(seat, self):
                await self._read(seat)
        except RefusedError as error:
            self.dismiss(str(error))
        finally:
            if not self._close_code:
                writer.cancel()
            with suppress(asyncio.CancelledError, TimeoutError):
                await asyncio.wait_for(writer, 5)

    def send(self, text: str) -> None:
        if self._close_code:
            return
        if len(self._outbox) >= BACKLOG:
            self._outbox.clear()
            self.dismiss("this connection fell too far behind", TRY_LATER)
        else:
            self._outbox.append(text)
            if not self._filled.done():
                self._filled.set_result(None)

    def dismiss(self, why: str, code: int = REFUSED) -> None:
        self._refuse(why)
        self._close_code = self._close_code or code

    def _reply(self, kind: str, **fields: object) -> None:
        self.send(as_json({"type": kind, **fields}))

    def _refuse(self, why: str, **details: object) -> None:
        self._reply("error", message=why, error=why, **details)

    async def _write(self) -> None:
        with suppress(OSError, RuntimeError):  # The tab has gone, and _read will hear.
            while self._outbox or not self._close_code:
                if self._outbox:
                    await self._send({"type": "websocket.send", "text": self._outbox.popleft()})
                else:
                    self._filled = self._filled.get_loop().create_future()
                    await self._filled
            await self._send({"type": "websocket.close", "code": self._close_code})

    async def _read(self, seat: Seat) -> None:
        most = self._lobby.limits.messages_a_second
        allowance = Allowance(most)
        while not self._close_code:
            event = await self._receive()
            if event["type"] == "websocket.disconnect":
                return
            if allowance.spend():
                data = (event.get("text") or "").encode() or event.get("bytes") or b""
                await self._hear(seat, data)
            else:
                self.dismiss(f"slow down: the limit is {most} messages a second", TRY_LATER)

    async def _hear(self, seat: Seat, data: bytes) -> None:
        about: Picture = {}
        try:
            if len(data) > (most := self._lobby.limits.message_bytes):
                raise RefusedError(f"that message is over the limit of {most:,} bytes")
            message = parse(MESSAGE, data)
            about = {} if message.id is None else {"id": message.id}
            await self._answer(seat, message)
            if about:
                await self._lobby.ready_table(seat.table)  # Its picture goes first.
                self._reply("done", **about)
        except (RefusedError, IllegalMoveError) as error:
            self._refuse(str(error), **about, **getattr(error, "details", {}))
        except Exception:
            LOG.exception("A message to table %s failed", seat.table)
            self._refuse(FAULT, **about)

    async def _answer(self, seat: Seat, message: Action | Question) -> None:
        table = await self._lobby.ready_table(seat.table)
        if message.type == "move":
            await act(self._lobby, seat, message)
            self._reply("ack", game=message.game, turn=message.turn)
        elif not isinstance(message, Question):
            await act(self._lobby, seat, message)
        elif message.type == "hint":
            self._reply("hint", **_hint(table, seat.number))
        else:
            self._reply("pong")


def _hint(table: Table, seat: int) -> Picture:
    if not table.level:
        raise RefusedError("hints are given only against the computer")
    if not (table.game and (view := table.game.view(seat)).legal):
        raise RefusedError("there is nothing to choose")
    mix = judging.appraise(view).mix
    return {
        "game": table.sitting.games,
        "turn": view.turn,
        "mix": {card.id: share for card, share in mix.items()},
        "percents": {card.id: percent for card, percent in phrases.percents(mix).items()},
        "told": prose.hint(view),
    }
