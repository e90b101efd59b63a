"""Telling every thread and worker of a run to hand in the games that it has finished."""

import ctypes
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_flag = ctypes.c_bool()  # No lock guards it, since a worker could be killed while holding one.


def asked() -> bool:
    return _flag.value


def ask() -> None:
    _flag.value = True


def use(flag: ctypes.c_bool) -> None:
    global _flag
    _flag = flag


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
    """A process started here misses Ctrl-C even before it has had time to ignore it."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)
