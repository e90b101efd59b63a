"""What `simulate`, `tournament` and `balance` share."""

import argparse
import json
import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack
from dataclasses import replace
from typing import TYPE_CHECKING, Any, NamedTuple

from littlegames.arena.faults import MEGABYTES, MOVE_SECONDS, BotError, BotLimits, Failure
from littlegames.arena.trials import failures_in, loaded
from littlegames.bots.players import NAMED_PLAYERS
from littlegames.lab.experiment import Experiment
from littlegames.mindreader import Rules
from littlegames.support.files import Output
from littlegames.support.signals import keeping_work
from littlegames.support.streams import warn

from . import options, outputs

if TYPE_CHECKING:
    from littlegames.lab.statistics.summary import Run

MOST_GAMES, LONGEST_MATCH, MOST_WORKERS = 10**12, 100_000, 256
SHORTEST_MOVE, LONGEST_MOVE = 0.001, 86_400
FEW_GAMES = 10  # A bot that fails sooner gets no figures, and leaves no file.
# Names with these endings are refused, since a CSV or HTML file would not open as one.
OFFICE_ENDINGS = (".xlsx", ".xls", ".ods", ".pdf", ".docx")
GAMES = options.whole_number(1, MOST_GAMES)


class Results(NamedTuple):
    """A command's figures in each form. The costly ones are made only when asked for."""

    summary: dict[str, Any]
    rows: Iterable[Mapping[str, object]]
    html: Callable[[], str]
    show: Callable[[], None]
    save: Callable[[], None] = lambda: None  # writes a whole run's further files
    save_part: Callable[[], None] = lambda: None


def player(text: str) -> str:
    return text.lower() if text.lower() in NAMED_PLAYERS else text


def add_arguments(parser: argparse.ArgumentParser, game: str) -> None:
    add, number = parser.add_argument, options.whole_number
    if game == "mindreader":
        text = "how many games a bot plays before it is made afresh and forgets (default: 10)"
        add("--match", type=number(1, LONGEST_MATCH), default=10, metavar="N", help=text)
        add(
            "--forfeit",
            action="store_true",
            help="when a bot fails, count that game as lost and go on, instead of stopping",
        )
        text = f"a bot's time limit for a move (default: none, or {MOVE_SECONDS:g} with --forfeit)"
        add("--move-time", type=_seconds, metavar="SECONDS", help=text)
        text = f"a bot's memory limit (default: half the machine's, or {MEGABYTES} with --forfeit)"
        add("--memory", type=number(64, 10**7), metavar="MB", help=text)
    else:
        parser.set_defaults(match=1, forfeit=False, move_time=None, memory=None)
    options.add_rule(parser, game)
    add_run_arguments(parser)
    add(
        "--records",
        type=options.file_path,
        metavar="FILE",
        help="save every game's record in this file, one on each line",
    )
    outputs.add_arguments(parser)


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    add, number = parser.add_argument, options.whole_number
    options.add_seed(parser)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    text = "how many processor cores to use (default: all); the results are the same"
    add("--workers", type=number(1, MOST_WORKERS), default=cores or 1, metavar="N", help=text)
    add("--json", action="store_true", help="print the results as one JSON object")


def limits_of(args: argparse.Namespace) -> BotLimits:
    if args.forfeit:
        return BotLimits(True, args.move_time or MOVE_SECONDS, args.memory or MEGABYTES)
    return BotLimits(False, args.move_time, args.memory, keyboard=args.workers == 1)


def conduct(
    args: argparse.Namespace,
    seed: int,
    players: dict[str, str],
    rules: dict[str, Any],
    plan: Callable[[dict[str, Failure]], list[Experiment]],
    results_of: Callable[[list["Run"]], Results],
    watch: Callable[[str], None] = lambda lines: None,
) -> None:
    """Load the players, play what `plan` makes of that, and give the results, even of a part.

    `watch` is shown the records as they are made.
    """
    from littlegames.lab.playing.running import run_all
    from littlegames.lab.statistics.summary import Run
    from littlegames.lab.statistics.tally import Tally

    runs: list[Run] = []

    def play(write_records: Callable[[str], None]) -> None:
        def keep(lines: str) -> None:
            write_records(lines)
            watch(lines)

        trial = Rules(**rules) if players else Rules()  # Silly has rules of its own, and no bots.
        with loaded(players, trial, limits_of(args), args.workers) as programs:
            for experiment in plan(failures_in(programs, players)):
                own = {each: programs[each] for each in experiment.players if each in programs}
                runs.append(Run(replace(experiment, programs=own), Tally()))
            with options.reproducible(args, seed):
                run_all(runs, args.workers, keep)

    play_and_report(
        args, play, lambda: sum(run.tally.games for run in runs), lambda: results_of(runs)
    )


def play_and_report(
    args: argparse.Namespace,
    play: Callable[[Callable[[str], None]], None],
    count_games: Callable[[], int],
    make_results: Callable[[], Results],
) -> None:
    """Call `play` with a writer of records. However that ends, save and show what there is."""
    from littlegames.lab.compiling import compiling_announced
    from littlegames.lab.reports.page import csv_of

    for path, ending in ((args.csv, ".csv"), (args.report, ".html")):
        if path and path.suffix.lower() in OFFICE_ENDINGS:
            outputs.check_ending(path, ending)
    with keeping_work() as stop, ExitStack() as files:
        paths = args.records, args.csv, args.report
        records, csv, report = (
            files.enter_context(Output(path)) if path else None for path in paths
        )
        with stop.put_off(), compiling_announced():
            play(records.write if records else lambda _: None)
        games, cut_short = count_games(), stop.early
        if cut_short:
            fewest_worth_showing = FEW_GAMES if isinstance(stop.causes[0], BotError) else 1
            if games < fewest_worth_showing:
                raise stop.causes.pop()
        # Write the files before printing the tables. Printing can fail on a closed pipe, and the
        # tables may name the files.
        if records:
            with stop.put_off():
                args.records = records.finish(whole=not cut_short)
        results = make_results()
        if csv:
            with stop.put_off():
                mark = {"interrupted": True} if cut_short else {}
                csv.write(csv_of({**row, **mark} for row in results.rows))
                csv.finish(whole=not cut_short)
        if report:
            with stop.put_off():
                report.write(results.html())
                args.report = report.finish(whole=not cut_short)
        with stop.put_off():
            if cut_short:
                results.save_part()
            else:
                results.save()
        if args.json:
            print(json.dumps(results.summary | {"interrupted": cut_short}), flush=True)
        else:
            results.show()
        if cut_short:
            warn(f"Stopped early, after {games:,} games.")


def _seconds(text: str) -> float:
    try:
        if SHORTEST_MOVE <= (seconds := float(text.removesuffix("s"))) <= LONGEST_MOVE:
            return seconds
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(
        f"must be seconds from {SHORTEST_MOVE} to {LONGEST_MOVE:,}, such as 0.5, not {text[:30]!r}"
    )
