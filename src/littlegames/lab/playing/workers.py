"""The threads and processes that play chunks."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing.util import Finalize

from threadpoolctl import threadpool_limits

from littlegames.arena.seat import bench
from littlegames.lab.experiment import Chunk
from littlegames.lab.statistics.tally import Tally
from littlegames.support import cancellation
from littlegames.support.signals import children_miss_signals, uninterrupted

from .backend import Backend, Played

MOST_ON_WINDOWS = 61
MOST_IDLE = 128  # bots' processes, over all referees
Start = Callable[[Backend, Chunk], Future[Played]]


@contextmanager
def pools(threads: int, referees: int) -> Iterator[Start]:
    """Threads for the kernels, and referees for the engine: processes, if there are several."""
    spawning = multiprocessing.get_context("spawn")
    referees = min(referees, MOST_ON_WINDOWS) if sys.platform == "win32" else referees
    flag = spawning.RawValue(ctypes.c_bool) if referees > 1 else None
    engines: Executor = ThreadPoolExecutor(1)
    if flag is not None:
        bench.clear()  # Each referee starts bots of its own.
        with children_miss_signals():  # A pool starts a process that tracks its locks.
            engines = ProcessPoolExecutor(referees, spawning, _start_referee, (flag, referees))
    kernels = ThreadPoolExecutor(threads)

    def start(backend: Backend, chunk: Chunk) -> Future[Played]:
        with uninterrupted(), children_miss_signals():
            return (kernels if backend.compiled else engines).submit(_play, backend, chunk)

    with cancellation.new_run(flag), threadpool_limits(1):
        try:
            yield start
        finally:
            cancellation.request()
            kernels.shutdown()
            engines.shutdown()


def _play(backend: Backend, chunk: Chunk) -> Played:
    """Play a chunk, or skip it if the run is cancelled.

    The futures themselves are never cancelled, because a broken process pool fails on a cancelled
    one.
    """
    if cancellation.is_requested() or not chunk.games:
        return Played(Tally(), "", chunk.overruns)
    return backend.play(chunk)


def _start_referee(flag: ctypes.c_bool, referees: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    cancellation.use_flag(flag)
    threadpool_limits(1)
    bench.room = max(2, min(bench.room, MOST_IDLE // referees))
    Finalize(None, bench.clear, exitpriority=0)  # A worker runs no atexit functions.
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
