"""Long work, done in a thread and one piece at a time, so that tables go on."""

import asyncio
from collections.abc import Callable

from fastapi import Response
from fastapi.responses import JSONResponse

from .limits import RefusedError
from .pictures import Picture


class Jobs:
    def __init__(self, most_waiting: int) -> None:
        self._most_waiting, self._waiting = most_waiting, 0
        self._turn = asyncio.Lock()

    async def answer(self, work: Callable[[], Picture]) -> Response:
        if self._waiting >= self._most_waiting:
            raise RefusedError("the server is busy; try again in a moment", 429)
        self._waiting += 1
        try:
            async with self._turn:
                return await asyncio.to_thread(lambda: JSONResponse(work()))
        finally:
            self._waiting -= 1
