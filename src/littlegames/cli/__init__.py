"""The `littlegames` command. Only the chosen command's module is imported, for a quick start."""

import sys
from collections.abc import Sequence
from importlib import import_module

from littlegames import __version__
from littlegames.support.errors import BadInputError
from littlegames.support.streams import quiet_exit, warn

from .options import Parser

__all__ = ["main"]

EXIT_BAD_INPUT = 2
COMMANDS = {
    "ladder": "climb a ladder of Mind Reading rivals, each with a tell to spot",
    "silly": "play the Silly Card Game",
    "mindreader": "play the Mind Reading Card Game",
    "serve": "play both games in the browser, against the computer or a friend",
    "replay": "check a recorded game against the rules, or mark a class's programs",
    "review": "show your winning chances in a finished game, and your costliest choices",
    "puzzle": "find the best card, in your own costly choices and in fresh positions",
    "history": "show your past games, your scores and your habits",
    "cards": "show a Mind Reading deck, or write it to a file to edit or to print",
    "simulate": "have the computer play many games, and report the results",
    "tournament": "play several bots against each other",
    "balance": "measure what each card is worth, or make two decks evenly matched",
    "train": "train the computer's networks again",
    "handin": "write an assignment's model answer as a zip file",
}


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command with `argv`, or the process's arguments, and return its exit status."""
    try:
        with quiet_exit():
            _run(list(sys.argv[1:] if argv is None else argv))
    except BadInputError as error:
        warn(f"littlegames: {error}")
        return EXIT_BAD_INPUT
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0


def _run(argv: list[str]) -> None:
    argv = argv or import_module(".menu", __package__).choose()
    parser = Parser(prog="littlegames", description="Two card games to play and study.")
    parser.add_argument("--version", action="version", version=f"littlegames {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=_as_sentence(summary))
        if name == argv[0]:
            module = import_module(f".{name}", __package__)
            module.add_arguments(command)
            command.set_defaults(run=module.run, argv=argv)
    args = parser.parse_args(argv)
    args.run(args)


def _as_sentence(summary: str) -> str:
    """A summary as a sentence. `str.capitalize` would put the games' names in lower case."""
    return f"{summary[0].upper()}{summary[1:]}."
