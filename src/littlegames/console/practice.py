"""Practice at the console: a turn tried again, and a puzzle. Neither is saved as a game."""

from random import Random

from littlegames.bots.coach.hints import hint
from littlegames.bots.coach.practice import try_again
from littlegames.bots.coach.puzzle_answers import answers_to
from littlegames.bots.coach.puzzles import OPPONENT, Puzzle
from littlegames.records import Record
from littlegames.support.names import YOU

from .prompt import Prompt, ResignError
from .screen import Screen
from .sitting import Console, tell_special_rules


def practise(record: Record, seat: int, turn: int) -> None:
    game = try_again(record, seat, turn, Random())
    Screen().say("\nPractice against Hard, with the hidden cards dealt afresh.")
    Console(hint).practise(game)
    Screen().say("That was practice, and is not scored.\n")


def pose(screen: Screen, puzzle: Puzzle) -> bool:
    """Ask for the best card, and say whether it was given. Raises `QuitError` or `EOFError`."""
    seat, view = puzzle.seat, puzzle.view
    names = [OPPONENT, YOU] if seat else [YOU, OPPONENT]
    screen.say()
    for line in tell_special_rules(view.rules):
        screen.say(line)
    if puzzle.game.turns:
        screen.turn(puzzle.game.turns[-1], names)
    screen.heading(f"Turn {view.turn}")
    screen.position(seat, view, names)
    screen.say(f"{puzzle.title}. Which card is best? Type resign to be shown.", "bold")
    try:
        answer = Prompt(screen, seat, view, names, None).ask()
    except ResignError:
        answer = None
    is_right, told = answer in puzzle.right, answers_to(puzzle)[answer]
    if is_right:
        colour = "green"
    elif answer:
        colour = "red"
    else:  # The player asked to be shown.
        colour = "yellow"
    screen.say(f"\n{told.headline}", f"bold {colour}")
    screen.grid(told.grid)
    return is_right
