"""The threads and processes that play chunks."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor, wait
from contextlib import contextmanager
from multiprocessing.util import Finalize
from typing import TypeVar

from threadpoolctl import threadpool_limits

from littlegames.lab.contest.seats import MOST_IDLE, stable

from . import halting
from .experiment import Chunk, Played

T = TypeVar("T")
MOST_ON_WINDOWS = 61


def result_of(future: Future[T]) -> T:
    """On Windows, Ctrl-C does not interrupt a wait that has no timeout."""
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


def timed(play: Callable[[Chunk], Played], chunk: Chunk) -> tuple[Played, float]:
    """Play a chunk, and tell when it began by a clock that all processes share."""
    started = time.perf_counter()
    return play(chunk), started


@contextmanager
def pools(threads: int, referees: int) -> Iterator[tuple[Executor, Executor]]:
    """Threads for the kernels, and referees for the engine: processes, if there are several."""
    spawning = multiprocessing.get_context("spawn")
    referees = min(referees, MOST_ON_WINDOWS) if sys.platform == "win32" else referees
    flag = spawning.RawValue(ctypes.c_bool) if referees > 1 else None
    engines: Executor = ThreadPoolExecutor(1)
    if flag is not None:
        stable.close()  # Each referee starts bots of its own.
        engines = ProcessPoolExecutor(referees, spawning, _start_referee, (flag, referees))
    kernels = ThreadPoolExecutor(threads)
    with halting.afresh(flag), threadpool_limits(1):
        try:
            yield kernels, engines
        finally:
            halting.ask()
            kernels.shutdown(cancel_futures=True)
            engines.shutdown()
            stable.close()


def _start_referee(flag: ctypes.c_bool, referees: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    halting.use(flag)
    threadpool_limits(1)
    stable.room = max(2, min(stable.room, MOST_IDLE // referees))
    Finalize(None, stable.close, exitpriority=0)  # A worker runs no atexit functions.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
