"""A finished game's winning chances, turn by turn, and the choices that cost most."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from littlegames.bots.coach.judging import review
from littlegames.bots.coach.prose import tell_mistakes
from littlegames.mindreader import Exchange
from littlegames.mindreader.console.layout import pad, width_of, wrap
from littlegames.records import Record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in

from .screen import RichScreen

BAR = 25
CARD_COLUMN_LEAST, CARD_COLUMN_MOST = 11, 21  # A longer name goes on below itself.


def show_review(record: Record, seat: int) -> None:
    """Review one seat of a finished Mind Reading game."""
    screen, names, views = RichScreen(), names_in(record), views_in(record)[seat]
    reviewed = review(views)
    screen.say(f"Review: {names[seat]} against {names[1 - seat]} ({views[-1].result})", "bold")
    screen.say("Chances count a draw as half, and suppose sound play by both from there on.\n")
    _show_turns(screen, reviewed, views[-1].history)
    if len(views) > len(reviewed["turns"]) + 1:
        screen.say("The game was resigned here.")
    screen.heading("The choices that cost most, judged on what was known then")
    for line in tell_mistakes(reviewed, views[-1].rules.kinds):
        screen.say(line)


def _show_turns(screen: RichScreen, reviewed: dict[str, Any], history: Sequence[Exchange]) -> None:
    played = {card for exchange in history for card in (exchange.mine, exchange.theirs) if card}
    widest = max((width_of(card.name) for card in played), default=0)
    column = min(max(widest, CARD_COLUMN_LEAST), CARD_COLUMN_MOST)
    length = BAR - 2 * (column - CARD_COLUMN_LEAST)  # Long names take their room from the bars.

    def show(turn: str, mine: str, theirs: str, lives: str, chance: str, style: str = "") -> None:
        lines = zip_longest([turn], wrap(mine, column), wrap(theirs, column), fillvalue="")
        rest = f"{lives:<8}{chance}"
        for number, left, right in lines:
            screen.say(f"{number:>4}  {pad(left, column)}  {pad(right, column)}  {rest}", style)
            rest = ""

    show("Turn", "Played", "Against", "Lives", "Chance afterwards", "bold")
    show("deal", "", "", "", _bar(reviewed["start"], length))
    for turn, exchange in zip(reviewed["turns"], history, strict=True):
        mine, theirs = (c.name if c else "nothing" for c in (exchange.mine, exchange.theirs))
        costly = turn["turn"] in reviewed["mistakes"]
        lives = "{}:{}".format(*exchange.life)
        chance = _bar(turn["chance"], length) + " costly" * costly
        show(str(turn["turn"]), mine, theirs, lives, chance, "yellow" * costly)


def _bar(chance: float, length: int) -> str:
    return f"{chance:4.0%} " + ("#" * round(length * chance)).ljust(length, ".")
