"""The routes to a player's climb of the ladder. Its games are played at seats, as any are."""

from typing import assert_never

from fastapi import APIRouter, Request

from littlegames.ladder.summary import summary_before_climbing, summary_of
from littlegames.support.names import YOU
from littlegames.web.storage.database import UNRECORDED
from littlegames.web.tables.climbing import Climbing
from littlegames.web.tables.seating import Newcomer
from littlegames.web.tables.views import Json

from . import messages
from .guards import address_of, is_direct
from .requests import RequestReader, player_of
from .seats import seated


class LadderRoutes:
    def __init__(self, climbing: Climbing, reader: RequestReader) -> None:
        self._climbing, self._reader = climbing, reader
        self.router = router = APIRouter(prefix="/api/players/{key}/ladder")
        router.get("")(self.summary)
        router.post("")(self.change)
        router.post("/games")(self.play)

    async def summary(self, key: str) -> Json:
        player = player_of(key)
        climb = self._climbing.climb(player)
        summary = summary_of(climb) if climb else summary_before_climbing()
        return summary | {"unfinished": self._climbing.is_unfinished(player)}

    async def change(self, request: Request, key: str) -> Json:
        player, asked = player_of(key), await self._reader.message(request, messages.CLIMB_CHANGE)
        match asked.type:
            case "deck":
                await self._climbing.choose_deck(player, asked.deck)
            case "skip":
                await self._climbing.skip_tutorial(player)
            case "restart":
                await self._climbing.start_again(player, asked.climb)
            case unknown:
                assert_never(unknown)
        return await self.summary(key)

    async def play(self, request: Request, key: str) -> Json:
        player, asked = player_of(key), await self._reader.message(request, messages.LADDER_GAME)
        host = Newcomer(asked.token, YOU, player if asked.recorded else UNRECORDED)
        address = None if is_direct(request) else address_of(request.scope)
        return seated(await self._climbing.play(player, host, asked.rival, address), host.token)
