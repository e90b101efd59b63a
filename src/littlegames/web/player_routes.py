"""The routes to a player's past. A player is a key that their browser made and keeps."""

import json
import re
from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from littlegames.history.habits import RECENT
from littlegames.history.overview import mean_cost, overview
from littlegames.records import Record

from . import messages
from .checking import Intake, game_number
from .database import hashed, snapshot
from .jobs import Jobs
from .limits import RefusedError
from .lobby import Lobby
from .names import for_the_other
from .past import Past
from .pictures import Picture
from .store import Seat
from .studies import study_of
from .table_routes import download

GAMES_A_PAGE = 50
JUDGING_SECONDS = 0.5  # for one request; the page asks again while games are `unjudged`
SEATS_AT_ONCE = 20  # forgotten in one transaction, while moves wait
MOST_WAITING = 64


class PlayerRoutes:
    def __init__(self, lobby: Lobby, intake: Intake) -> None:
        self._lobby, self._store, self._intake = lobby, lobby.store, intake
        self._jobs = Jobs(MOST_WAITING)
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
        return await self._read(key, lambda past: _games(past, start))

    async def export(self, key: str) -> Response:
        return await self._read(key, _export)

    async def record(self, key: str, table: str, number: str) -> Response:
        return download(self._finished(key, table, number), number)

    async def study(self, key: str, table: str, number: str) -> Response:
        return await self._intake.jobs.answer(study_of, self._finished(key, table, number))

    async def adopt(self, request: Request, key: str) -> Picture:
        player, asked = _player(key), await self._intake.message(request, messages.TOKENS)

        def work() -> int:
            seats = filter(None, map(self._store.seat_of, asked.tokens))
            adopted = [seat for seat in seats if self._store.adopt(seat, player)]
            for seat in adopted:  # Its psychic now has a past to start from, as after a restart.
                self._lobby.let_go(seat.table)
            return len(adopted)

        return {"adopted": await self._lobby.writer.do(work)}

    async def forget(self, key: str) -> Picture:
        player, deleted = _player(key), []

        def work() -> list[Seat]:
            seats = self._store.seats_of(player, SEATS_AT_ONCE)
            for seat in seats:
                self._lobby.let_go(seat.table)
                if self._store.disown(seat):
                    deleted.append(seat.table)
            return seats

        while seats := await self._lobby.writer.do(work):
            for seat in seats:
                self._lobby.show(seat.table)  # Those at a deleted table are sent away.
        return {"deleted": deleted}

    async def _read(self, key: str, answer: Callable[[Past], Response]) -> Response:
        player = _player(key)

        def work() -> tuple[Response, Past]:
            with snapshot(self._store.folder) as db:
                return answer(past := Past.of_player(db, player)), past

        response, past = await self._jobs.run(work)
        past.keep(self._lobby.writer)
        return response

    def _finished(self, key: str, table: str, number: str) -> Record:
        if not self._store.has_sat(_player(key), table):
            raise RefusedError("you have no such game on this server", 404)
        return self._store.finished_record(table, game_number(number))


def _player(key: str) -> str:
    if not re.fullmatch(messages.SECRET, key):
        raise RefusedError("a key is 22 to 64 letters, digits, hyphens and underscores")
    return hashed(key)


def _overview(past: Past) -> Response:
    summaries = past.summaries(past.games, with_choices=RECENT, seconds=JUDGING_SECONDS)
    return JSONResponse(overview(list(summaries.values())) | {"unjudged": past.unjudged})


def _games(past: Past, start: int) -> Response:
    page = past.games[::-1][start : start + GAMES_A_PAGE]
    summaries = past.summaries(page[::-1], seconds=JUDGING_SECONDS)
    games = [
        {
            "table": game.table,
            "number": game.number,
            "seat": game.seat,
            "open": bool(game.open),
            "date": game.date,
            "against": for_the_other(summary["against"]),
            "opponent": summary["opponent"],
            "result": summary["result"],
            "turns": summary["turns"],
            "cost": mean_cost([summary]),
        }
        for game, summary in reversed(summaries.items())
    ]
    return JSONResponse({"total": len(past.games), "games": games, "unjudged": past.unjudged})


def _export(past: Past) -> Response:
    """A game that can still be played is left out, as its record shows the other's hand."""
    games = [game for game in past.games if game.finished or not game.open]
    lines = [
        json.dumps(record | {"seat": game.seat, "date": game.date}) + "\n"
        for record, game in past.records(games)
    ]
    saved_as = {"Content-Disposition": 'attachment; filename="littlegames-history.jsonl"'}
    return Response("".join(lines), media_type="application/jsonl", headers=saved_as)
