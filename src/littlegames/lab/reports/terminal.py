"""Tables on standard output, and a progress bar on standard error."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from rich import box, progress
from rich.console import Console
from rich.table import Table

from littlegames.console.screen import Output
from littlegames.lab.statistics.figures import Figures
from littlegames.support.streams import printable

from . import tables, tournament
from .tables import Page

QUIET_SECONDS, SECONDS_A_LINE = 1.0, 5.0


def show(page: Page) -> None:
    out = Output(markup=False, emoji=False, highlight=False)
    out.print(printable(page.title), style="bold")
    out.print("\n".join(page.lines), end="\n\n")
    _show_tables(out, page.tables)
    out.print("\n".join(page.notes), style="dim")
    if page.commands:
        print("", *page.commands, sep="\n", flush=True)


def show_tournament(figures: Figures, report: Path | None) -> None:
    """Standings first. Faults that would push them off the screen are left to the report."""
    out = Output(markup=False, emoji=False, highlight=False, soft_wrap=True)
    header, *standings = tournament.standings_lines(figures, out.width if out.is_terminal else None)
    terms = tournament.tell_terms(figures)
    out.print(tournament.TITLE, header, sep="\n", style="bold")
    out.print(printable("\n".join([*standings, *terms])))
    faults = list(tournament.fault_lines(figures))
    rows = sum(1 + len(line) // out.width for line in [header, *standings, *terms, *faults])
    if faults and report and out.is_terminal and rows + 3 > out.height:
        faulty = sum(map(bool, figures["forfeits"]))
        out.print(printable(f"Bots with faults: {faulty}; see {report}"))
    elif faults:
        out.print(printable("\n".join(["", *faults])))
    if crossed := list(tournament.cross_tables(figures)):
        print()
        _show_tables(Output(markup=False, emoji=False, highlight=False), crossed)


def _show_tables(out: Console, listed: Iterable[tables.Table]) -> None:
    for header, rows in listed:
        table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
        for place, name in enumerate(header):
            table.add_column(printable(name), justify="right" if place else "left", overflow="fold")
        for row in rows:
            table.add_row(*map(printable, row))
        out.print(table, "")


@contextmanager
def progress_bar(total: int | None, unit: str = "games") -> Iterator[Callable[[int], None]]:
    """Yield a function to call with each amount done. A short run shows nothing."""
    bar = progress.Progress(
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TextColumn(f"{{task.completed:,.0f}} {unit}"),
        progress.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
    )
    task = bar.add_task("", total=total)
    times = count(time.monotonic() + QUIET_SECONDS, SECONDS_A_LINE)
    due = next(times)

    def advance(amount: int) -> None:
        nonlocal due
        bar.advance(task, amount)
        if time.monotonic() >= due:
            due = next(later for later in times if later > time.monotonic())
            if bar.console.is_interactive:
                bar.start()
            else:  # A log file gets a plain line now and then.
                done = bar.tasks[0].completed
                share = f" ({done / total:.0%})" if total else ""
                print(f"{done:,.0f} {unit}{share}", file=sys.stderr)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
