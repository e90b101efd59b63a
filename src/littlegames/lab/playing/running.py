"""Spreading experiments over workers, and gathering them in order with flat memory."""

import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from concurrent.futures import BrokenExecutor, Future
from contextlib import suppress
from dataclasses import replace
from math import ceil

from littlegames.arena.faults import BotError
from littlegames.arena.trials import loaded
from littlegames.bots.levels import BUILT_IN
from littlegames.lab.experiment import Chunk, Experiment
from littlegames.lab.statistics.summary import Run
from littlegames.lab.statistics.tally import Tally
from littlegames.mindreader import Rules
from littlegames.support import cancellation
from littlegames.support.errors import BadInputError
from littlegames.support.progress import progress_bar
from littlegames.support.signals import uninterrupted

from .backend import Backend, Played
from .on_engine import Engine
from .on_kernels import LevelDuels, RandomDuels, SillyDeals
from .workers import pools


def run(experiment: Experiment) -> Tally:
    """Play one experiment on one core."""
    players, rules = {}, Rules()
    if experiment.game != "silly":
        players = dict(zip(experiment.names, experiment.players, strict=True))
        rules = Rules(**experiment.rules)
    with loaded(players, rules, experiment.limits, workers=1) as programs:
        tally = Tally()
        run_all([Run(replace(experiment, programs=programs), tally)], workers=1)
    return tally


def run_all(
    runs: Sequence[Run], workers: int, write_records: Callable[[str], None] = lambda lines: None
) -> None:
    """Play experiments into their tallies, under one progress bar.

    Whatever stops them, the tallies hold just the games whose records were written.
    """
    experiments = [each.experiment for each in runs]
    for experiment in experiments:
        _compile(experiment)
    started: deque[tuple[Tally, Chunk, Future[Played]]] = deque()
    # how many games in a row each bot has overrun, among those kept so far
    overruns: Counter[str] = Counter()
    clock = time.perf_counter()

    def as_things_stand(chunk: Chunk) -> Chunk:
        first, second = chunk.experiment.names
        return chunk._replace(overruns=(overruns[first], overruns[second]))

    def keep_oldest() -> Played:
        nonlocal clock
        tally, chunk, future = started[0]
        played = cancellation.result_of(future)
        if (amended := as_things_stand(chunk)).overruns != chunk.overruns:
            # This chunk began before earlier ones had ended, with counts of overruns that have
            # since changed. So it must be played again.
            started[0] = tally, amended, start(backend_for(chunk.experiment), amended)
            return keep_oldest()
        with uninterrupted():
            started.popleft()
            write_records(played.records)
            tally.add(played.tally)
            last, clock = clock, time.perf_counter()
            tally.seconds += clock - last
        for name, count in zip(chunk.experiment.names, played.overruns, strict=True):
            overruns[name] = count
        advance(played.tally.games)
        if not cancellation.is_requested():
            _raise_any_fault(chunk, played)
        return played

    total = sum(each.games or 0 for each in experiments) or None
    referees = min(workers, _most_referees(experiments))
    # With several referees, one extra chunk is queued for whichever of them finishes first.
    most_started = workers + 1 if referees > 1 else workers
    with progress_bar(total) as advance, pools(workers, referees) as start:
        try:
            for experiment, tally in runs:
                backend = backend_for(experiment)
                for chunk in map(
                    as_things_stand, experiment.chunks(backend.chunk_size(experiment))
                ):
                    started.append((tally, chunk, start(backend, chunk)))
                    if len(started) == most_started:
                        keep_oldest()
            while started:
                keep_oldest()
        except KeyboardInterrupt as interruption:
            cancellation.request()
            stuck: dict[str, str] = {}  # one note for each bot
            with suppress(BrokenExecutor):
                while started:
                    for note in keep_oldest().stuck:
                        bot, _, _ = note.partition(" seems ")
                        stuck[bot] = note
            for note in stuck.values():
                interruption.add_note(note)
            raise
        except BrokenExecutor:
            raise BadInputError(
                "a worker process was killed, perhaps because memory ran out"
            ) from None


def backend_for(experiment: Experiment) -> Backend:
    if experiment.game == "silly":
        return SillyDeals()
    if not set(experiment.players) <= set(BUILT_IN) or _has_own_code(experiment):
        return Engine()
    if all(BUILT_IN[player] == BUILT_IN["random"] for player in experiment.players):
        return RandomDuels()
    return LevelDuels()


def _raise_any_fault(chunk: Chunk, played: Played) -> None:
    players = chunk.experiment.players
    if faults := [fault.told_of(players[fault.seat]) for fault in played.stopped_by]:
        raise BotError("\n".join(faults))
    if chunk.wrong_line:
        raise chunk.wrong_line


def _has_own_code(experiment: Experiment) -> bool:
    return any(card.has_own_code for card in Rules(**experiment.rules).kinds)


def _compile(experiment: Experiment) -> None:
    """Compile the kernels before the clock starts, by playing one small game."""
    if experiment.game == "silly":
        experiment = replace(experiment, rules={"ranks": 3, "copies": 1, "hand": 1})
    if (backend := backend_for(experiment)).compiled:
        backend.play(Chunk(experiment, 0, 1))


def _most_referees(experiments: Sequence[Experiment]) -> int:
    """How many referees could be kept busy: one for each chunk that needs the engine.

    Cards with code of their own allow only one, since only this process has that code.
    """
    refereed = [each for each in experiments if not backend_for(each).compiled]
    if any(map(_has_own_code, refereed)):
        return 1
    return sum(ceil((each.games or 0) / Engine().chunk_size(each)) for each in refereed)
