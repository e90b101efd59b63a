"""What to simulate, and the pieces that it is played in."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from littlegames.bots.plugins.refereed import stream
from littlegames.lab.statistics.tally import Tally
from littlegames.records import Record
from littlegames.records.decks import read_decks
from littlegames.text.names import NAMES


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

    @property
    def key(self) -> int:
        """The seed, as the 64 bits that the kernels start from."""
        return stream(self.seed, "kernel").getrandbits(64)

    def chunks(self, size: int) -> Iterator["Chunk"]:
        """Split the games into runs of whole matches. The split never depends on the workers."""
        size = max(1, size // self.match) * self.match
        if self.decks:
            decks, first = read_decks(self.decks, self.rules), 0
            while some := list(islice(decks, size)):
                yield Chunk(self, first, len(some), some)
                first += size
        elif self.games:
            for first in range(0, self.games, size):
                yield Chunk(self, first, min(size, self.games - first))


class Chunk(NamedTuple):
    experiment: Experiment
    first: int
    games: int
    decks: list[list[int]] | None = None


class Played(NamedTuple):
    tally: Tally
    records: str  # JSON Lines


def json_lines(records: Iterable[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)
