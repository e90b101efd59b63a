"""Long work, done in a thread and one piece at a time, so that tables go on."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from fastapi import Response
from fastapi.responses import JSONResponse

from .limits import RefusedError
from .pictures import Picture

T = TypeVar("T")


class Jobs:
    def __init__(self, most_waiting: int) -> None:
        self._most_waiting, self._waiting = most_waiting, 0
        self._turn = asyncio.Lock()

    async def answer(self, work: Callable[[], Picture]) -> Response:
        return await self.run(lambda: JSONResponse(work()))

    async def run(self, work: Callable[[], T]) -> T:
        if self._waiting >= self._most_waiting:
            raise RefusedError("the server is busy; try again in a moment", 429)
        self._waiting += 1
        try:
            async with self._turn:
                return await asyncio.to_thread(work)
        finally:
            self._waiting -= 1
