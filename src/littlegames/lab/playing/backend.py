"""What every way of playing games offers."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from littlegames.lab.experiment import Chunk, Experiment
from littlegames.lab.statistics.tally import Fault, Tally
from littlegames.records import Record


class Played(NamedTuple):
    tally: Tally
    records: str  # JSON Lines
    overruns: tuple[int, int] = (0, 0)  # each bot's in a row, after these games
    stopped_by: Sequence[Fault] = ()
    stuck: Sequence[str] = ()  # a sentence for each bot that was, when the run halted


class Backend(Protocol):
    compiled: bool  # Compiled code runs side by side in threads; the rest needs processes.

    def chunk_size(self, experiment: Experiment) -> int:
        """Games to hand out at once."""

    def play(self, chunk: Chunk) -> Played:
        """The outcome depends on the chunk alone. A halt may leave some of its games out."""


def json_lines(records: Iterable[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)
