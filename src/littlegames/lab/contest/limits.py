"""What a bot may take, and what follows a fault."""

from typing import NamedTuple

MOVE_SECONDS, LOAD_SECONDS = 2.0, 30.0
MEGABYTES = 2048
MOST_OVERRUNS = 3  # in a row, after which a bot forfeits all its games
OVERRUNS = ("timeout", "memory")


class Limits(NamedTuple):
    forfeit: bool = False  # A fault loses a game, and does not stop the run.
    move_seconds: float | None = None
    megabytes: int | None = None

    @property
    def load_seconds(self) -> float | None:
        """For running its file and making an object, since imports can be slow."""
        return self.move_seconds and max(LOAD_SECONDS, self.move_seconds)
