"""Long work, done in a thread and one piece at a time, so that tables go on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from math import inf
from typing import TypeVar, TypeVarTuple

from .limits import RefusedError

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Worker:
    def __init__(self, most_waiting: float = inf) -> None:
        self._thread, self._most_waiting = ThreadPoolExecutor(1), most_waiting
        self.waiting = 0

    async def run(self, work: Callable[[*Arguments], T], *given: *Arguments) -> T:
        def attempt() -> T:
            try:
                return work(*given)
            # A future cannot hold this error, and Python 3.11 would wait for it for ever.
            except StopIteration as error:
                raise RuntimeError("something ran out") from error

        if self.waiting >= self._most_waiting:
            raise RefusedError("the server is busy; try again in a moment", 429)
        self.waiting += 1
        try:
            return await asyncio.wrap_future(self._thread.submit(attempt))
        finally:
            self.waiting -= 1
