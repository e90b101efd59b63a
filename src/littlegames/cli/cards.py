"""`littlegames cards`: shows a card set, or writes it to edit or to print."""

import argparse
import shlex
from collections import Counter
from pathlib import Path

from littlegames.card_tables.card_rows import CardRow
from littlegames.card_tables.card_sets import describe_shipped, find_table, shipped_sets, table_of
from littlegames.console.screen import Screen
from littlegames.mindreader import CardSet
from littlegames.mindreader.card_set import CLASSIC
from littlegames.mindreader.cards import TYPES
from littlegames.mindreader.wording import count
from littlegames.support.errors import blame
from littlegames.support.files import write_file
from littlegames.support.program import PROGRAM
from littlegames.support.streams import printable
from littlegames.web.printing import sheet_of

from . import options, outputs


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    about = (
        "a shipped deck's name, or a card table such as mine.csv, book.xlsx or book.xlsx#Sheet "
        "(default: classic)"
    )
    add("set", nargs="?", default=CLASSIC, metavar="DECK", help=about)
    about = "write the deck as a .csv table to edit, or as an .html sheet to print"
    add("--out", type=options.file_path, metavar="FILE", help=about)


def run(args: argparse.Namespace) -> None:
    outputs.check(args.out, sets=[args.set])
    outputs.check_ending(args.out, ".csv", ".html")
    card_set, rows = find_table(args.set)
    if args.out and args.out.suffix.lower() == ".html":
        write_file(args.out, sheet_of(card_set))
        print(printable(f"Wrote {args.out}\nOpen it in a browser, and print it at 100%."))
    elif args.out:
        _write(card_set, rows, args.out)
    else:
        _show(card_set)


def _show(card_set: CardSet) -> None:
    screen = Screen()
    by_type = Counter(card.type for card in card_set.deck)
    counts = ", ".join(count(by_type[each], each) for each in TYPES)
    screen.say(f"{card_set.name}: {count(len(card_set.deck), 'card')} ({counts})", "bold")
    screen.say()
    screen.cards(card_set.deck, card_set.flavors, card_set.icons)
    screen.heading("Shipped decks")
    for name in shipped_sets():
        screen.say(f"{name}: {describe_shipped(name)}")
    screen.say(f"\nTo make your own, start from one: {PROGRAM} cards classic --out mine.csv")
    screen.say('Its text column takes plain words, such as "2 damage; if it loses, 1 damage".')


def _write(card_set: CardSet, rows: list[CardRow], path: Path) -> None:
    with blame(f"cannot write {path}"):
        table = table_of(card_set, rows)
    write_file(path, table)
    if path.is_file():  # A pipe gets the table alone.
        command = f"{PROGRAM} mindreader --cards {shlex.quote(str(path))}"
        print(printable(f"Wrote {path}\nEdit it, then play with: {command}"))
