"""One browser tab's WebSocket to its seat, and the actions that a seat can ask for."""

import asyncio
from contextlib import suppress
from typing import assert_never

import orjson
from fastapi import WebSocket, WebSocketDisconnect

from littlegames.mindreader import IllegalMoveError
from littlegames.web.limits import FAULT, LOG, Allowance, RefusedError
from littlegames.web.storage.store import Seat
from littlegames.web.tables.lobby import Lobby
from littlegames.web.tables.table import GUEST, HOST, Table
from littlegames.web.tables.views import Json, hint_for, rules_and_cards
from littlegames.web.worker import Worker

from .messages import MESSAGE, Action, Question, parse

REFUSED = 4000  # a close code on which the page gives up
TRY_LATER = 1013  # and one on which it connects again
BACKLOG = 256
IDS_KEPT = 8
HINTS = Worker(most_waiting=64)


class Connection:
    """One tab's socket. Replies wait in an outbox, so a slow tab holds up nobody else."""

    def __init__(self, socket: WebSocket, lobby: Lobby) -> None:
        self._socket, self._lobby = socket, lobby
        self._outbox: asyncio.Queue[Json | int] = asyncio.Queue()  # A close code comes last.
        self._closing = False

    async def serve(self, token: str) -> None:
        await self._socket.accept()
        writer = asyncio.create_task(self._write())
        try:
            seat = self._lobby.seat_of(token)
            self._reply("welcome", **rules_and_cards(self._lobby.table(seat.table), seat.number))
            with self._lobby.listening(seat, self):
                await self._read(seat)
        except RefusedError as error:
            self.dismiss(str(error))
        finally:
            if not self._closing:
                writer.cancel()
            with suppress(asyncio.CancelledError, TimeoutError):
                await asyncio.wait_for(writer, 5)

    def send(self, message: Json) -> None:
        if self._outbox.qsize() >= BACKLOG:
            self.dismiss("your connection is too slow to keep up with the table", TRY_LATER)
        elif not self._closing:
            self._outbox.put_nowait(message)

    def dismiss(self, why: str, code: int = REFUSED) -> None:
        if not self._closing:
            self._closing = True
            self._outbox.put_nowait(_error(why))
            self._outbox.put_nowait(code)

    def _reply(self, kind: str, **fields: object) -> None:
        self.send({"type": kind, **fields})

    async def _write(self) -> None:
        with suppress(WebSocketDisconnect, RuntimeError):  # The tab has gone, and _read will hear.
            while not isinstance(message := await self._outbox.get(), int):
                await self._socket.send_text(orjson.dumps(message).decode())
            await self._socket.close(message)

    async def _read(self, seat: Seat) -> None:
        most = self._lobby.limits.messages_a_second
        allowance = Allowance(most)
        while not self._closing:
            event = await self._socket.receive()
            if event["type"] == "websocket.disconnect":
                return
            if allowance.spend():
                data = (event.get("text") or "").encode() or event.get("bytes") or b""
                await self._hear(seat, data)
            else:
                self.dismiss(f"slow down: the limit is {most} messages a second", TRY_LATER)

    async def _hear(self, seat: Seat, data: bytes) -> None:
        about: Json = {}
        try:
            if len(data) > (most := self._lobby.limits.message_bytes):
                raise RefusedError(f"that message is over the limit of {most:,} bytes")
            message = parse(MESSAGE, data)
            about = {} if message.id is None else {"id": message.id}
            await self._answer(seat, message)
            if about:
                # The new view must be sent before "done".
                await self._lobby.ready_table(seat.table)
                self._reply("done", **about)
        except (RefusedError, IllegalMoveError) as error:
            self.send(_error(str(error)) | about | getattr(error, "details", {}))
        except Exception:
            LOG.exception("A message to table %s failed", seat.table)
            self.send(_error(FAULT) | about)

    async def _answer(self, seat: Seat, message: Action | Question) -> None:
        table = await self._lobby.ready_table(seat.table)
        if not isinstance(message, Question):
            await act(self._lobby, seat, message)
            if message.type == "move":
                self._reply("ack", game=message.game, turn=message.turn)
        elif message.type == "hint":
            self._reply("hint", **await _hint(table, seat.number, message))
        else:
            self._reply("pong")


async def act(lobby: Lobby, seat: Seat, action: Action) -> None:
    async with lobby.changing(seat.table) as table:
        # A move names its own turn, so a repeat is harmless without an id.
        if action.id is None or action.type == "move":
            _apply(lobby, table, seat.number, action)
        elif (key := f"{seat.number} {action.id}") not in table.state.done:
            _apply(lobby, table, seat.number, action)
            table.state.done = [*table.state.done, key][-IDS_KEPT:]


def _apply(lobby: Lobby, table: Table, seat: int, action: Action) -> None:
    table.check_invite_number(action.invite_number)
    match action.type:
        case "move":
            table.move(seat, action.game, action.turn, action.card)
        case "resign":
            table.resign(seat, action.game)
        case "rematch":
            table.offer_rematch(seat, action.game)
            if not action.recorded and seat not in table.unrecorded:
                lobby.store.stop_recording(Seat(table.state.id, seat), last_kept=action.game)
                lobby.let_go(table.state.id)  # Its psychic must do without the player's past.
        case "decline":
            offerer = {"me": seat, "opponent": 1 - seat, None: None}[action.offer]
            table.decline_rematch(seat, action.game, offerer)
        case "leave":
            table.leave(seat, action.game)
        case "close":
            table.leave(seat, 0)
        case "watch":
            table.watch(action.on)
        case "guess":
            table.guess_tell(action.choice)
        case "reinvite":
            _invite_again(lobby, table, seat, action.game)
        case unknown:
            assert_never(unknown)


def _invite_again(lobby: Lobby, table: Table, seat: int, game: int | None) -> None:
    guest_is_here = lobby.is_here(Seat(table.state.id, GUEST))
    if seat != HOST or not table.may_invite_again(guest_is_here=guest_is_here):
        raise RefusedError("a new link can be made only by a host whose friend has not come")
    if game not in (None, table.state.games):
        raise RefusedError("the table has changed since you asked, so no new link was made")
    table.invite_again()
    lobby.store.remove_guest(table.state.id)


async def _hint(table: Table, seat: int, asked: Question) -> Json:
    if not table.level:
        raise RefusedError("hints are given only against the computer")
    if not (table.game and (view := table.game.view(seat)).legal):
        raise RefusedError("you have no card to play, so there is nothing to give a hint about")
    if asked.game not in (None, table.state.games) or asked.turn not in (None, view.turn):
        raise RefusedError("that turn has been played, so its hint is no longer needed")
    return {"game": table.state.games, **await HINTS.run(hint_for, view)}


def _error(why: str) -> Json:
    return {"type": "error", "message": why, "error": why}
