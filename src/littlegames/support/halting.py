"""Telling every thread and worker of a run to hand in the games that it has finished."""

import ctypes
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
_flag = ctypes.c_bool()  # No lock guards it, since a worker could be killed while holding one.


def asked() -> bool:
    return _flag.value


def ask() -> None:
    _flag.value = True


def use(flag: ctypes.c_bool) -> None:
    global _flag
    _flag = flag


def result_of(future: Future[T]) -> T:
    """On Windows, Ctrl-C does not interrupt a wait that has no timeout."""
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


@contextmanager
def afresh(shared: ctypes.c_bool | None = None) -> Iterator[None]:
    """Surround a run. One with worker processes brings a flag in shared memory."""
    use(ctypes.c_bool() if shared is None else shared)
    try:
        yield
    finally:
        use(ctypes.c_bool())


@contextmanager
def deaf_children() -> Iterator[None]:
    """A process started here misses Ctrl-C and a closing terminal, from its first moment."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
