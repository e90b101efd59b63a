"""`littlegames` alone: a menu of the games."""

from contextlib import suppress

from littlegames.bots.levels import BUILT_IN
from littlegames.console.screen import Screen
from littlegames.history.saved import OFF, SavedGames
from littlegames.mindreader.wording import count
from littlegames.records.mindreader import replay
from littlegames.support.names import isolated
from littlegames.support.program import PROGRAM
from littlegames.support.streams import read_line

ENTRIES = (
    ("Play: climb the Mind Reading ladder, one rival at a time", ["ladder"]),
    ("A friend: two players at this keyboard", ["mindreader", "--two-players"]),
    ("A free game against the computer", ["mindreader"]),
    ("Today's puzzle", ["puzzle", "--daily"]),
    ("Silly Card Game: no choices, only stacks and queues", ["silly"]),
    ("Both games in the browser, against the computer or a friend", ["serve"]),
    ("A free game, seeing what the computer expected of you", ["mindreader", "--watch"]),
    ("Your past games, scores and habits", ["history"]),
    ("Puzzles: your own costly choices, then fresh ones", ["puzzle"]),
)


def choose() -> list[str]:
    """Ask what to play, and return the arguments of that command."""
    screen, entries = Screen(), [*ENTRIES, *_unfinished()]
    screen.say("Welcome to littlegames!\n")
    answers: dict[str, list[str]] = {}
    for number, (title, argv) in enumerate(entries, 1):
        screen.say(f"{number}  {title}", indent=2)
        answers[str(number)] = argv
        answers[argv[0]] = argv[:1]  # A command's name runs it with no flags.
    screen.say(f"\n`{PROGRAM} --help` lists everything else.\n")
    while True:
        try:
            answer = read_line(f"Choose 1 to {len(entries)}, or q to quit: ").casefold()
        except EOFError:
            answer = "q"
        if answer in {"q", "quit", "exit"}:
            print("Goodbye!")
            raise SystemExit(0)
        if answer in answers:
            print()
            return answers[answer]
        print("That is not on the menu.")


def _unfinished() -> list[tuple[str, list[str]]]:
    """An entry for the latest unfinished game, unless it needs a bot's file or is damaged."""
    with suppress(ValueError):
        saved = SavedGames()
        if not saved.marked(OFF) and (number := saved.latest(finished=False)):
            record = saved.record(number)
            game = replay(record)
            if all(seat in ("human", *BUILT_IN) for seat in record.get("seats", ())):
                names = " against ".join(isolated(player.name) for player in game.players)
                title = (
                    f"Go on with an unfinished game: {names}, {count(len(game.turns), 'turn')} in"
                )
                return [(title, ["mindreader", "--resume", "--game", str(number)])]
    return []
