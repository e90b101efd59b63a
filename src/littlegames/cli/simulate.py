"""`littlegames simulate`: many games of either kind, and their figures."""

from __future__ import annotations

import argparse
import json
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from littlegames.records.files import replacing
from littlegames.text.errors import BadInputError, blame
from littlegames.text.names import NAMES

from . import experiments, extras, options

if TYPE_CHECKING:
    from littlegames.lab.statistics.figures import Run

MOST_VALUES = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    games = parser.add_subparsers(metavar="GAME", dest="game", required=True)
    silly = games.add_parser("silly", help="the Silly Card Game")
    add = silly.add_mutually_exclusive_group(required=True).add_argument
    add("--games", type=experiments.GAMES, metavar="N", help="how many shuffles to play")
    add("--decks", type=options.file_path, metavar="FILE", help="play these deals, one a line")
    silly.set_defaults(players=NAMES, match=1)
    duel = games.add_parser("mindreader", help="the Mind Reading Card Game")
    add, text = duel.add_argument, experiments.PLAYERS_HELP
    add("--games", type=experiments.GAMES, required=True, metavar="N", help="how many to play")
    add("--players", type=experiments.player, nargs=2, required=True, metavar=("A", "B"), help=text)
    duel.set_defaults(decks=None)
    for game, command in (("silly", silly), ("mindreader", duel)):
        experiments.add_arguments(command, game)
        add = command.add_argument
        add("--sweep", action="append", metavar="KEY=V1,V2", help="compare values of one rule")
        add("--records", type=options.file_path, metavar="FILE", help="keep a record a line")
        add("--report", type=options.file_path, metavar="FILE", help="write an HTML page of plots")


def run(args: argparse.Namespace) -> None:
    swept, rule_sets = _rule_sets(args)
    _check_files(args)
    extras.require("lab")
    from littlegames.lab.reports import tables, terminal
    from littlegames.lab.statistics import figures

    with _writing(args.report) as write_report:
        runs, finished = _play(args, rule_sets)
        if args.report:  # Before the tables, whose reader may close the pipe.
            from littlegames.lab.reports.report import html_of

            write_report(html_of(runs, swept))
    if args.json:
        print(json.dumps(figures.json_of(runs, swept) | {"interrupted": not finished}), flush=True)
    else:
        terminal.show(tables.page_of(runs, swept))
    if not finished:
        games = sum(tally.games for _, tally in runs)
        print(f"Stopped early, after {games:,} games.", file=sys.stderr)
        raise KeyboardInterrupt


def _play(args: argparse.Namespace, rule_sets: list[dict[str, Any]]) -> tuple[list[Run], bool]:
    """Return the runs, and whether they were played to the end."""
    from littlegames.lab.playing.experiment import Experiment
    from littlegames.lab.playing.running import run_all

    seed, players = options.seed_of(args), (args.players[0], args.players[1])
    settings = (args.games, seed, players, args.match, args.decks, bool(args.records))
    planned = [Experiment(args.game, rules, *settings) for rules in rule_sets]
    bots = players if args.game == "mindreader" else ()
    with experiments.bots_loaded(args, bots, seed), _writing(args.records) as write:
        runs, finished = run_all(planned, args.workers, write)
        if not any(tally.games for _, tally in runs):
            raise KeyboardInterrupt  # Too early for any figure, so older files are left alone.
    return [run for run in runs if run.tally.games], finished


def _rule_sets(args: argparse.Namespace) -> tuple[str | None, list[dict[str, Any]]]:
    """The rule that is swept, if any, and the house rules of each run."""
    if not args.sweep:
        return None, [options.house_rules(args.game, args.rule)]
    key, _, listed = args.sweep[0].partition("=")
    values = listed.replace(",", " ").split()
    if len(args.sweep) > 1 or not 0 < len(values) <= MOST_VALUES:
        raise BadInputError(
            f"--sweep takes one rule and 1 to {MOST_VALUES} values, as in --sweep hand=3,5,7"
        )
    if args.decks and args.decks.exists() and not args.decks.is_file():
        raise BadInputError("--sweep reads --decks once for each value, so it needs a real file")
    rule_sets = [options.house_rules(args.game, [*args.rule, f"{key}={value}"]) for value in values]
    return key.strip().lower().replace("-", "_"), rule_sets


def _check_files(args: argparse.Namespace) -> None:
    bots = [options.file_path(file) for name in args.players if (file := name.rpartition(":")[0])]
    used = {path.resolve() for path in (args.decks, *bots) if path}
    for path in filter(None, (args.records, args.report)):
        if path.resolve() in used and not path.is_char_device():
            raise BadInputError(f"{path} is named twice, and would be overwritten")
        used.add(path.resolve())


@contextmanager
def _writing(path: Path | None) -> Iterator[Callable[[str], None]]:
    """Open an output before the run, so that a bad name costs no waiting."""
    culprit = f"cannot write {path}"
    with ExitStack() as stack:
        with blame(culprit):
            file = stack.enter_context(replacing(path)) if path else None

        def write(text: str) -> None:
            with blame(culprit):
                if file:
                    file.write(text)

        yield write
        with blame(culprit):
            stack.close()
