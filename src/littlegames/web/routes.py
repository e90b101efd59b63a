"""The server's routes. docs/server.md lists them."""

import io
import json

import segno
from fastapi import APIRouter, Request, Response, WebSocket

from littlegames.bots.levels import DEFAULT_LEVEL, LEVELS
from littlegames.mindreader import Rules, wording
from littlegames.mindreader.card_set import classic_set
from littlegames.mindreader.cards import BEATS
from littlegames.mindreader.rules import LIMITS
from littlegames.records import mindreader, replay, silly
from littlegames.records.decks import parse_deck
from littlegames.records.files import text_of
from littlegames.records.reading import names_in, parse_record
from littlegames.records.replaying import game_in
from littlegames.silly import GameModel, game_model
from littlegames.text.errors import blame
from littlegames.text.names import LONGEST_NAME, NAMES

from . import messages, sets
from .addresses import Addresses
from .checking import body_of, name_or, rules_asked, settled
from .connection import Connection
from .jobs import Jobs
from .limits import RefusedError
from .lobby import Lobby
from .pictures import Picture, terms_of
from .silly import page_of
from .studies import study_of
from .table import FRIEND

SILLY_LIMITS = {
    "ranks": (1, game_model.MOST_RANKS),
    "copies": (1, game_model.MOST_COPIES),
    "hand": (1, (game_model.MOST_RANKS * game_model.MOST_COPIES - 1) // 2),
}


class Routes:
    def __init__(self, lobby: Lobby, addresses: Addresses) -> None:
        self._lobby, self._addresses = lobby, addresses
        self._jobs = Jobs(lobby.limits.long_jobs)
        self.router = router = APIRouter(prefix="/api")
        router.get("/guide")(self.guide)
        router.post("/sets")(self.check_set)
        router.post("/tables")(self.open_table)
        router.get("/invites/{invite}")(self.invitation)
        router.post("/invites/{invite}")(self.join)
        router.get("/invites/{invite}/qr.svg")(self.qr_code)
        router.websocket("/seats/{token}")(self.sit)
        router.get("/seats/{token}/games/{number}")(self.record)
        router.post("/studies")(self.study)
        router.post("/silly")(self.silly)

    async def guide(self) -> Picture:
        return {
            "cards": sets.cards_of(classic_set()),
            "sets": sets.shipped(),
            "levels": [
                {"id": name, "title": level.title, "summary": level.summary}
                for name, level in LEVELS.items()
            ],
            "default_level": DEFAULT_LEVEL,
            "beats": BEATS,
            "told": wording.tell_rules(Rules()),
            "rules": {"mindreader": mindreader.DEFAULT_RULES, "silly": silly.DEFAULT_RULES},
            "ranges": {"mindreader": LIMITS, "silly": SILLY_LIMITS},
            "longest_name": LONGEST_NAME,
            "request_bytes": self._lobby.limits.request_bytes,
            "idle_hours": self._lobby.limits.idle_hours,
        }

    async def check_set(self, request: Request) -> Response:
        data = await body_of(request, self._lobby.limits)
        return await self._jobs.answer(lambda: sets.check_file(data))

    async def open_table(self, request: Request) -> Picture:
        asked = messages.parse(messages.NEW_TABLE, await body_of(request, self._lobby.limits))
        if asked.brings_cards:  # A card table may be long.
            rules = await self._jobs.run(lambda: rules_asked(asked))
        else:
            rules = rules_asked(asked)
        name = name_or(asked.name, NAMES[0] if asked.opponent == FRIEND else wording.YOU)
        return self._lobby.open_table(name, asked.opponent, rules)

    async def invitation(self, request: Request, invite: str) -> Picture:
        table = self._lobby.inviting(invite)
        sitting = table.sitting
        where = {"link": self._link(request, invite), "reachable": bool(self._addresses.network)}
        return {"table": sitting.id, "host": sitting.names[0], **terms_of(table, 1), **where}

    async def join(self, request: Request, invite: str) -> Picture:
        guest = messages.parse(messages.GUEST, await body_of(request, self._lobby.limits))
        return self._lobby.join(invite, name_or(guest.name, NAMES[1]))

    async def qr_code(self, request: Request, invite: str) -> Response:
        self._lobby.inviting(invite)
        code = segno.make(self._link(request, invite), micro=False)
        code.save(image := io.BytesIO(), kind="svg", light="white", omitsize=True)
        return Response(image.getvalue(), media_type="image/svg+xml")

    async def sit(self, socket: WebSocket, token: str) -> None:
        await Connection(socket, self._lobby).serve(token)

    async def record(self, token: str, number: str) -> Response:
        if not (number.isascii() and number.isdecimal() and len(number) < 10):
            raise RefusedError("there is no game with that number", 404)
        record = self._lobby.finished_record(self._lobby.seat_of(token), int(number))
        saved_as = {"Content-Disposition": f'attachment; filename="mindreader-game-{number}.json"'}
        return Response(json.dumps(record) + "\n", media_type="application/json", headers=saved_as)

    async def study(self, request: Request) -> Response:
        data = await body_of(request, self._lobby.limits)

        def work() -> Picture:
            with blame("that file"):
                record = parse_record(text_of(data))
                if game_in(record) == "mindreader":
                    return study_of(record)
                dealt = silly.replay(record | {"result": None})
                page = page_of(dealt, names_in(record), 0, self._lobby.limits.silly_turns)
                replay(record)  # Now that it is known to be short enough, check its result too.
                return page

        return await self._jobs.answer(work)

    async def silly(self, request: Request) -> Response:
        asked = messages.parse(messages.SILLY_DEAL, await body_of(request, self._lobby.limits))
        names = list(map(name_or, asked.names, NAMES))
        with blame("house rules"):
            GameModel.check_rules(**(rules := settled(silly.DEFAULT_RULES, asked.rules)))

        def work() -> Picture:
            with blame("the deck"):
                model = GameModel(
                    parse_deck(asked.deck, rules) if asked.deck.strip() else None, **rules
                )
            return page_of(model, names, asked.start, self._lobby.limits.silly_turns)

        return await self._jobs.answer(work)

    def _link(self, request: Request, invite: str) -> str:
        """The address that the host is using, unless that works only on this machine."""
        base = str(request.base_url).rstrip("/")
        local = request.url.hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0", "::")
        return f"{(local and self._addresses.network) or base}/#/join/{invite}"
