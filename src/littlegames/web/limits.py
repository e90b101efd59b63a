"""What one server will put up with, and how it says no."""

import time
from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    message_bytes: int = 1_024
    request_bytes: int = 2_000_000
    messages_a_second: int = 20  # for each connection
    requests_a_second: int = 100  # for each address
    connections_a_seat: int = 8
    open_tables: int = 2_000
    idle_hours: float = 48
    silly_turns: int = 50_000
    long_jobs: int = 8  # reviews, card sets and Silly deals waiting their turn


class RefusedError(ValueError):
    """The message is fit to show to the player."""

    def __init__(self, message: str, status: int = 400) -> None:
        super().__init__(message)
        self.status = status


class Allowance:
    """A token bucket that can save up three seconds' worth."""

    SECONDS = 3

    def __init__(self, rate: int) -> None:
        self._rate, self._left, self._then = rate, float(self.SECONDS * rate), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self.SECONDS * self._rate, self._left + (now - self._then) * self._rate)
        self._then, allowed = now, self._left >= 1
        self._left -= allowed
        return allowed
