"""`littlegames replay`: checks a record, then shows the game."""

import argparse
import json
from pathlib import Path

from littlegames.console.silly import SillyCardGame
from littlegames.mindreader import Game, wording
from littlegames.mindreader.card_set import CLASSIC
from littlegames.records import Record, read_record, replay
from littlegames.records.reading import entries_in, names_in
from littlegames.support.errors import BadInputError, blame
from littlegames.support.names import isolated
from littlegames.support.progress import progress_bar
from littlegames.support.stopping import keeping_work
from littlegames.support.streams import printable

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=options.file_path, metavar="FILE", help="a game record")
    add("--game", type=options.GAME_NUMBER, metavar="N", help="which record of a file of many")
    add("--all", action="store_true", help="check every record of a file of many")
    add("--json", action="store_true", help="print only the result, as JSON")


def run(args: argparse.Namespace) -> None:
    if args.all and args.game:
        raise BadInputError("give --all or --game, not both")
    if args.all:
        _check_all(args.file, as_json=args.json)
        return
    record = read_record(args.file, args.game)
    with blame(args.file), progress_bar(None, "turns") as advance:
        game = replay(record, advance)
    if args.json:
        print(json.dumps(record.get("result")))
    elif isinstance(game, Game):
        _show(game, finished=record.get("result") is not None)
    else:
        if not game.over:
            print("This game was left unfinished. Here is how its deck plays out.\n")
        SillyCardGame(deck=game.deck, names=names_in(record), rules=game.rules, auto=True).run()


def _check_all(path: Path, *, as_json: bool) -> None:
    """List the records that fail as they are found, and sum up even if stopped early."""
    passed = unfinished = failed = 0
    failures: list[Record] = []
    with keeping_work() as stop:
        with stop.put_off(), blame(path), progress_bar(None) as advance:
            for entry in entries_in(path):
                try:
                    record = entry.record()
                    replay(record, lambda turns: advance(0))
                    passed += 1
                    unfinished += record.get("result") is None
                except ValueError as error:
                    failed += 1
                    if as_json:
                        where = {"game": entry.number, "line": entry.line}
                        failures.append({**where, "error": str(error)})
                    else:
                        line = f" (line {entry.line})" if entry.line != entry.number else ""
                        print(printable(f"Game {entry.number}{line}: {error}"))
                advance(1)
        games = passed + failed
        if games and as_json:
            counts = {"games": games, "passed": passed, "unfinished": unfinished}
            print(json.dumps({**counts, "failures": failures}))
        elif games:
            checked = "Checked so far" if stop.early else "Checked"
            of_those = f" ({unfinished:,} unfinished)" if unfinished else ""
            print(f"{checked}: {games:,}. Passed: {passed:,}{of_those}. Failed: {failed:,}.")
        if failed:
            raise BadInputError(f"{path}: not every record passes")


def _show(game: Game, *, finished: bool) -> None:
    from littlegames.console.screen import Screen

    screen = Screen()
    names = [isolated(player.name) for player in game.players]
    screen.say(f"Mind Reading Card Game: {names[0]} against {names[1]}", "bold")
    if game.rules.cards != CLASSIC:
        screen.say(_tell_sets(game))
    for number, turn in enumerate(game.turns, 1):
        screen.heading(f"Turn {number}")
        screen.turn(turn, names, game.result if number == len(game.turns) else None)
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
        return f"Cards: {isolated(first.name)}"
    return f"Cards: {isolated(first.name)} against {isolated(second.name)}"
