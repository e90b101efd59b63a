"""Spreading experiments over workers, and gathering them in order with flat memory."""

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from dataclasses import replace
from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from littlegames.bots.levels import BUILT_IN
from littlegames.bots.plugins.refereed import BotError
from littlegames.lab.reports.terminal import progress_bar
from littlegames.lab.statistics.figures import Run
from littlegames.lab.statistics.tally import Tally
from littlegames.mindreader import Rules
from littlegames.support.errors import BadInputError
from littlegames.support.stopping import NoRoomError, uninterrupted

from . import halting, on_engine
from .experiment import Chunk, Experiment, Played
from .workers import pools, result_of, timed

CHUNKS_A_WORKER = 3


class Job(NamedTuple):
    way: ModuleType
    chunk: Chunk
    tally: Tally
    future: Future[tuple[Played, float]]

    def call_off(self) -> bool:
        """The engine's chunks halt by themselves: a broken pool trips over a cancelled one."""
        return self.way is not on_engine and self.future.cancel()


def run_all(
    runs: Sequence[Run], workers: int, write_records: Callable[[str], None] = lambda lines: None
) -> None:
    """Play experiments into their tallies, under one progress bar.

    Whatever stops them, the tallies hold just the games whose records were written.
    """

    def on_chunk(played: Played) -> None:
        write_records(played.records)
        advance(played.tally.games)

    with progress_bar(sum(run.experiment.games or 0 for run in runs) or None) as advance:
        _play(runs, workers, on_chunk)


def run(
    experiment: Experiment,
    tally: Tally,
    workers: int = 1,
    on_chunk: Callable[[Played], None] = lambda played: None,
) -> Tally:
    """Play an experiment into `tally`, which after Ctrl-C holds the games finished so far."""
    _play([Run(experiment, tally)], workers, on_chunk)
    return tally


def _play(runs: Sequence[Run], workers: int, on_chunk: Callable[[Played], None]) -> None:
    ways = [_way_to_play(run.experiment) for run in runs]
    refereed = [run.experiment for run, way in zip(runs, ways, strict=True) if way is on_engine]
    for (experiment, _), way in zip(runs, ways, strict=True):
        if way is not on_engine:
            _compile(way, experiment)
    with pools(workers, min(workers, _most_referees(refereed))) as (kernels, engines):
        queue = Queue(kernels, engines, on_chunk)
        try:
            queue.play(runs, ways, 1 if workers == 1 else CHUNKS_A_WORKER * workers)
        except KeyboardInterrupt as interruption:
            for stuck in queue.halt():
                interruption.add_note(stuck)
            raise
        except BrokenExecutor:
            queue.halt()
            raise BadInputError("a worker process was killed, perhaps for want of memory") from None


