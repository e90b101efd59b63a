"""The routes to a player's past. A player is a key that their browser made and keeps."""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from littlegames.history.overview import listed, overview
from littlegames.history.stored import export_lines
from littlegames.history.summaries import Summarised, summarise_stored
from littlegames.records import Record
from littlegames.support.names import for_the_other
from littlegames.web.limits import LOG, RefusedError
from littlegames.web.storage.database import snapshot
from littlegames.web.storage.player_games import (
    cache_summaries,
    games_of,
    open_tables_of,
    with_summaries,
)
from littlegames.web.tables.lobby import Lobby
from littlegames.web.tables.views import Json
from littlegames.web.worker import Worker

from . import messages
from .replays import study_of
from .requests import RequestReader, game_number, player_of
from .seats import download

GAMES_A_PAGE = 50
JUDGING_SECONDS = 0.5  # for one request; the page asks again while games are `unjudged`
MOST_WAITING = 64


class PlayerRoutes:
    def __init__(self, lobby: Lobby, reader: RequestReader) -> None:
        self._lobby, self._store, self._reader = lobby, lobby.store, reader
        self._worker = Worker(MOST_WAITING)
        self.router = router = APIRouter(prefix="/api/players/{key}")
        router.get("")(self.overview)
        router.delete("")(self.forget)
        router.post("/seats")(self.adopt)
        router.get("/games")(self.games)
        router.get("/games/{table}/{number}")(self.record)
        router.get("/games/{table}/{number}/study")(self.study)
        router.get("/export")(self.export)

    async def overview(self, key: str) -> Response:
        return await self._read(key, _overview)

    async def games(self, request: Request, key: str) -> Response:
        start = game_number(request.query_params.get("start", "0"))
        return await self._read(key, lambda db, player: _games(db, player, start))

    async def export(self, key: str) -> Response:
        lines = await self._worker.run(_export, self._store.folder, player_of(key))
        saved_as = {"Content-Disposition": 'attachment; filename="littlegames-history.jsonl"'}
        return Response(lines, media_type="application/jsonl", headers=saved_as)

    async def record(self, request: Request, key: str, table: str, number: str) -> Response:
        """A finished game's record, marked with the player's seat so that it opens
        on their side.
        """
        seat = _seat_asked(request)
        if seat is None:
            seat = self._seat_at(key, table)
        return download(self._finished(key, table, number) | {"seat": seat}, number)

    async def study(self, request: Request, key: str, table: str, number: str) -> Response:
        study = partial(study_of, reader=_seat_asked(request))
        return await self._reader.answer(study, self._finished(key, table, number))

    async def adopt(self, request: Request, key: str) -> Json:
        player, asked = player_of(key), await self._reader.message(request, messages.TOKENS)
        async with self._lobby.transaction():
            seats = filter(None, map(self._store.seat_of, asked.tokens))
            adopted = [seat for seat in seats if self._store.adopt(seat, player)]
        # Load the table afresh, so that its psychic starts from this player's past games.
        for seat in adopted:
            self._lobby.let_go(seat.table)
        return {"adopted": len(adopted)}

    async def forget(self, request: Request, key: str) -> Json:
        """Erase a player. The tokens sent reach seats that the key does not, as unrecorded ones."""
        player, body, deleted = player_of(key), await self._reader.body(request), []
        tokens = messages.parse(messages.TOKENS, body).tokens if body else []
        for seat in self._store.seats_of(player, tokens):
            if await self._lobby.forget(seat):
                deleted.append(seat.table)
            await asyncio.sleep(0)
        async with self._lobby.transaction():
            self._store.forget_climb(player)
        await self._lobby.erase_unwanted()
        return {"deleted": deleted}

    async def _read(
        self, key: str, answer: Callable[[sqlite3.Connection, str], tuple[Json, Summarised]]
    ) -> Response:
        """Answer from the player's summaries, and cache those that were made for it."""
        player = player_of(key)

        def work() -> tuple[Json, Summarised]:
            with snapshot(self._store.folder) as db:
                return answer(db, player)

        body, past = await self._worker.run(work)
        await cache_summaries(self._store.db, player, past.to_cache)
        return JSONResponse(body | {"unjudged": past.unjudged})

    def _seat_at(self, key: str, table: str) -> int:
        if (seat := self._store.seat_number_of(player_of(key), table)) is None:
            raise RefusedError("you have no such game on this server", 404)
        return seat

    def _finished(self, key: str, table: str, number: str) -> Record:
        self._seat_at(key, table)  # Only those who sat at a table may have its games.
        return self._store.finished_record(table, game_number(number))


def _seat_asked(request: Request) -> int | None:
    """The seat that a request names, if any. One key may hold both seats of a table."""
    return {"0": 0, "1": 1}.get(request.query_params.get("seat", ""))


def _overview(db: sqlite3.Connection, player: str) -> tuple[Json, Summarised]:
    past = summarise_stored(with_summaries(db, games_of(db, player)), JUDGING_SECONDS)
    for each in past.damaged:
        LOG.warning(each)
    damaged = [
        {"table": game.table, "number": game.number, "date": game.saved} for game, _ in past.damaged
    ]
    return overview([game.summary for game in past.games]) | {"damaged": damaged}, past


def _games(db: sqlite3.Connection, player: str, start: int) -> tuple[Json, Summarised]:
    stored, open_tables = games_of(db, player), open_tables_of(db, player)
    page = stored[::-1][start : start + GAMES_A_PAGE]
    past = summarise_stored(with_summaries(db, reversed(page)), JUDGING_SECONDS)
    games = [
        {
            **listed(game),
            "table": game.table,
            "number": game.number,
            "open": game.table in open_tables,
            "date": game.saved,
            "against": for_the_other(game.summary["against"]),
        }
        for game in reversed(past.games)
    ]
    return {"total": len(stored), "games": games}, past


def _export(folder: Path, player: str) -> str:
    """A player's games, except any that can still be played: its record shows both hands."""
    with snapshot(folder) as db:
        open_tables = open_tables_of(db, player)
        over = [
            game for game in games_of(db, player) if game.finished or game.table not in open_tables
        ]
        return "".join(export_lines(over, LOG.warning, seated=True))
