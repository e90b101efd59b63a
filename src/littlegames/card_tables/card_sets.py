"""Card sets as tables: those that we ship, and those that people bring."""

import csv
import os
import re
import shlex
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from littlegames.mindreader import CardSet
from littlegames.mindreader.card_set import CLASSIC, classic_set
from littlegames.mindreader.cards import spelling_of
from littlegames.support.cells import csv_text, marked_for_excel
from littlegames.support.errors import BadInputError, FieldError, blame
from littlegames.support.names import LONGEST_NAME
from littlegames.support.program import PROGRAM
from littlegames.support.streams import printable, warn
from littlegames.support.text_files import WORKBOOK_MARKS, read_bytes, read_text, text_of

from .card_rows import CardRow, cells_of, is_card, is_unused, read_row
from .sheets import COLUMNS, COMMENT, Sheet, read_sheet
from .sheets import SheetChoiceError as SheetChoiceError

SHIPPED = Path(__file__).with_name("sets")  # NAME.csv, with a title row that describes it
ABOUT_CLASSIC = "The twelve cards of the original game, three of each"
RECORD = re.compile(r'[\s\[]*\{.*"game"', re.DOTALL)
COMMENT_LIKE = re.compile(rf"""^("?)(?='*{COMMENT.pattern})""", re.MULTILINE)
# The header that release 1 wrote. It must stay as it is when `COLUMNS` changes.
RELEASE_1_HEADER = "name,type,copies,damage,heal,draw,ban,disarm,steal,probe,all_in"


class CardTable(NamedTuple):
    rows: list[CardRow]  # in the cards' order, even those with no copies
    left_out: list[str]  # a phrase for each row that looks like a card but deals nothing
    sheet: str | None = None  # the one that was read, if the file is a workbook


def read_table(data: bytes, sheet: str | None = None) -> CardTable:
    """Read a text file or a workbook. Raises `ValueError`, which may be a `SheetChoiceError`."""
    if not data.startswith(WORKBOOK_MARKS):
        if sheet is not None:
            raise ValueError(f"it is not a workbook, so it has no sheet {sheet[:40]!r}")
        return _parse_table(text_of(data, cure="save it as CSV UTF-8, or give the workbook itself"))
    from .workbooks import table_in  # Imported late, because its libraries are slow to load.

    sheet, text = table_in(data, sheet)
    with blame(f"sheet {sheet[:40]!r}"):
        return _parse_table(text)._replace(sheet=sheet)


def parse_set(text: str, name: str = "custom") -> CardSet:
    """Read a card table. Raises `ValueError`, naming the row and column at fault."""
    return set_from(parse_rows(text), name)


def set_from(rows: Sequence[CardRow], name: str = "custom") -> CardSet:
    """A table's deck, flavors and icons. Notes are left out, since an opponent sees the set."""
    if not any(row.copies for row in rows):
        raise ValueError("the deck has no cards")
    flavors = {row.card.id: row.flavor for row in rows}
    icons = {row.card.id: row.icon for row in rows}
    return CardSet({row.card: row.copies for row in rows}, name, flavors, icons)


def parse_rows(text: str) -> list[CardRow]:
    """Every card of a table in the cards' order, with its notes, even if it has no copies."""
    return _parse_table(text).rows


def _parse_table(text: str) -> CardTable:
    if RECORD.match(text):
        what = "it is a game's record, not a card table"
        raise FieldError(f"{what}; `{PROGRAM} replay` shows it", "file", what)
    return _table_from_release_1(text) or _table_on(read_sheet(text))


def _table_from_release_1(text: str) -> CardTable | None:
    """Read a table that is exactly as release 1 wrote it. Returns None for any other.

    Release 1 had no comments, so in its tables a name such as #Foo is a card.
    """
    header, _, body = text.lstrip("\ufeff").partition("\n")
    if header == RELEASE_1_HEADER:
        places = [COLUMNS.index(column) for column in header.split(",")]
        with suppress(ValueError, csv.Error):
            guarded = COMMENT_LIKE.sub(r"\1'", body)
            table = _table_on(read_sheet(f"{header}\n{guarded}"))
            written = [[str(cells[at]) for at in places] for cells in map(cells_of, table.rows)]
            if written == list(csv.reader(guarded.splitlines())):
                return table
    return None


