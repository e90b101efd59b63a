"""`littlegames replay`: checks a record, then shows the game."""

import argparse
import json

from littlegames.console.silly import SillyCardGame
from littlegames.mindreader import Game, wording
from littlegames.mindreader.card_set import CLASSIC
from littlegames.records import read_record
from littlegames.records.reading import names_in
from littlegames.support.errors import BadInputError, blame
from littlegames.support.progress import progress_bar

from . import options
from .audit import Audit, checked_aloud


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_record_argument(parser)
    add = parser.add_argument
    add("--all", action="store_true", help="check every record of a JSON Lines file")
    add("--json", action="store_true", help="print only the result, as JSON")


def run(args: argparse.Namespace) -> None:
    if args.all and args.game:
        raise BadInputError("give --all or --game, not both")
    if args.all:
        Audit(args.file, as_json=args.json).run()
        return
    record = read_record(args.file, args.game)
    with blame(args.file), progress_bar(None, "turns") as advance:
        game = checked_aloud(record, advance)
    if args.json:
        print(json.dumps(record.get("result")))
    elif isinstance(game, Game):
        _show(game, finished=record.get("result") is not None)
    else:
        if not game.over:
            print("This game was left unfinished. Here is how its deck plays out.\n")
        SillyCardGame(deck=game.deck, names=names_in(record), rules=game.rules, auto=True).run()


def _show(game: Game, *, finished: bool) -> None:
    from littlegames.console.screen import Screen

    screen = Screen()
    names = [player.name for player in game.players]
    screen.say(f"Mind Reading Card Game: {names[0]} against {names[1]}", "bold")
    if game.rules.cards != CLASSIC:
        screen.say(_tell_sets(game))
    for number, turn in enumerate(game.turns, 1):
        screen.heading(f"Turn {number}")
        screen.turn(turn, names)
        screen.say(f"Lives: {names[0]} {turn.life[0]}, {names[1]} {turn.life[1]}")
    screen.say()
    if finished and game.result:
        life = [player.life for player in game.players]
        screen.say(wording.tell_result(game.result, life, names), "bold")
    else:
        screen.say(
            "The game is unfinished; `littlegames mindreader --resume FILE` goes on with it."
        )


def _tell_sets(game: Game) -> str:
    first, second = game.rules.sets
    if first == second and first.name == second.name:
        return f"Cards: {first.name}"
    return f"Cards: {first.name} against {second.name}"
