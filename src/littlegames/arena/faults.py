"""What a bot may take, and how it can go wrong."""

from typing import NamedTuple

from littlegames.support.errors import BadInputError

MOVE_SECONDS, LOAD_SECONDS = 2.0, 30.0
MEGABYTES = 2048
NOT_LOADED = "did not load: "  # begins the text of such a failure


class BotLimits(NamedTuple):
    forfeit: bool = False  # A fault loses a game, and does not stop the run.
    move_seconds: float | None = None
    megabytes: int | None = None
    keyboard: bool = False  # A debugger may read it.

    @property
    def load_seconds(self) -> float | None:
        """For starting, since imports and a JVM can be slow."""
        return self.move_seconds and max(LOAD_SECONDS, self.move_seconds)


class Failure(NamedTuple):
    kind: str  # "load", "raised", "illegal", "stray", "exit", "memory" or "timeout"
    text: str  # goes on from "it", and ends with "(FILE, line N)" where that is known


class CallError(Exception):
    """One call to a bot went wrong."""

    def __init__(self, kind: str, text: str) -> None:
        self.failure = Failure(kind, text)


class BotError(BadInputError):
    """A bot's fault has stopped play."""
