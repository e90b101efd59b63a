"""What to simulate, and the pieces that it is played in."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from littlegames.bots.plugins.entrants import names_of
from littlegames.bots.plugins.messages import Failure
from littlegames.lab.contest.limits import Limits
from littlegames.lab.statistics.tally import Fault, Tally
from littlegames.records import Record
from littlegames.records.decks import read_decks
from littlegames.support.errors import BadInputError
from littlegames.support.names import NAMES
from littlegames.support.seeds import stream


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
    limits: Limits = Limits()  # noqa: RUF009 (a tuple)
    called: tuple[str, str] | None = None  # the players' names, where a tournament has set them
    unloaded: tuple[Failure | None, Failure | None] = (None, None)

    @cached_property
    def names(self) -> Sequence[str]:
        """What to call the players. No two are alike."""
        return self.called or (self.players if self.game == "silly" else names_of(self.players))

    @property
    def key(self) -> int:
        """The seed, as the 64 bits that the kernels start from."""
        return stream(self.seed, "kernel").getrandbits(64)

    def chunks(self, size: int) -> Iterator["Chunk"]:
        """Split the games into runs of whole matches. The split never depends on the workers."""
        size = max(1, size // self.match) * self.match
        if self.decks:
            for number, decks in enumerate(_batches(read_decks(self.decks, self.rules), size)):
                yield Chunk(self, number * size, len(decks), decks)
        elif self.games:
            for first in range(0, self.games, size):
                yield Chunk(self, first, min(size, self.games - first))


class Chunk(NamedTuple):
    experiment: Experiment
    first: int
    games: int
    decks: list[list[int]] | None = None
    overruns: tuple[int, int] = (0, 0)  # each bot's in a row, before these games


class Played(NamedTuple):
    tally: Tally
    records: str  # JSON Lines
    overruns: tuple[int, int] = (0, 0)  # after them
    stopped_by: Sequence[Fault] = ()
    stuck: Sequence[str] = ()  # a sentence for each bot that was, when the run halted


def _batches(decks: Iterator[list[int]], size: int) -> Iterator[list[list[int]]]:
    """A wrong line is raised only after the decks before it have been handed over."""
    batch: list[list[int]] = []
    try:
        for deck in decks:
            batch.append(deck)
            if len(batch) == size:
                yield batch
                batch = []
    except BadInputError:
        yield from filter(None, [batch])
        raise
    yield from filter(None, [batch])


def json_lines(records: Iterable[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)
