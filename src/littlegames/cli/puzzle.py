"""`littlegames puzzle`: the player's own costly choices, then fresh positions; or today's."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import date

from littlegames.bots.coach.puzzles import LATEST_GAMES, confirmed, daily, puzzles_for, today_in_utc
from littlegames.console.practice import pose
from littlegames.console.prompt import QuitError
from littlegames.console.screen import Screen
from littlegames.console.sitting import AGAIN
from littlegames.history.saved import OFF, SavedGames
from littlegames.history.stored import sound_records
from littlegames.ladder.streak import tell_streak
from littlegames.support.errors import BadInputError
from littlegames.support.names import YOU, isolated
from littlegames.support.streams import warn

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    text = "show today's puzzle, which is the same for everybody"
    parser.add_argument("--daily", action="store_true", help=text)
    text = "whose games to take puzzles from (default: the player that `history` shows)"
    parser.add_argument("--player", type=options.player_name, metavar="NAME", help=text)


def run(args: argparse.Namespace) -> None:
    screen, player, stored, done = Screen(), args.player or YOU, [], set()
    with _warning_on_failure():
        saved = SavedGames()
        player = args.player or saved.usual_player()
        done = saved.puzzles_done(player)
        stored = saved.games_of(player, LATEST_GAMES, finished=True)
        if args.player and not (stored or args.daily):
            screen.say(f"No finished game of {isolated(player)} is saved, so these are fresh.")
    games = sound_records(reversed(stored), lambda damaged: warn(str(damaged)))
    last_lessons: set[str] = set()
    today = today_in_utc()  # A puzzle that is solved after midnight counts for its own day.
    with suppress(QuitError, EOFError):
        for found in [daily()] if args.daily else puzzles_for(games, done):
            if found.lessons & last_lessons:  # It is not marked as done, so its turn will come.
                continue
            if found.played:
                screen.say("Playing out a position from your games...", "dim")
            puzzle = confirmed(found)
            if puzzle:
                last_lessons = puzzle.lessons
            if not puzzle or pose(screen, puzzle):
                with _warning_on_failure():
                    SavedGames().add_puzzle_done(player, found.id)
                    if args.daily:
                        SavedGames().add_puzzle_done(args.player or YOU, today.isoformat())
            else:
                screen.say("This one will come back until you solve it.")
            if args.daily:
                _show_streak(screen, args.player or YOU, today)
            if args.daily or (puzzle and not _wants_another(screen)):
                return
        screen.say("There is no puzzle left for now. Your next games may bring some.")


def _show_streak(screen: Screen, player: str, today: date) -> None:
    """Show the streak of the named player, or of "You".

    It is never that of whoever played last, or somebody else's game would seem to have ended it.
    """
    with _warning_on_failure():
        if not (saved := SavedGames()).marked(OFF):
            screen.say(tell_streak(saved.days_solved(player), today), "cyan")


def _wants_another(screen: Screen) -> bool:
    screen.say()
    while (answer := screen.ask("Another puzzle? (y/n):").casefold()) not in AGAIN:
        screen.say("Please type y or n.", "yellow")
    return AGAIN[answer]


@contextmanager
def _warning_on_failure() -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        warn(f"Warning: puzzles go on, but may not be remembered. {error}")
