"""A finished game's winning chances, turn by turn, and the choices that cost most."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from rich.cells import cell_len, set_cell_size

from littlegames.bots.coach.judging import review
from littlegames.bots.coach.prose import NO_MISTAKES, tell_mistake
from littlegames.mindreader import Exchange
from littlegames.records import Record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in

from .layout import wrap
from .screen import Screen

BAR = 25
CARD_COLUMN_LEAST, CARD_COLUMN_MOST = 11, 21  # A longer name goes on below itself.
BESIDE_CARDS_AND_BAR = 30  # the columns of a row's turn, lives, percent, mark and gaps
SHORTEST_BAR = 5


def show_review(record: Record, seat: int) -> None:
    """Review one seat of a finished Mind Reading game."""
    screen, names, views = Screen(), names_in(record), views_in(record)[seat]
    reviewed, end = review(views), views[-1]
    screen.say(f"Review: {names[seat]} against {names[1 - seat]} ({end.result})", "bold")
    screen.say("Chances count a draw as half, and suppose sound play by both from there on.\n")
    _show_turns(screen, reviewed, end.history)
    if reviewed["resigned"]:
        who = {"lost": names[seat], "won": names[1 - seat]}.get(end.result or "", "Both")
        screen.say(f"{who} resigned here, on turn {reviewed['resigned']}.", "yellow")
    screen.heading("The choices that cost most, judged on what was known then")
    for costly in reviewed["costly"]:
        cost, *details = tell_mistake(costly, end.rules.kinds)
        screen.say(cost, "bold")
        screen.say("\n".join(details), indent=2)
    if not reviewed["costly"]:
        screen.say(NO_MISTAKES)


class Row(NamedTuple):
    turn: str
    mine: str
    theirs: str
    lives: str
    chance: float
    costly: bool = False


def _show_turns(screen: Screen, reviewed: dict[str, Any], history: Sequence[Exchange]) -> None:
    rows = [Row("deal", "", "", "", reviewed["start"])]
    for turn, exchange in zip(reviewed["turns"], history, strict=True):
        mine, theirs = (c.name if c else "nothing" for c in (exchange.mine, exchange.theirs))
        lives, costly = "{}:{}".format(*exchange.life), turn["turn"] in reviewed["mistakes"]
        rows.append(Row(str(turn["turn"]), mine, theirs, lives, turn["chance"], costly))
    widest = max(cell_len(name) for row in rows for name in (row.mine, row.theirs))
    column = min(max(widest, CARD_COLUMN_LEAST), CARD_COLUMN_MOST)
    bar = min(BAR, screen.width - BESIDE_CARDS_AND_BAR - 2 * column)
    if bar >= SHORTEST_BAR:
        _show_table(screen, rows, column, bar)
    else:
        _show_list(screen, rows)


def _show_table(screen: Screen, rows: Sequence[Row], column: int, bar: int) -> None:
    def show(turn: str, mine: str, theirs: str, lives: str, chance: str, style: str = "") -> None:
        lines = zip_longest([turn], wrap(mine, column), wrap(theirs, column), fillvalue="")
        rest = f"{lives:<7} {chance}"
        for number, left, right in lines:
            cards = f"{set_cell_size(left, column)}  {set_cell_size(right, column)}"
            screen.say(f"{number:>4}  {cards}  {rest}", style)
            rest = ""

    show("Turn", "Played", "Against", "Lives", "Chance afterwards", "bold")
    for row in rows:
        show(row.turn, row.mine, row.theirs, row.lives, _bar(row, bar), "yellow" * row.costly)


def _show_list(screen: Screen, rows: Sequence[Row]) -> None:
    """For a narrow screen: the cards go below each turn's figures."""
    screen.say("Turn  Lives   Chance afterwards", "bold")
    for row in rows:
        style = "yellow" * row.costly
        screen.say(f"{row.turn:>4}  {row.lives:<7} {_bar(row, 2 * SHORTEST_BAR)}", style)
        if row.mine:
            screen.say(f"{row.mine} against {row.theirs}", style, indent=6)


def _bar(row: Row, length: int) -> str:
    bar = ("#" * round(length * row.chance)).ljust(length, ".")
    return f"{row.chance:4.0%} {bar}" + " costly" * row.costly
