"""The limits on a bot, and the ways in which it can fail."""

from typing import NamedTuple

from littlegames.support.errors import BadInputError

MOVE_SECONDS, LOAD_SECONDS = 2.0, 30.0
MEGABYTES = 2048
NOT_LOADED = "did not load: "  # how the text of a "load" failure begins


class BotLimits(NamedTuple):
    forfeit: bool = False  # A fault loses a game, and does not stop the run.
    move_seconds: float | None = None
    megabytes: int | None = None
    keyboard: bool = False  # whether a debugger in the bot may read the keyboard

    @property
    def load_seconds(self) -> float | None:
        """The time allowed for starting, which is longer since imports and a JVM can be slow."""
        if not self.move_seconds:
            return self.move_seconds
        return max(LOAD_SECONDS, self.move_seconds)


class Failure(NamedTuple):
    kind: str  # "load", "raised", "illegal", "stray", "exit", "memory" or "timeout"
    # Completes a sentence that begins with "it". It ends with "(FILE, line N)" where that is known.
    text: str


class CallError(Exception):
    """One call to a bot went wrong."""

    def __init__(self, kind: str, text: str) -> None:
        self.failure = Failure(kind, text)


class BotError(BadInputError):
    """A bot's fault has stopped play."""
