"""The progress of a long wait, on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from rich import progress
from rich.console import Console

from .streams import warn

QUIET_SECONDS, SECONDS_A_LINE = 1.0, 5.0


@contextmanager
def progress_bar(total: int | None, unit: str = "games") -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each amount done.

    A short wait shows nothing, and a log file gets a plain line now and then.
    """
    bar = progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn(f"{{task.completed:,.0f}} {unit}", markup=False),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),  # What is printed meanwhile goes above the bar.
    )
    task, due = bar.add_task("", total=total), time.monotonic() + QUIET_SECONDS

    def advance(amount: int) -> None:
        nonlocal due
        bar.advance(task, amount)
        if time.monotonic() < due:
            return
        due = time.monotonic() + SECONDS_A_LINE
        if bar.console.is_interactive:
            with suppress(OSError):  # A terminal that has closed must not cost the run.
                bar.start()
        else:
            done = bar.tasks[0].completed
            share = f" ({done / total:.0%})" if total else ""
            warn(f"{done:,.0f} {unit}{share}")

    try:
        yield advance
    finally:
        if bar.live.is_started:
            with suppress(OSError):
                bar.stop()
