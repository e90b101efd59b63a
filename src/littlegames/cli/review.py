"""`littlegames review`: why a game went as it did, and the choices that cost most."""

import argparse
import json

from littlegames.bots.coach.review import reviews_of
from littlegames.console.practice import practise
from littlegames.console.review import show_review
from littlegames.history.saved import SavedGames, people_in
from littlegames.records import Record, read_record
from littlegames.records.mindreader import views_in
from littlegames.records.reading import names_in, seat_in
from littlegames.records.replaying import require_mindreader
from littlegames.support.errors import BadInputError, blame
from littlegames.support.program import PROGRAM

from . import options


def add_arguments(parser: argparse.ArgumentParser) -> None:
    text = "a game record (default: your last finished game)"
    parser.add_argument("file", type=options.file_path, nargs="?", metavar="FILE", help=text)
    text = f"which record of FILE or, with no file, the game's number in `{PROGRAM} history`"
    parser.add_argument("--game", type=options.GAME_NUMBER, metavar="N", help=text)
    text = "which player to review: 0 is the first (default: its exporter, or the first human)"
    parser.add_argument("--seat", type=int, choices=(0, 1), help=text)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--turns", action="store_true", help="show every turn, with both hands")
    text = "play on from that turn against Hard, with the hidden cards dealt afresh"
    add("--try", dest="again", type=options.GAME_NUMBER, metavar="TURN", help=text)
    add("--json", action="store_true", help="print the review as one JSON object")


def run(args: argparse.Namespace) -> None:
    source, record = _chosen(args)
    with blame(source):
        require_mindreader(record)
        first_person = min(people_in(record), default=0)
        seat = seat_in(record, first_person) if args.seat is None else args.seat
        views = views_in(record)[seat]
        if record.get("result") is None:
            resume = "--resume" if args.file else f"--resume --game {args.game}"
            raise ValueError(
                f"that game is not over; `{PROGRAM} mindreader {resume}` goes on with it"
            )
    if args.json:
        about = {"seat": seat, "player": names_in(record)[seat], "result": views[-1].result}
        print(json.dumps(about | reviews_of(record)[seat]))
    elif args.again:
        practise(record, seat, args.again)
    else:
        show_review(record, seat, turns=args.turns)


def _chosen(args: argparse.Namespace) -> tuple[str, Record]:
    """What to call the game in an error, and its record."""
    if args.file:
        return str(args.file), read_record(args.file, args.game)
    saved = SavedGames()
    if not (number := args.game or saved.latest(finished=True)):
        raise BadInputError("no finished game is saved; play one, or name a record's file")
    return f"saved game {number}", saved.record(number)
