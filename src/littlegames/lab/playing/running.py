"""Spreading an experiment over workers, and gathering it in order with flat memory."""

import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import (
    BrokenExecutor,
    Executor,
    Future,
    ProcessPoolExecutor,
    ThreadPoolExecutor,
)
from contextlib import closing, contextmanager
from dataclasses import replace
from importlib import import_module
from itertools import chain, islice

from threadpoolctl import threadpool_limits

from littlegames.bots.levels import BUILT_IN
from littlegames.bots.plugins.refereed import BotError
from littlegames.lab.reports.terminal import progress_bar
from littlegames.lab.statistics.figures import Run
from littlegames.lab.statistics.tally import Tally

from .experiment import Chunk, Experiment, Played

Play = Callable[[Chunk], Played]
Timed = tuple[Played, float]  # and when its play began


def run_all(
    experiments: Sequence[Experiment],
    workers: int,
    write_records: Callable[[str], None] = lambda lines: None,
) -> tuple[list[Run], bool]:
    """Play experiments under one progress bar. Also tell whether they finished before Ctrl-C."""
    runs = [Run(experiment, Tally()) for experiment in experiments]

    def on_chunk(played: Played) -> None:
        write_records(played.records)
        advance(played.tally.games)

    try:
        with progress_bar(sum(each.games or 0 for each in experiments) or None) as advance:
            for experiment, tally in runs:
                run(experiment, tally, workers, on_chunk)
    except KeyboardInterrupt:
        return runs, False
    return runs, True


def run(
    experiment: Experiment,
    tally: Tally,
    workers: int = 1,
    on_chunk: Callable[[Played], None] = lambda played: None,
) -> Tally:
    """Play an experiment into `tally`, which after Ctrl-C holds the games finished so far."""
    name = _way_to_play(experiment)
    way = import_module(f".{name}", __package__)
    if name != "on_engine":
        # Compile before the clock starts. The smallest game will do, as types are all that count.
        tiny = {"ranks": 3, "copies": 1, "hand": 1} if experiment.game == "silly" else {}
        way.play(Chunk(replace(experiment, rules=tiny), 0, 1))
    chunks = experiment.chunks(way.chunk_size(experiment))
    began = float("inf")
    results = _in_order(way.play, chunks, workers, processes=name == "on_engine")
    with threadpool_limits(1), closing(results):
        for played, started in results:
            with _uninterrupted():
                on_chunk(played)
                tally.add(played.tally)
                began = min(began, started)
                tally.seconds = time.perf_counter() - began
    return tally


def _way_to_play(experiment: Experiment) -> str:
    if experiment.game == "silly":
        return "on_silly_kernel"
    if all(BUILT_IN.get(player) == BUILT_IN["random"] for player in experiment.players):
        return "on_duel_kernel"
    return "on_batch_kernel" if set(experiment.players) <= set(BUILT_IN) else "on_engine"


def _timed(play: Play, chunk: Chunk) -> Timed:
    started = time.perf_counter()  # system-wide, so it compares across processes
    return play(chunk), started


def _in_order(
    play: Play, chunks: Iterable[Chunk], workers: int, *, processes: bool
) -> Generator[Timed, None, None]:
    chunks = iter(chunks)
    opening = list(islice(chunks, workers))
    workers, chunks = len(opening), chain(opening, chunks)
    if workers <= 1:  # In this process, where a bot's breakpoint() works.
        yield from (_timed(play, chunk) for chunk in chunks)
        return
    with _processes(workers) if processes else ThreadPoolExecutor(workers) as pool:
        waiting: deque[Future[Timed]] = deque()
        try:
            for chunk in chunks:
                waiting.append(pool.submit(_timed, play, chunk))
                if len(waiting) > 2 * workers:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except BrokenExecutor:
            raise BotError(
                "a worker process died, perhaps ended by a bot; try --workers 1"
            ) from None
        finally:
            if not processes:
                pool.shutdown(cancel_futures=True)


@contextmanager
def _processes(workers: int) -> Iterator[Executor]:
    """A pool that stops at once, even if a bot is stuck."""
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker) as pool:
        try:
            yield pool
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    threadpool_limits(1)
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back, so that records and figures always cover the same games."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if pressed:
        raise KeyboardInterrupt
