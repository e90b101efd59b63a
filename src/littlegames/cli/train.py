"""`littlegames train`: learns the computer's networks again."""

import argparse

from littlegames.support.signals import keeping_work

from . import experiments, extras, options

GAMES = {
    "hard": 12_000_000,
    "coach": 1_500_000,
    "classic-hard": 8_000_000,
    "classic-coach": 3_000_000,
    "psychic": 3_800_000,
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--out",
        type=options.file_path,
        required=True,
        metavar="DIR",
        help="the folder for the trained weights and the checkpoints",
    )
    add("--only", choices=GAMES, help="train only this network (default: all, in this order)")
    add(
        "--games",
        type=experiments.GAMES,
        metavar="N",
        help="how many games to train each network on (default: as many as the shipped one)",
    )
    about = "start from the shipped weights, instead of random ones"
    add("--from-shipped", action="store_true", help=about)
    options.add_seed(parser)
    parser.set_defaults(seed=1)


def run(args: argparse.Namespace) -> None:
    extras.require("train")
    from littlegames.lab.training.run import train

    names = [args.only] if args.only else GAMES
    with keeping_work():
        games = {name: args.games or GAMES[name] for name in names}
        train(args.out, args.seed, games, from_shipped=args.from_shipped)
