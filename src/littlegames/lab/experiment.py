"""What to simulate, and the pieces that it is played in."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from littlegames.arena.faults import BotLimits, Failure
from littlegames.arena.names import names_of
from littlegames.arena.programs import Program
from littlegames.bots.players import seat_kind
from littlegames.records.decks import read_decks
from littlegames.support.errors import BadInputError
from littlegames.support.names import NAMES
from littlegames.support.seeds import stream

MOST_OVERRUNS = 3  # in a row, after which a bot forfeits all its games


@dataclass(frozen=True)
class Experiment:
    game: str
    rules: dict[str, Any]
    games: int | None  # None when `decks` gives the deals
    seed: int
    players: tuple[str, str] = NAMES
    match: int = 1
    decks: Path | None = None
    keep_records: bool = False
    limits: BotLimits = BotLimits()  # noqa: RUF009 (a tuple)
    called: tuple[str, str] | None = None  # the players' names, where a tournament has set them
    programs: Mapping[str, Program | Failure] = field(default_factory=dict)  # by player

    @cached_property
    def names(self) -> Sequence[str]:
        """What to call the players. No two are alike."""
        return self.called or (self.players if self.game == "silly" else names_of(self.players))

    @property
    def seats(self) -> list[str]:
        """Each player's level, or "bot", as a record says it."""
        return list(map(seat_kind, self.players))

    @property
    def key(self) -> int:
        """The seed, as the 64 bits that the kernels start from."""
        return stream(self.seed, "kernel").getrandbits(64)

    def chunks(self, size: int) -> Iterator["Chunk"]:
        """Split the games into runs of whole matches. The split never depends on the workers."""
        size = max(1, size // self.match) * self.match
        if self.decks:
            yield from self._chunks_of_decks(self.decks, size)
        elif self.games:
            for first in range(0, self.games, size):
                yield Chunk(self, first, min(size, self.games - first))

    def _chunks_of_decks(self, path: Path, size: int) -> Iterator["Chunk"]:
        first, decks, wrong_line = 0, [], None
        try:
            for deck in read_decks(path, self.rules):
                decks.append(deck)
                if len(decks) == size:
                    yield Chunk(self, first, size, decks)
                    first, decks = first + size, []
        except BadInputError as error:
            wrong_line = error
        yield Chunk(self, first, len(decks), decks, wrong_line)


class Chunk(NamedTuple):
    experiment: Experiment
    first: int
    games: int
    decks: list[list[int]] | None = None
    wrong_line: BadInputError | None = None  # a bad line after these decks, which stops the run
    # How many games in a row each bot had overrun its limits, before these.
    overruns: tuple[int, int] = (0, 0)
