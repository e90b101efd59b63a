"""What `simulate` and `tournament` share."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout

from littlegames.bots.levels import BUILT_IN
from littlegames.bots.plugins.loading import bot_class

from . import options

MOST_GAMES, LONGEST_MATCH, MOST_WORKERS = 10**12, 100_000, 256
GAMES = options.whole_number(1, MOST_GAMES)
PLAYERS_HELP = f"{', '.join(BUILT_IN)} or path/to/file.py:ClassName"


def player(text: str) -> str:
    return text.lower() if text.lower() in BUILT_IN else text


def add_arguments(parser: argparse.ArgumentParser, game: str) -> None:
    add, number = parser.add_argument, options.whole_number
    if game == "mindreader":
        text = "games that a bot lives for (default: 10)"
        add("--match", type=number(1, LONGEST_MATCH), default=10, metavar="N", help=text)
    options.add_rule(parser, game)
    add_run_arguments(parser)


def add_run_arguments(parser: argparse.ArgumentParser) -> None:
    add, number = parser.add_argument, options.whole_number
    options.add_seed(parser)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    text = "cores to use (default: all); the figures do not depend on it"
    add("--workers", type=number(1, MOST_WORKERS), default=cores or 1, metavar="N", help=text)
    add("--json", action="store_true", help="print the figures as one JSON object")


@contextmanager
def bots_loaded(args: argparse.Namespace, players: Sequence[str], seed: int) -> Iterator[None]:
    """Find every bot before any game is played, and say how to reproduce a fault."""
    with redirect_stdout(sys.stderr):
        for name in players:
            bot_class(name)
    with options.reproducible(args, seed):
        yield
