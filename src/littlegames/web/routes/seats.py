"""The routes to tables, invites and seats."""

import json
from functools import partial

from fastapi import APIRouter, Request, Response

from littlegames.records import Record
from littlegames.support.names import NAMES, YOU, for_the_other
from littlegames.web.addresses import Addresses
from littlegames.web.storage.database import UNRECORDED, hashed, snapshot
from littlegames.web.storage.store import FRIEND, Seat, read_seat
from littlegames.web.tables.lobby import Lobby
from littlegames.web.tables.seating import Newcomer, Seating
from littlegames.web.tables.table import GUEST, HOST
from littlegames.web.tables.views import Json, listed_seat, rules_and_cards
from littlegames.web.worker import Worker

from . import messages
from .guards import address_of, is_direct
from .links import address_for_this_computer, links_to, qr_code
from .replays import file_name, study_of
from .requests import RequestReader, game_number, name_or
from .sockets import act

MOST_LISTINGS_WAITING = 100


class SeatRoutes:
    def __init__(
        self, lobby: Lobby, seating: Seating, reader: RequestReader, addresses: Addresses
    ) -> None:
        self._lobby, self._reader, self._addresses = lobby, reader, addresses
        self._seating = seating
        self._listings = Worker(MOST_LISTINGS_WAITING)
        self.router = router = APIRouter(prefix="/api")
        router.post("/tables")(self.open_table)
        router.get("/invites/{invite}")(self.invitation)
        router.post("/invites/{invite}")(self.join)
        router.get("/invites/{invite}/qr.svg")(self.invite_qr_code)
        router.post("/seats")(self.list_seats)
        router.post("/seats/{token}")(self.act)
        router.get("/seats/{token}/games/{number}")(self.record)
        router.get("/seats/{token}/games/{number}/study")(self.study)
        router.post("/seats/{token}/carry")(self.offer_carry)
        router.get("/carry/{code}")(self.check_carry)
        router.post("/carry/{code}")(self.carry)
        router.get("/carry/{code}/qr.svg")(self.carry_qr_code)

    async def open_table(self, request: Request) -> Json:
        asked = await self._reader.message(request, messages.NEW_TABLE)
        rules = await self._reader.rules(asked)
        host = _newcomer(asked, NAMES[HOST] if asked.opponent == FRIEND else YOU)
        address = None if is_direct(request) else address_of(request.scope)
        seat = await self._seating.open_table(host, asked.opponent, rules, address)
        return seated(seat, host.token)

    async def invitation(self, request: Request, invite: str) -> Json:
        table = self._seating.inviting(invite)
        return {
            "table": table.state.id,
            "host": for_the_other(table.state.names[HOST], "Your friend"),
            "usual_address": address_for_this_computer(request, self._addresses),
            **rules_and_cards(table, GUEST),
            **links_to(f"join/{invite}", request, self._addresses),
        }

    async def join(self, request: Request, invite: str) -> Json:
        guest = _newcomer(await self._reader.message(request, messages.GUEST), NAMES[GUEST])
        return seated(await self._seating.join(invite, guest), guest.token)

    async def invite_qr_code(self, request: Request, invite: str) -> Response:
        self._seating.inviting(invite)
        return await self._listings.run(qr_code, f"join/{invite}", request, self._addresses)

    async def list_seats(self, request: Request) -> Json:
        asked = await self._reader.message(request, messages.TOKENS)
        return {"seats": await self._listings.run(self._listed, asked.tokens)}

    async def act(self, request: Request, token: str) -> Json | None:
        most = self._lobby.limits.message_bytes
        action = await self._reader.message(request, messages.ACTION, most)
        if isinstance(action, messages.Move):
            await self._lobby.ready_table(self._lobby.seat_of(token).table)
        await act(self._lobby, self._lobby.seat_of(token), action)
        return (await self._listings.run(self._listed, [token]))[0]

    async def record(self, token: str, number: str) -> Response:
        seat = self._lobby.seat_of(token).number  # The record then opens on this player's side.
        return download(self._finished(token, number) | {"seat": seat}, number)

    async def study(self, token: str, number: str) -> Response:
        study = partial(study_of, reader=self._lobby.seat_of(token).number)
        return await self._reader.answer(study, self._finished(token, number))

    async def offer_carry(self, request: Request, token: str) -> Json:
        code = self._seating.offer_carry(token)
        links = links_to(f"carry/{code}", request, self._addresses)
        return {"code": code, "minutes": self._lobby.limits.carry_minutes, **links}

    async def check_carry(self, code: str) -> Json:
        return {"table": self._seating.carrying(code).seat.table}

    async def carry(self, request: Request, code: str) -> Json:
        claim = await self._reader.message(request, messages.CLAIM)
        return seated(await self._seating.carry(code, claim.token), claim.token)

    async def carry_qr_code(self, request: Request, code: str) -> Response:
        self._seating.carrying(code)
        return await self._listings.run(qr_code, f"carry/{code}", request, self._addresses)

    def _listed(self, tokens: list[str]) -> list[Json | None]:
        with snapshot(self._lobby.store.folder) as db:
            seats = [read_seat(db, token) for token in tokens]
            return [listed_seat(db, seat) if seat else None for seat in seats]

    def _finished(self, token: str, number: str) -> Record:
        wanted = game_number(number)
        return self._lobby.store.finished_record(self._lobby.seat_of(token).table, wanted)


def download(record: Record, number: str) -> Response:
    name = file_name(f"mindreader-game-{number}", record)
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(json.dumps(record) + "\n", media_type="application/json", headers=saved_as)


def _newcomer(guest: messages.Guest, usual_name: str) -> Newcomer:
    player = hashed(guest.key) if guest.key else None
    return Newcomer(
        guest.token, name_or(guest.name, usual_name), player if guest.recorded else UNRECORDED
    )


def seated(seat: Seat, token: str) -> Json:
    return {"table": seat.table, "seat": seat.number, "token": token}
