"""`littlegames history`: past games, scores and habits; and exporting or erasing them."""

import argparse
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from littlegames.console.history import show_history
from littlegames.history.overview import listed, overview
from littlegames.history.saved import OFF, SavedGames, key_of
from littlegames.history.sources import from_file, from_saved, player_of, players_of
from littlegames.history.stored import Damaged, export_lines, iso_time
from littlegames.history.summaries import PastGame
from littlegames.mindreader.wording import count
from littlegames.support.errors import BadInputError
from littlegames.support.files import write_file
from littlegames.support.streams import printable, read_line

from . import options

LISTED = 10


def add_arguments(parser: argparse.ArgumentParser) -> None:
    text = "a file of one or more game records (default: the games saved on this machine)"
    parser.add_argument("file", type=options.file_path, nargs="?", metavar="FILE", help=text)
    add = parser.add_mutually_exclusive_group().add_argument
    add(
        "--seat",
        type=int,
        choices=(0, 1),
        help="which player of FILE to describe: 0 is the first (default: its exporter, or 0)",
    )
    add(
        "--player",
        type=options.player_name,
        metavar="NAME",
        help="show the games of the player with this name",
    )
    add = parser.add_mutually_exclusive_group().add_argument
    add("--all", action="store_true", help=f"list every game, instead of only the last {LISTED}")
    add("--json", action="store_true", help="print it all as one JSON object")
    add(
        "--export",
        type=options.file_path,
        metavar="OUT",
        help="write every saved game to this file",
    )
    add("--forget", action="store_true", help="erase every game and climb, or those of --player")
    add("--saving", type=str.lower, choices=("on", "off"), help="whether to save games from now on")


def run(args: argparse.Namespace) -> None:
    if not (args.export or args.forget or args.saving):
        _show(args)
    elif args.file or args.seat is not None or (args.player and not args.forget):
        raise BadInputError(
            "--export, --forget and --saving act on all the saved games; "
            "only --forget can be narrowed, with --player"
        )
    elif args.export:
        _export(SavedGames(), args.export)
    elif args.forget:
        _forget(SavedGames(), args.player)
    else:
        SavedGames().set_mark(OFF, args.saving == "off")
        print(f"Saving is {args.saving}.")


def _show(args: argparse.Namespace) -> None:
    notes: list[str] = []
    damaged: list[Damaged] = []
    if args.file:
        games = from_file(args.file, args.seat, args.player)
        if len(names := players_of(games)) > 1:
            notes = [
                f"--player NAME shows the games of one of: {printable(', '.join(names)):.300}."
            ]
    else:
        games, notes = _saved_games(SavedGames(), args, damaged)
    shown = overview([game.summary for game in games])
    if args.json:
        player = player_of(games) if games else args.player
        shown["damaged"] = [each.game.number for each in damaged]
        print(json.dumps({"player": player, **shown, "played": list(map(_listed, games))}))
    else:
        notes += [printable(str(each)) for each in damaged]
        show_history(games, shown, len(games) if args.all else LISTED, args.file, notes)


def _saved_games(
    saved: SavedGames, args: argparse.Namespace, damaged: list[Damaged]
) -> tuple[list[PastGame], list[str]]:
    """The games of the player who is meant, and what else they should know."""
    if args.seat is None:
        player = args.player or saved.usual_player()
    else:
        player = next(iter(saved.players(args.seat)), "")
    games, notes = from_saved(saved, saved.games_of(player), damaged.append), []
    if others := [other for other in saved.players() if other != key_of(player)]:
        notes.append(f"--player NAME shows the games of: {printable(', '.join(others))}.")
    if saved.marked(OFF):
        notes.append("Saving is off; --saving on starts it again.")
    return games, notes


def _listed(game: PastGame) -> dict[str, Any]:
    saved = None if game.saved is None else iso_time(game.saved)
    return {"game": game.number, "saved": saved, **listed(game)}


def _export(saved: SavedGames, path: Path) -> None:
    damaged: list[Damaged] = []
    lines = list(export_lines(saved.all_games(), damaged.append, seated=False))
    write_file(path, "".join(lines))
    for line in (*damaged, f"Wrote {count(len(lines), 'game')} to {path}."):
        print(printable(str(line)), file=sys.stderr)


def _forget(saved: SavedGames, player: str | None) -> None:
    which = f"every saved game that {player} played in" if player else "everyone's saved games"
    question = f"Erase {which}, with their ladder and puzzles? (y/n): "
    if sys.stdin and sys.stdin.isatty() and not _agrees(question):
        print("Nothing was erased.")
    elif player:
        print(f"Erased {count(saved.forget(player), 'game')}.")
    else:
        saved.forget_all()
        print("No saved game is left, and Psychic starts afresh.")


def _agrees(question: str) -> bool:
    with suppress(EOFError):
        return read_line(question).casefold() in ("y", "yes")
    return False
