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
    # How many games in a row each bot has overrun its limits, after these.
    overruns: tuple[int, int] = (0, 0)
    stopped_by: Sequence[Fault] = ()
    stuck: Sequence[str] = ()  # a sentence for each bot that was stuck when the run was cancelled


class Backend(Protocol):
    compiled: bool  # Compiled code runs side by side in threads; the rest needs processes.

    def chunk_size(self, experiment: Experiment) -> int:
        """Games to hand out at once."""

    def play(self, chunk: Chunk) -> Played:
        """Play a chunk, whose results depend on nothing else. Cancelling may leave games out."""


def json_lines(records: Iterable[Record]) -> str:
    return "".join(json.dumps(record) + "\n" for record in records)
