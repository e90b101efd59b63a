"""A line on the terminal that shows a long wait moving."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

QUIET_AT_FIRST, SECONDS_BETWEEN = 1.0, 0.2


@contextmanager
def progress_line() -> Iterator[Callable[[str], None]]:
    """Give a function that shows its text, which is wiped at the end or by an empty text.

    Nothing shows in a short wait, or when standard error is no terminal.
    """
    due, shown = time.monotonic() + QUIET_AT_FIRST, ""

    def show(text: str) -> None:
        nonlocal due, shown
        if (time.monotonic() >= due if text else shown) and sys.stderr.isatty():
            print(f"\r{text:<{len(shown)}}\r", end="", file=sys.stderr, flush=True)
            due, shown = time.monotonic() + SECONDS_BETWEEN, text

    try:
        yield show
    finally:
        show("")
