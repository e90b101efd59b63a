"""The coach's help in a game at the console. It is imported when asked for, as NumPy is slow."""

from littlegames.bots.coach.grid import Grid
from littlegames.console.screen import Screen
from littlegames.history.saved import people_in
from littlegames.mindreader import View
from littlegames.records import Record


def hint(view: View) -> Grid:
    from littlegames.bots.coach.hints import hint as coachs_hint

    return coachs_hint(view)


def review(record: Record, turns: bool) -> None:
    from littlegames.console.review import show_review

    screen = Screen()
    for place, seat in enumerate(people_in(record)):
        if place and screen.can_hide:
            screen.ask("Press Enter for the other player's review:")
        screen.say()
        show_review(record, seat, turns=turns, steps=("Type turns", "try"))


def try_again(record: Record, turn: int) -> None:
    from littlegames.console.practice import practise

    practise(record, people_in(record)[0], turn)
