"""`littlegames review`: winning chances turn by turn, and the choices that cost most."""

import argparse
import json
from collections.abc import Sequence
from typing import Any

from littlegames.bots.coach.judging import review
from littlegames.bots.coach.prose import tell_mistakes
from littlegames.console.screen import RichScreen
from littlegames.mindreader import View
from littlegames.mindreader.cards import BY_ID
from littlegames.records import Record, read_record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in
from littlegames.records.replaying import require_mindreader
from littlegames.text.errors import blame

from . import options

BAR = 25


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
    screen.say(f"Turn  {'Played':<13}{'Against':<13}{'Lives':<8}Chance afterwards", "bold")
    screen.say(f"deal  {'':34}{_bar(reviewed['start'])}")
    for turn, exchange in zip(reviewed["turns"], views[-1].history, strict=True):
        cards = (BY_ID[turn[key]].name if turn[key] else "nothing" for key in ("played", "against"))
        row = "{:>4}  {:<13}{:<13}{:<8}".format(
            turn["turn"], *cards, "{}:{}".format(*exchange.life)
        )
        costly = turn["turn"] in reviewed["mistakes"]
        screen.say(row + _bar(turn["chance"]) + " costly" * costly, "yellow" * costly)
    if len(views) > len(reviewed["turns"]) + 1:
        screen.say("The game was resigned here.")
    screen.heading("The choices that cost most, judged on what was known then")
    for line in tell_mistakes(reviewed):
        screen.say(line)


def _bar(chance: float) -> str:
    return f"{chance:4.0%} " + ("#" * round(BAR * chance)).ljust(BAR, ".")
