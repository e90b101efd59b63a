"""`littlegames review`: winning chances turn by turn, and the choices that cost most."""

import argparse
import json
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from littlegames.bots.coach.judging import review
from littlegames.bots.coach.prose import tell_mistakes
from littlegames.console.screen import RichScreen
from littlegames.mindreader import Exchange, View
from littlegames.mindreader.console.layout import pad, width_of, wrap
from littlegames.records import Record, read_record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in
from littlegames.records.replaying import require_mindreader
from littlegames.text.errors import blame

from . import options

BAR = 25
CARD_COLUMN_LEAST, CARD_COLUMN_MOST = 11, 21  # A longer name goes on below itself.


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_record_argument(parser)
    text = "whose game to review (default: the first person's)"
    parser.add_argument("--seat", type=int, choices=(0, 1), help=text)
    parser.add_argument("--json", action="store_true", help="print the review as one JSON object")


def run(args: argparse.Namespace) -> None:
    record = read_record(args.file, args.game)
    seat = _first_person(record) if args.seat is None else args.seat
    with blame(args.file):
        require_mindreader(record)
        views = views_in(record)[seat]
        if record.get("result") is None:
            raise ValueError(
                "that game is not over; `littlegames mindreader --resume` goes on with it"
            )
    names = names_in(record)
    reviewed = {"seat": seat, "player": names[seat], "result": views[-1].result, **review(views)}
    if args.json:
        print(json.dumps(reviewed))
    else:
        _show(reviewed, names[1 - seat], views)


def _first_person(record: Record) -> int:
    seats = record.get("seats")
    return int(isinstance(seats, list) and "human" not in seats[:1] and "human" in seats[1:2])


def _show(reviewed: dict[str, Any], opponent: str, views: Sequence[View]) -> None:
    screen = RichScreen()
    screen.say(f"Review: {reviewed['player']} against {opponent} ({reviewed['result']})", "bold")
    screen.say("Chances count a draw as half, and suppose sound play by both from there on.\n")
    _show_turns(screen, reviewed, views[-1].history)
    if len(views) > len(reviewed["turns"]) + 1:
        screen.say("The game was resigned here.")
    screen.heading("The choices that cost most, judged on what was known then")
    for line in tell_mistakes(reviewed):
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
