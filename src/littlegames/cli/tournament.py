"""`littlegames tournament`: every player against every other."""

import argparse
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from littlegames.bots.levels import BUILT_IN
from littlegames.bots.plugins.entrants import bots_in, names_of
from littlegames.lab.experiment import Experiment
from littlegames.records.mindreader import arguments_of
from littlegames.support.errors import BadInputError, blame
from littlegames.support.files import is_stream

from . import experiments, extras, options, outputs

if TYPE_CHECKING:
    from littlegames.lab.statistics.summary import Run

MOST_PLAYERS = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, text = parser.add_argument, f"{experiments.PLAYERS_HELP}, or a folder of bots"
    add("--games", type=experiments.GAMES, required=True, metavar="N", help="games for each pair")
    add("--players", type=experiments.player, nargs="+", required=True, metavar="P", help=text)
    options.add_cards(parser, most=1)
    experiments.add_arguments(parser, "mindreader")


def run(args: argparse.Namespace) -> None:
    args.forfeit |= any(map(_is_folder, args.players))
    players = _entrants(args.players)
    outputs.check(args.records, args.report, args.csv, sets=args.cards, players=players.values())
    rules, seed = arguments_of(options.mindreader_rules(args)), options.seed_of(args)
    extras.require("lab")
    from littlegames.lab.contest.standings import pairings

    terms = Experiment(
        "mindreader",
        rules,
        args.games,
        seed,
        match=args.match,
        keep_records=bool(args.records),
        limits=experiments.limits_of(args),
    )
    plan, results = partial(pairings, terms, players), partial(_results, args, players, seed)
    experiments.conduct(args, seed, players, rules, plan, results)


def _is_folder(player: str) -> bool:
    return player not in BUILT_IN and bool(player) and options.file_path(player).is_dir()


def _entrants(given: Sequence[str]) -> dict[str, str]:
    """The players by name, with each folder's bots in its place."""
    players, parts = [], []
    for each in given:
        if not _is_folder(each):
            players.append(each)
            parts.append(1)
            continue
        with blame(folder := options.file_path(each)):
            if not (bots := bots_in(folder)):
                raise ValueError("the folder holds no .py files")
        players += map(str, bots)
        parts += [len(bot.relative_to(folder).parts) for bot in bots]
    if not 2 <= len(players) <= MOST_PLAYERS:
        raise BadInputError(f"a tournament takes 2 to {MOST_PLAYERS} players, not {len(players)}")
    return dict(zip(names_of(players, parts), players, strict=True))


def _results(
    args: argparse.Namespace, players: dict[str, str], seed: int, runs: list["Run"]
) -> experiments.Results:
    from littlegames.lab.contest.commands import Commands
    from littlegames.lab.contest.standings import summary_of
    from littlegames.lab.reports import page, tournament

    limits = experiments.limits_of(args)
    commands = Commands(
        _flags(match=[args.match], rule=args.rule, cards=args.cards or []),
        _flags(move_time=[limits.move_seconds], memory=[limits.megabytes]),
        args.records if args.records and not is_stream(args.records) else None,
    )
    summary = summary_of(players, runs, seed, commands)
    return experiments.Results(
        summary,
        tournament.rows_of(summary),
        lambda: page.html_of(tournament.page_of(summary)),
        lambda: tournament.show(summary, args.report),
    )


def _flags(**values: Sequence[object]) -> list[str]:
    flags = {f"--{name.replace('_', '-')}": each for name, each in values.items()}
    return [word for flag in flags for value in flags[flag] if value for word in (flag, str(value))]
