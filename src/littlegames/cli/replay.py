"""`littlegames replay`: checks a record, then shows the game."""

import argparse
import json
from pathlib import Path

from littlegames.classroom.unpacking import holds_files
from littlegames.marking.single import replay_alone
from littlegames.mindreader import Game, wording
from littlegames.mindreader.card_set import CLASSIC
from littlegames.records import Record, read_record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in
from littlegames.silly import SillyCardGame
from littlegames.support.errors import BadInputError, blame
from littlegames.support.names import isolated
from littlegames.support.program import PROGRAM
from littlegames.support.progress import progress_bar

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    files = "a game record; with --all, also several files, folders or zips"
    add("files", type=options.file_path, nargs="+", metavar="FILE", help=files)
    add(
        "--game",
        type=options.GAME_NUMBER,
        metavar="N",
        help="in a file of many records, which one to show, counting from 1",
    )
    add("--all", action="store_true", help="check every record, or mark each student of a class")
    add("--json", action="store_true", help="print only the result, as JSON")
    marking = parser.add_argument_group("marking a class, with --all")
    add = marking.add_argument
    add(
        "--csv",
        type=options.file_path,
        metavar="FILE",
        help="write the marks as a table, with a row for each student",
    )
    add(
        "--handbacks",
        type=options.file_path,
        metavar="DIR",
        help="write a page for each student in this folder",
    )
    text = "a rule that the class plays by, in place of the assignment's; repeat for more"
    add("--rule", action="append", default=[], metavar="KEY=VALUE", help=text)
    add("--cards", nargs=1, metavar="DECK", help="the class's Mind Reading deck (default: classic)")


def run(args: argparse.Namespace) -> None:
    if args.all and args.game:
        raise BadInputError("give --all or --game, not both")
    path = args.files[0]
    if args.all:
        from . import replay_all  # Showing one game need not wait for the reports to load.

        replay_all.run(args)
    elif len(args.files) > 1 or holds_files(path):
        raise BadInputError("give one file, or --all to check several files, a folder or a zip")
    elif args.csv or args.handbacks or args.rule or args.cards:
        raise BadInputError("--csv, --handbacks, --rule and --cards are for marking; add --all")
    else:
        _replay_one(path, args.game, as_json=args.json)


def _replay_one(path: Path, number: int | None, *, as_json: bool) -> None:
    record = read_record(path, number)
    with blame(path), progress_bar(None, "turns") as advance:
        game, record = replay_alone(record, advance)
    if as_json:
        print(json.dumps(record.get("result")))
    elif isinstance(game, Game):
        _show(game, record)
    else:
        if not game.over:
            print("This game was left unfinished. Here is how its deck plays out.\n")
        SillyCardGame(deck=game.deck, names=names_in(record), rules=game.rules, auto=True).run()


def _show(game: Game, record: Record) -> None:
    from littlegames.console.screen import Screen

    screen, finished = Screen(), record.get("result") is not None
    open_hands = views_in(record) if finished else []  # Until then they are secret.
    names = [isolated(player.name) for player in game.players]
    screen.say(f"Mind Reading Card Game: {names[0]} against {names[1]}", "bold")
    if game.rules.cards != CLASSIC:
        screen.say(_tell_sets(game))
    for number, turn in enumerate(game.turns, 1):
        screen.heading(f"Turn {number}")
        for name, views in zip(names, open_hands, strict=False):
            screen.say(wording.tell_hand(views[number - 1], name), "dim")
        screen.turn(turn, names, game.result if number == len(game.turns) else None)
        screen.say(f"Lives: {names[0]} {turn.life[0]}, {names[1]} {turn.life[1]}")
    screen.say()
    if finished and game.result:
        life = [player.life for player in game.players]
        screen.say(wording.tell_result(game.result, life, names), "bold")
    else:
        screen.say(f"The game is unfinished; `{PROGRAM} mindreader --resume FILE` goes on with it.")


def _tell_sets(game: Game) -> str:
    first, second = game.rules.sets
    if first == second and first.name == second.name:
        return f"Cards: {isolated(first.name)}"
    return f"Cards: {isolated(first.name)} against {isolated(second.name)}"
