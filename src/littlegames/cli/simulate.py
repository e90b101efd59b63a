"""`littlegames simulate`: many games of either kind, and their figures."""

from __future__ import annotations

import argparse
from functools import partial
from typing import TYPE_CHECKING, Any

from littlegames.arena.faults import Failure
from littlegames.arena.names import names_of
from littlegames.bots.plugins.loading import PLAYERS
from littlegames.lab.experiment import Experiment
from littlegames.mindreader.card_set import set_of
from littlegames.records.mindreader import arguments_of
from littlegames.support.errors import BadInputError
from littlegames.support.names import NAMES
from littlegames.support.streams import warn

from . import experiments, extras, options, outputs

if TYPE_CHECKING:
    from littlegames.lab.statistics.summary import Run

MOST_VALUES = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    games = parser.add_subparsers(metavar="GAME", dest="game", required=True)
    silly = games.add_parser("silly", help="the Silly Card Game")
    add = silly.add_mutually_exclusive_group(required=True).add_argument
    add("--games", type=experiments.GAMES, metavar="N", help="how many shuffled games to play")
    add(
        "--decks",
        type=options.file_path,
        metavar="FILE",
        help="play the decks in this file, one on each line",
    )
    silly.set_defaults(players=NAMES, cards=None)
    duel = games.add_parser("mindreader", help="the Mind Reading Card Game")
    add, player = duel.add_argument, experiments.player
    add(
        "--games", type=experiments.GAMES, required=True, metavar="N", help="how many games to play"
    )
    text = f"the two players; each is {PLAYERS}"
    add("--players", type=player, nargs=2, required=True, metavar=("A", "B"), help=text)
    options.add_cards(duel)
    duel.set_defaults(decks=None)
    for game, command in (("silly", silly), ("mindreader", duel)):
        experiments.add_arguments(command, game)
        add = command.add_argument
        add(
            "--sweep",
            action="append",
            metavar="KEY=V1,V2",
            help="run once for each value of a rule, as in hand=3,5,7",
        )


def run(args: argparse.Namespace) -> None:
    bots = args.players if args.game == "mindreader" else []
    outputs.check(
        args.records, args.report, args.csv, files=[args.decks], sets=args.cards, players=bots
    )
    swept, rule_sets = _rule_sets(args)
    extras.require("lab")
    seed, players = options.seed_of(args), (args.players[0], args.players[1])
    named = dict(zip(names_of(bots), bots, strict=True)) if bots else {}
    settings = (args.games, seed, players, args.match, args.decks, bool(args.records))

    def plan(unloaded: dict[str, Failure]) -> list[Experiment]:
        """With only two players, one that did not load stays in, and forfeits its games."""
        limits = experiments.limits_of(args)
        return [Experiment(args.game, rules, *settings, limits) for rules in rule_sets]

    results = partial(_results, swept, forfeit=args.forfeit)
    experiments.conduct(args, seed, named, rule_sets[0], plan, results)


def _results(swept: str | None, runs: list[Run], *, forfeit: bool) -> experiments.Results:
    from littlegames.lab.reports import page, simulation
    from littlegames.lab.statistics.summary import json_of

    runs = [run for run in runs if run.tally.games]
    forfeits = [0, 0]
    for experiment, tally in runs:
        for fault, games in tally.faults.items():
            forfeits[fault.seat] += games
            warn(f"{fault.told_of(experiment.players[fault.seat])}; forfeits like it: {games:,}")

    def html() -> str:
        from littlegames.lab.reports.plots import drawn, plots_of

        return page.html_of(simulation.page_of(runs, swept), drawn(plots_of(runs, swept)))

    return experiments.Results(
        json_of(runs, swept) | ({"forfeits": forfeits} if forfeit else {}),
        simulation.rows_of(runs),
        html,
        lambda: page.show(simulation.page_of(runs, swept)),
    )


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
