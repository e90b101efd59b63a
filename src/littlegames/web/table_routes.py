"""The routes to tables, invites and seats."""

import json

from fastapi import APIRouter, Request, Response

from littlegames.mindreader import wording
from littlegames.records import Record
from littlegames.support.names import NAMES

from . import messages
from .actions import act
from .addresses import Addresses
from .checking import Intake, game_number, name_or
from .guards import address_of, is_direct
from .jobs import Jobs
from .links import links_to, qr_code
from .listing import rows_for
from .lobby import Lobby
from .names import for_the_other
from .pictures import Picture, terms_of
from .seating import Seating
from .studies import study_of
from .table import FRIEND, GUEST, HOST

MOST_LISTINGS_WAITING = 100


class TableRoutes:
    def __init__(self, lobby: Lobby, intake: Intake, addresses: Addresses) -> None:
        self._lobby, self._intake, self._addresses = lobby, intake, addresses
        self._seating, self._write = Seating(lobby), lobby.writer.do
        self._listings = Jobs(MOST_LISTINGS_WAITING)
        self.router = router = APIRouter(prefix="/api")
        router.post("/tables")(self.open_table)
        router.get("/invites/{invite}")(self.invitation)
        router.post("/invites/{invite}")(self.join)
        router.get("/invites/{invite}/qr.svg")(self.invite_picture)
        router.post("/seats")(self.list_seats)
        router.post("/seats/{token}")(self.act)
        router.get("/seats/{token}/games/{number}")(self.record)
        router.get("/seats/{token}/games/{number}/study")(self.study)
        router.post("/seats/{token}/carry")(self.offer_carry)
        router.post("/carry/{code}")(self.carry)
        router.get("/carry/{code}/qr.svg")(self.carry_picture)

    async def open_table(self, request: Request) -> Picture:
        asked = await self._intake.message(request, messages.NEW_TABLE)
        rules = await self._intake.rules(asked)
        asked.name = name_or(asked.name, NAMES[HOST] if asked.opponent == FRIEND else wording.YOU)
        address = None if is_direct(request) else address_of(request.scope)
        return await self._write(
            lambda: self._seating.open_table(asked, asked.opponent, rules, address)
        )

    async def invitation(self, request: Request, invite: str) -> Picture:
        table = self._seating.inviting(invite)
        return {
            "table": table.sitting.id,
            "host": for_the_other(table.sitting.names[HOST], "Your friend"),
            **terms_of(table, GUEST),
            **links_to(f"join/{invite}", request, self._addresses),
        }

    async def join(self, request: Request, invite: str) -> Picture:
        guest = await self._intake.message(request, messages.GUEST)
        guest.name = name_or(guest.name, NAMES[GUEST])
        return await self._write(lambda: self._seating.join(invite, guest))

    async def invite_picture(self, request: Request, invite: str) -> Response:
        self._seating.inviting(invite)
        return await self._listings.run(qr_code, f"join/{invite}", request, self._addresses)

    async def list_seats(self, request: Request) -> Picture:
        asked = await self._intake.message(request, messages.TOKENS)
        return {"seats": await self._listings.run(rows_for, self._lobby.store.folder, asked.tokens)}

    async def act(self, request: Request, token: str) -> Picture | None:
        most = self._lobby.limits.message_bytes
        action = await self._intake.message(request, messages.ACTION, most)
        if isinstance(action, messages.Move):
            await self._lobby.ready_table(self._lobby.seat_of(token).table)
        await act(self._lobby, self._lobby.seat_of(token), action)
        return (await self._listings.run(rows_for, self._lobby.store.folder, [token]))[0]

    async def record(self, token: str, number: str) -> Response:
        return download(self._finished(token, number), number)

    async def study(self, token: str, number: str) -> Response:
        return await self._intake.jobs.answer(study_of, self._finished(token, number))

    async def offer_carry(self, request: Request, token: str) -> Picture:
        code = self._seating.offer_carry(token)
        links = links_to(f"carry/{code}", request, self._addresses)
        return {"code": code, "minutes": self._lobby.limits.carry_minutes, **links}

    async def carry(self, request: Request, code: str) -> Picture:
        claim = await self._intake.message(request, messages.CLAIM)
        return await self._write(lambda: self._seating.carry(code, claim))

    async def carry_picture(self, request: Request, code: str) -> Response:
        self._seating.carrying(code)
        return await self._listings.run(qr_code, f"carry/{code}", request, self._addresses)

    def _finished(self, token: str, number: str) -> Record:
        wanted = game_number(number)
        return self._lobby.store.finished_record(self._lobby.seat_of(token).table, wanted)


def download(record: Record, number: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="mindreader-game-{number}.json"'}
    return Response(json.dumps(record) + "\n", media_type="application/json", headers=saved_as)
