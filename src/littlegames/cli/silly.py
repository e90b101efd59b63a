"""`littlegames silly`: hands the console a deck and somewhere to record."""

import argparse
from collections.abc import Sequence
from contextlib import nullcontext
from random import Random

from littlegames.records.decks import read_deck
from littlegames.records.recorder import Recorder
from littlegames.records.silly import record_of
from littlegames.silly import GameModel, SillyCardGame

from . import options, outputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_play_options(parser, "silly")
    add = parser.add_argument
    add(
        "--deck",
        type=options.file_path,
        metavar="FILE",
        help="deal the first game from this file, which lists the cards top first",
    )
    add(
        "--names",
        type=options.player_name,
        nargs=2,
        metavar=("A", "B"),
        help="the two players' names",
    )
    add("--auto", action="store_true", help="play one game through, without the keyboard")
    add("--faces", action="store_true", help="show 1, 11, 12 and 13 as A, J, Q and K")


def run(args: argparse.Namespace) -> None:
    outputs.check(args.record, files=[args.deck])
    rules = options.house_rules("silly", args.rule)
    recorder = Recorder(args.record) if args.record else None

    def save(model: GameModel, names: Sequence[str]) -> None:
        if recorder:
            recorder.save(record_of(model, names))

    console = SillyCardGame(
        deck=read_deck(args.deck, rules) if args.deck else None,
        names=args.names,
        rules=rules,
        rng=Random(str(options.seed_of(args))),
        auto=args.auto,
        faces=args.faces,
        on_dealt=save,
        on_finished=save,
    )
    with recorder or nullcontext():
        console.run()
