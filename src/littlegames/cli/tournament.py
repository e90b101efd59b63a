"""`littlegames tournament`: every player against every other."""

import argparse
import json
import sys

from littlegames.text.errors import BadInputError

from . import experiments, extras, options

MOST_PLAYERS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, text = parser.add_argument, experiments.PLAYERS_HELP
    add("--games", type=experiments.GAMES, required=True, metavar="N", help="games for each pair")
    add("--players", type=experiments.player, nargs="+", required=True, metavar="P", help=text)
    experiments.add_arguments(parser, "mindreader")


def run(args: argparse.Namespace) -> None:
    if not 2 <= len(args.players) <= MOST_PLAYERS:
        raise BadInputError(f"a tournament takes 2 to {MOST_PLAYERS} players")
    rules, seed = options.house_rules("mindreader", args.rule), options.seed_of(args)
    extras.require("lab")
    from littlegames.lab.playing.running import run_all
    from littlegames.lab.reports import terminal, tournament

    pairings = tournament.pairings(args.players, rules, args.games, args.match, seed)
    with experiments.bots_loaded(args, args.players, seed):
        runs, finished = run_all(pairings, args.workers)
    figures = tournament.figures_of(args.players, runs, seed)
    if args.json:
        print(json.dumps(figures | {"interrupted": not finished}), flush=True)
    else:
        terminal.show(tournament.page_of(figures))
    if not finished:
        print("Stopped early; these are the games finished so far.", file=sys.stderr)
        raise KeyboardInterrupt
