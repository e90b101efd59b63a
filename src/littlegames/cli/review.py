"""`littlegames review`: winning chances turn by turn, and the choices that cost most."""

import argparse
import json

from littlegames.bots.coach.judging import review
from littlegames.console.review import show_review
from littlegames.records import Record, read_record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in
from littlegames.records.replaying import require_mindreader
from littlegames.text.errors import blame

from . import options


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
    if args.json:
        about = {"seat": seat, "player": names_in(record)[seat], "result": views[-1].result}
        print(json.dumps(about | review(views)))
    else:
        show_review(record, seat)


def _first_person(record: Record) -> int:
    seats = record.get("seats")
    return int(isinstance(seats, list) and "human" not in seats[:1] and "human" in seats[1:2])