def _table_on(sheet: Sheet) -> CardTable:
    for number, cells in sheet.notes:
        if is_card(cells):  # Sorting a sheet can carry its header down among the cards.
            raise ValueError(f"row {number}: this card is above the header; move the header up")
    rows = []
    reasons = {
        row.number: f"{row.text[:40]!r} is read as {row.role}"
        for row in sheet.skipped
        if is_card(row.cells)
    }
    first_rows: dict[str, int] = {}
    for number, cells in sheet.rows:
        if is_unused(cells):
            continue
        try:
            rows.append(read_row(number, cells))
        # Drop the field, or a form would show an error in the column `copies` beside the house rule
        # of that name.
        except FieldError as error:
            raise BadInputError(str(error)) from None
        card = rows[-1].card
        if (first := first_rows.setdefault(spelling_of(card.id), number)) != number:
            raise ValueError(f"row {number}, column name: {card.label} is already in row {first}")
        if not rows[-1].copies:
            reasons[number] = f"{card.label} has no copies"
    left_out = [f"row {at}: {reasons[at]}, so it is not in the deck" for at in sorted(reasons)]
    return CardTable(sorted(rows), left_out)


def table_of(card_set: CardSet, source: Sequence[CardRow] = ()) -> str:
    """A set as CSV that reads back the same. Raises `ValueError` if a table cannot say it.

    Given the rows that it came from, even before edits, it keeps their notes and spare cards.
    If any card needs text, the new cards are all written as text, so that the table reads evenly.
    """
    rows = {row.card.id: row._replace(copies=0) for row in source}
    for card, copies in card_set.copies.items():
        flavor, icon = card_set.flavors.get(card.id, ""), card_set.icons.get(card.id, "")
        row = rows.get(card.id, CardRow(card, 0, flavor, icon=icon))
        rows[card.id] = row._replace(card=card, copies=copies)
    needs_text = not all(row.card.fits_columns for row in rows.values())
    cells = [cells_of(row, prefer_text=needs_text) for row in sorted(rows.values())]
    text = csv_text([COLUMNS, *cells])
    if changed := card_set.copies - parse_set(text).copies:
        raise ValueError(f"{min(changed).name} would read back from a table as another card")
    return marked_for_excel(text)


def shipped_sets() -> dict[str, CardSet]:
    """The sets that come with the game, by name, with `classic` first."""
    return {CLASSIC: classic_set()} | {name: _read_shipped(name) for name in _shipped_names()}


def describe_shipped(name: str) -> str:
    """One line about a set of `shipped_sets`."""
    if name == CLASSIC:
        return ABOUT_CLASSIC
    return read_sheet(read_text(SHIPPED / f"{name}.csv")).title


def find_set(name_or_path: str) -> CardSet:
    """A shipped set, or else the one in a file. It reads any path, so is not for a server."""
    return find_table(name_or_path)[0]


def find_table(name_or_path: str) -> tuple[CardSet, list[CardRow]]:
    """As `find_set`, with the file's rows, for `table_of`. A shipped set needs none.

    It says on standard error which sheet it read, and which rows dealt nothing.
    """
    shipped = shipped_sets()
    if (name := name_or_path.strip().casefold()) in shipped:
        return shipped[name], []
    file, sheet = split_sheet(name_or_path)
    if not _exists(file):
        raise BadInputError(
            f"there is no deck or file {name_or_path[:300]!r}; "
            f"give a CSV file, a workbook, or a shipped deck: {', '.join(shipped)}"
        )
    path = Path(os.path.expanduser(file))  # noqa: PTH111 (Path's raises on an unknown user)
    with blame(file[:300]):
        if path.is_dir() and path.suffix == ".numbers":
            raise ValueError("export it from Numbers as CSV or Excel, and use that")
        try:
            table = read_table(read_bytes(path), sheet)
        except SheetChoiceError as error:
            example = shlex.quote(f"{file}#SHEET")
            raise ValueError(f"{error}, and write its name as in {example}") from None
        if table.sheet is not None:
            warn(f"{file}: reading sheet {table.sheet[:40]!r}")
        for phrase in table.left_out:
            warn(f"{file}: {phrase}")
        name = path.stem if sheet is None else f"{path.stem}#{table.sheet}"
        found = set_from(table.rows)
        if shipped.get(name.casefold(), found) != found:
            name = f"my {name}"  # A changed copy must not pass for the shipped set.
        return set_from(table.rows, printable(name.replace("\n", " "))[:LONGEST_NAME]), table.rows


def split_sheet(given: str) -> tuple[str, str | None]:
    """The file and the sheet in BOOK.xlsx#Sheet. Either may have a # in its own name.

    The longest part that names a file is the file.
    """
    file = given
    while "#" in file and not _exists(file):
        file = file.rpartition("#")[0]
    if file == given or not _exists(file):
        return given, None
    return file, given[len(file) + 1 :]


def _exists(file: str) -> bool:
    """Whether a file exists. `Path` would raise for an unknown ~user or a very long name."""
    return os.path.exists(os.path.expanduser(file))  # noqa: PTH110, PTH111


def _shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.csv"))


@cache
def _read_shipped(name: str) -> CardSet:
    return parse_set(read_text(SHIPPED / f"{name}.csv"), name)
