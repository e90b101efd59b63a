"""A flag that cancels a run. Its threads and workers then hand in the games they have finished."""

import ctypes
from collections.abc import Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")
_flag = ctypes.c_bool()  # No lock guards it, since a worker could be killed while holding one.


def is_requested() -> bool:
    return _flag.value


def request() -> None:
    _flag.value = True


def use_flag(flag: ctypes.c_bool) -> None:
    global _flag
    _flag = flag


def result_of(future: Future[T]) -> T:
    """Wait for a future in short steps. On Windows, Ctrl-C cannot interrupt one long wait."""
    while not future.done():
        wait([future], timeout=0.1)
    return future.result()


@contextmanager
def new_run(shared: ctypes.c_bool | None = None) -> Iterator[None]:
    """Give a run a fresh flag. A run with worker processes passes one in shared memory."""
    use_flag(ctypes.c_bool() if shared is None else shared)
    try:
        yield
    finally:
        use_flag(ctypes.c_bool())
