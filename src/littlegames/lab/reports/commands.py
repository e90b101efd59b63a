"""Command lines that play or replay one game of a tournament."""

import shlex
import subprocess
import sys
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from littlegames.lab.statistics.summary import Run
from littlegames.lab.statistics.tally import Fault
from littlegames.support.program import PROGRAM

LOST = "lost-game.jsonl"


class Commands(NamedTuple):
    settings: list[str]  # the tournament's flags that shape a game: rules, cards and match
    limits: list[str]  # those that limit a bot
    records: Path | None  # where all its games are kept

    def reproducing(self, run: Run, fault: Fault) -> str | None:
        """A command that brings a fault about again, or None for a bot that was put out.

        It stops at the fault, unless an earlier game had one too. It then needs --forfeit to get
        there.
        """
        if fault.kind == "out":
            return None
        words = [*self._pairing(run, fault.game), *self.limits]
        if fault.game > first_fault(run):
            return _line(*words, "--forfeit")
        return _line(*words, "--workers", "1")

    def replaying(self, run: Run, game: int, runs: Sequence[Run]) -> str | None:
        if self.records:
            before = sum(each.tally.games for each in takewhile(lambda each: each is not run, runs))
            return _line("replay", str(self.records), "--game", str(before + game))
        if run.tally.games != run.experiment.games:  # There may be gaps, so its number is unknown.
            return None
        forfeit = ["--forfeit", *self.limits] if first_fault(run) < game else []
        playing = _line(*self._pairing(run, game), *forfeit, "--records", LOST)
        return f"{playing} && {_line('replay', LOST, '--game', str(game))}"

    def _pairing(self, run: Run, games: int) -> list[str]:
        players, seed = run.experiment.players, run.experiment.seed
        words = ["simulate", "mindreader", "--players", *players, "--games", str(games)]
        return [*words, "--seed", str(seed), *self.settings]


def first_fault(run: Run) -> float:
    return min((fault.game for fault in run.tally.faults), default=float("inf"))


def _line(*words: str) -> str:
    join = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    return f"{PROGRAM} {join(words)}"
