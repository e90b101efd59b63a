"""Long work, done in a thread and one piece at a time, so that tables go on."""

import asyncio
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from fastapi import Response
from fastapi.responses import JSONResponse

from .limits import RefusedError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def attempt(work: Callable[[], T]) -> T:
    """A future cannot carry a `StopIteration`, so whoever waited for it would wait for ever."""
    try:
        return work()
    except StopIteration as error:
        raise RuntimeError("something ran out") from error


class Jobs:
    def __init__(self, most_waiting: float = float("inf")) -> None:
        self._most_waiting, self._waiting = most_waiting, 0
        self._turn = asyncio.Lock()

    async def answer(self, work: Callable[[*Arguments], object], *given: *Arguments) -> Response:
        return await self.run(lambda: JSONResponse(work(*given)))

    async def run(self, work: Callable[[*Arguments], T], *given: *Arguments) -> T:
        if self._waiting >= self._most_waiting:
            raise RefusedError("the server is busy; try again in a moment", 429)
        self._waiting += 1
        try:
            async with self._turn:
                return await asyncio.to_thread(attempt, lambda: work(*given))
        finally:
            self._waiting -= 1
