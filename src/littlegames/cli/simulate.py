"""`littlegames simulate`: many games of either kind, and their figures."""

from __future__ import annotations

import argparse
import json
import sys
from typing import TYPE_CHECKING, Any

from littlegames.mindreader.card_set import set_of
from littlegames.records.mindreader import arguments_of
from littlegames.text.errors import BadInputError
from littlegames.text.names import NAMES

from . import experiments, extras, options, outputs

if TYPE_CHECKING:
    from littlegames.lab.statistics.figures import Run

MOST_VALUES = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    games = parser.add_subparsers(metavar="GAME", dest="game", required=True)
    silly = games.add_parser("silly", help="the Silly Card Game")
    add = silly.add_mutually_exclusive_group(required=True).add_argument
    add("--games", type=experiments.GAMES, metavar="N", help="how many shuffles to play")
    add("--decks", type=options.file_path, metavar="FILE", help="play these deals, one a line")
    silly.set_defaults(players=NAMES, match=1, cards=None)
    duel = games.add_parser("mindreader", help="the Mind Reading Card Game")
    add, text = duel.add_argument, experiments.PLAYERS_HELP
    add("--games", type=experiments.GAMES, required=True, metavar="N", help="how many to play")
    add("--players", type=experiments.player, nargs=2, required=True, metavar=("A", "B"), help=text)
    options.add_cards(duel)
    duel.set_defaults(decks=None)
    for game, command in (("silly", silly), ("mindreader", duel)):
        experiments.add_arguments(command, game)
        add = command.add_argument
        add("--sweep", action="append", metavar="KEY=V1,V2", help="compare values of one rule")
        add("--records", type=options.file_path, metavar="FILE", help="keep a record a line")
        outputs.add_arguments(command)


def run(args: argparse.Namespace) -> None:
    _check_files(args)
    swept, rule_sets = _rule_sets(args)
    extras.require("lab")
    from littlegames.lab.reports import tables, terminal, tidy
    from littlegames.lab.statistics import figures

    with outputs.writing(args.report) as write_report, outputs.writing(args.csv) as write_csv:
        runs, finished = _play(args, rule_sets)
        if args.csv:
            write_csv(tidy.csv_of(tidy.rows_of(runs)))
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
    with experiments.bots_loaded(args, bots, seed), outputs.writing(args.records) as write:
        runs, finished = run_all(planned, args.workers, write)
        if not any(tally.games for _, tally in runs):
            raise KeyboardInterrupt  # Too early for any figure, so older files are left alone.
    return [run for run in runs if run.tally.games], finished


def _rule_sets(args: argparse.Namespace) -> tuple[str | None, list[dict[str, Any]]]:
    """The rule that is swept, if any, and the house rules of each run."""
    args.cards = [set_of(name) for name in args.cards or []]  # A pipe can be read only once.
    if not args.sweep:
        return None, [_rules(args)]
    key, _, listed = args.sweep[0].partition("=")
    values = listed.replace(",", " ").split()
    if len(args.sweep) > 1 or not 0 < len(values) <= MOST_VALUES:
        raise BadInputError(
            f"--sweep takes one rule and 1 to {MOST_VALUES} values, as in --sweep hand=3,5,7"
        )
    if args.decks and args.decks.exists() and not args.decks.is_file():
        raise BadInputError("--sweep reads --decks once for each value, so it needs a real file")
    rule_sets = [_rules(args, f"{key}={value}") for value in values]
    return key.strip().lower().replace("-", "_"), rule_sets


def _rules(args: argparse.Namespace, *more: str) -> dict[str, Any]:
    if args.game == "silly":
        return options.house_rules("silly", [*args.rule, *more])
    return arguments_of(options.mindreader_rules(args, more))


def _check_files(args: argparse.Namespace) -> None:
    bots = [options.file_path(file) for name in args.players if (file := name.rpartition(":")[0])]
    inputs = [args.decks, *bots, *outputs.set_files(args)]
    outputs.check_apart(inputs, [args.records, args.report, args.csv])
