"""The server's limits, and the error with which it refuses a request."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

LOG = logging.getLogger("uvicorn.error")
FAULT = "something went wrong in the server; try again, or ask whoever runs it to look at its log"


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 1_024
    request_bytes: int = 2_000_000
    messages_a_second: int = 20  # for each connection
    requests_a_second: int = 100  # for each address
    connections_a_seat: int = 8
    open_tables: int = 2_000
    tables_an_address: int = 300  # A whole classroom may share one.
    idle_hours: float = 48
    silly_turns: int = 50_000
    long_jobs: int = 8  # waiting in each queue, such as that of reviews or of loaded files
    lock_seconds: float = 2  # how long a change waits while another program locks the database
    erasing_seconds: float = 15  # how long erasing waits for those who are reading
    carry_minutes: float = 10


class RefusedError(ValueError):
    """A refused request. The message is for the player, and any details are sent beside it."""

    def __init__(self, message: str, status: int = 400, **details: object) -> None:
        super().__init__(message)
        self.status, self.details = status, details


@contextmanager
def refusing() -> Iterator[None]:
    """Turn a `ValueError` that is worded for the player into a `RefusedError`."""
    try:
        yield
    except RefusedError:
        raise
    except ValueError as error:
        raise RefusedError(str(error)) from None


class Allowance:
    """A token bucket that can save up three seconds' worth."""

    SECONDS = 3

    def __init__(self, rate: int) -> None:
        self._rate, self._left, self._then = rate, float(self.SECONDS * rate), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self.SECONDS * self._rate, self._left + (now - self._then) * self._rate)
        self._then = now
        if self._left < 1:
            return False
        self._left -= 1
        return True