class Queue:
    """The chunks that are being played, oldest first."""

    def __init__(
        self, kernels: Executor, engines: Executor, on_chunk: Callable[[Played], None]
    ) -> None:
        self._kernels, self._engines, self._on_chunk = kernels, engines, on_chunk
        self._jobs: deque[Job] = deque()
        self._overruns: Counter[str] = Counter()  # each bot's in a row, in the games gathered
        self._clock = 0.0

    def play(self, runs: Sequence[Run], ways: Sequence[ModuleType], length: int) -> None:
        for (experiment, tally), way in zip(runs, ways, strict=True):
            for chunk in self._until_bad_input(experiment.chunks(way.chunk_size(experiment))):
                self._jobs.append(self._start(way, chunk, tally))
                self._gather(leaving=length - 1)
        self._gather(leaving=0)

    def halt(self) -> list[str]:
        """Keep the games that are finished, and tell of the bots that were stuck."""
        halting.ask()
        stuck: dict[str, str] = {}
        for job in [job for job in self._jobs if not job.call_off()]:
            with suppress(BrokenExecutor):
                played, started = result_of(job.future)
                stuck |= {note.partition(" seems ")[0]: note for note in played.stuck}
                if played.tally.games and self._still_holds(job):
                    self._keep(job, played, started)
        return list(stuck.values())

    def _until_bad_input(self, chunks: Iterator[Chunk]) -> Iterator[Chunk]:
        try:
            yield from chunks
        except BadInputError:
            self._gather(leaving=0)
            raise

    def _start(self, way: ModuleType, chunk: Chunk, tally: Tally) -> Job:
        pool = self._engines if way is on_engine else self._kernels
        chunk = chunk._replace(overruns=self._overruns_in(chunk.experiment))
        with uninterrupted(), halting.deaf_children():
            return Job(way, chunk, tally, pool.submit(timed, way.play, chunk))

    def _gather(self, leaving: int) -> None:
        while len(self._jobs) > leaving:
            job = self._jobs[0]
            played, started = result_of(job.future)
            if not self._still_holds(job):
                self._jobs[0] = self._start(job.way, job.chunk, job.tally)
                continue
            try:
                with uninterrupted():
                    self._keep(self._jobs.popleft(), played, started)
            except NoRoomError as error:
                self._keep_what_fits(job, error.lines)
                raise
            players = job.chunk.experiment.players
            if faults := [fault.told_of(players[fault.seat]) for fault in played.stopped_by]:
                raise BotError("\n".join(faults))

    def _keep(self, job: Job, played: Played, started: float) -> None:
        self._on_chunk(played)
        job.tally.add(played.tally)
        # Chunks overlap, so each is given only the time since the one before it came in.
        last, self._clock = self._clock, time.perf_counter()
        job.tally.seconds += self._clock - (last or started)
        for name, overruns in zip(job.chunk.experiment.names, played.overruns, strict=True):
            self._overruns[name] = overruns

    def _keep_what_fits(self, job: Job, games: int) -> None:
        """A tally cannot be cut, so play just those games again."""
        for later in self._jobs:
            later.call_off()
        self._jobs.clear()
        if games:
            fewer = job.chunk._replace(
                games=games, decks=job.chunk.decks and job.chunk.decks[:games]
            )
            played, started = result_of(self._start(job.way, fewer, job.tally).future)
            with suppress(NoRoomError), uninterrupted():
                self._keep(job, played, started)

    def _still_holds(self, job: Job) -> bool:
        """A chunk starts before earlier ones end, on the guess that no overrun comes between."""
        return job.chunk.overruns == self._overruns_in(job.chunk.experiment)

    def _overruns_in(self, experiment: Experiment) -> tuple[int, int]:
        first, second = experiment.names
        return self._overruns[first], self._overruns[second]


def _way_to_play(experiment: Experiment) -> ModuleType:
    """Only the kernel that is needed is imported, since each takes a while."""
    if experiment.game == "silly":
        name = "on_silly_kernel"
    elif not set(experiment.players) <= set(BUILT_IN) or _has_own_code(experiment):
        name = "on_engine"
    elif all(BUILT_IN[player] == BUILT_IN["random"] for player in experiment.players):
        name = "on_duel_kernel"
    else:
        name = "on_batch_kernel"
    return import_module(f".{name}", __package__)


def _has_own_code(experiment: Experiment) -> bool:
    return any(card.has_own_code for card in Rules(**experiment.rules).kinds)


def _compile(way: ModuleType, experiment: Experiment) -> None:
    """Do it before the clock starts. The smallest game will do, as types are all that count."""
    rules = {"ranks": 3, "copies": 1, "hand": 1} if experiment.game == "silly" else experiment.rules
    way.play(Chunk(replace(experiment, rules=rules), 0, 1))


def _most_referees(experiments: Sequence[Experiment]) -> int:
    """One a chunk. Cards with code of their own stay in this process, which has that code."""
    if any(map(_has_own_code, experiments)):
        return 1
    return sum(-(-(each.games or 0) // on_engine.chunk_size(each)) for each in experiments)
