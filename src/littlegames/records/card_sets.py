"""Card sets as tables: those that we ship, and those that people bring."""

import csv
import io
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

from littlegames.mindreader import CardSet
from littlegames.mindreader.card_set import CLASSIC, classic_set
from littlegames.mindreader.cards import spelling_of
from littlegames.support.errors import BadInputError, FieldError, blame
from littlegames.support.names import LONGEST_NAME
from littlegames.support.streams import printable

from .card_rows import CardRow, cells_of, is_card, is_unused, read_row
from .files import WORKBOOK_MARKS, read_bytes, read_text, text_of
from .sheets import COLUMNS, COMMENT, TEXTS, Sheet, read_sheet

SHIPPED = Path(__file__).with_name("sets")  # NAME.csv, with a title row that describes it
ABOUT_CLASSIC = "The twelve cards of the original game, three of each"
RECORD = re.compile(r'[\s\[]*\{.*"game"', re.DOTALL)
COMMENT_LIKE = re.compile(rf"""^("?)(?='*{COMMENT.pattern})""", re.MULTILINE)


def rows_in(data: bytes) -> list[CardRow]:
    """As `parse_rows`, for a file: text, or a workbook."""
    if not data.startswith(WORKBOOK_MARKS):
        return parse_rows(text_of(data, cure="save it as CSV UTF-8, or give the workbook itself"))
    from .workbooks import table_in  # Its libraries would slow every start.

    sheet, text = table_in(data)
    with blame(f"sheet {sheet[:40]!r}"):
        return parse_rows(text)


def parse_set(text: str, name: str = "custom") -> CardSet:
    """Read a card table. Raises `ValueError`, naming the row and column at fault."""
    return set_from(parse_rows(text), name)


def set_from(rows: Sequence[CardRow], name: str = "custom") -> CardSet:
    """The deck and its flavor: all of a table that a game, and so an opponent, is given."""
    if not any(row.copies for row in rows):
        raise ValueError("the set has no cards")
    flavors = {row.card.id: row.flavor for row in rows}
    return CardSet({row.card: row.copies for row in rows}, name, flavors)


def parse_rows(text: str) -> list[CardRow]:
    """Every card of a table in the cards' order, with its notes, even if it has no copies."""
    if RECORD.match(text):
        what = "it is a game's record, not a card table"
        raise FieldError(f"{what}; `littlegames replay` shows it", "file", what)
    return _rows_from_release_1(text) or _rows_on(read_sheet(text))


def _rows_from_release_1(text: str) -> list[CardRow] | None:
    """It knew no comments. So in a table that is just as it wrote it, #Foo is a card."""
    header, _, body = text.lstrip("\ufeff").partition("\n")
    if header == ",".join(COLUMNS[: -len(TEXTS)]):
        with suppress(ValueError, csv.Error):
            guarded = COMMENT_LIKE.sub(r"\1'", body)
            rows = _rows_on(read_sheet(f"{header}\n{guarded}"))
            written = [list(map(str, cells_of(row)[: -len(TEXTS)])) for row in rows]
            if written == list(csv.reader(guarded.splitlines())):
                return rows
    return None


def _rows_on(sheet: Sheet) -> list[CardRow]:
    for number, cells in sheet.notes:
        if is_card(cells):  # Sorting a sheet can carry its header down among the cards.
            raise ValueError(f"row {number}: this card is above the header; move the header up")
    rows = []
    first_rows: dict[str, int] = {}
    for number, cells in sheet.rows:
        if is_unused(cells):
            continue
        try:
            rows.append(read_row(number, cells))
        except FieldError as error:  # A form would take the column `copies` for the house rule.
            raise BadInputError(str(error)) from None
        card = rows[-1].card
        if (first := first_rows.setdefault(spelling_of(card.id), number)) != number:
            raise ValueError(f"row {number}, column name: {card.label} is already in row {first}")
    return sorted(rows)


def table_of(card_set: CardSet, source: Sequence[CardRow] = ()) -> str:
    """A set as CSV that reads back the same. Raises `ValueError` if a table cannot say it.

    Given the rows that it came from, even before edits, it keeps their texts and spare cards.
    """
    rows = {row.card.id: row._replace(copies=0) for row in source}
    for card, copies in card_set.copies.items():
        row = rows.get(card.id, CardRow(card, 0, card_set.flavors.get(card.id, "")))
        rows[card.id] = row._replace(card=card, copies=copies)
    table = io.StringIO()
    plain = csv.writer(table, lineterminator="\n")
    quoted = csv.writer(table, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    plain.writerow(COLUMNS)
    for row in sorted(rows.values()):
        # Where spreadsheets split at semicolons, the rest of a text could start a formula.
        (quoted if ";" in row.card.name + row.flavor + row.notes else plain).writerow(cells_of(row))
    text = table.getvalue()
    if changed := card_set.copies - parse_set(text).copies:
        raise ValueError(f"{min(changed).name} would read back from a table as another card")
    return text if text.isascii() else f"\ufeff{text}"  # Excel needs the mark to see UTF-8.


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
    """As `find_set`, with the file's rows, for `table_of`. A shipped set needs none."""
    shipped = shipped_sets()
    if (name := name_or_path.strip().casefold()) in shipped:
        return shipped[name], []
    path = Path(os.path.expanduser(name_or_path))  # noqa: PTH111 (Path's raises on an unknown user)
    with blame(name_or_path[:300]):
        if name_or_path and path.exists():
            if path.is_dir() and path.suffix == ".numbers":
                raise ValueError("export it from Numbers as CSV or Excel, and use that")
            rows = rows_in(read_bytes(path))
            found, name = set_from(rows), path.stem
            if shipped.get(name.casefold(), found) != found:
                name = f"my {name}"  # A changed copy must not pass for the shipped set.
            return set_from(rows, printable(name.replace("\n", " "))[:LONGEST_NAME]), rows
    raise BadInputError(
        f"there is no card set or file {name_or_path[:300]!r}; "
        f"give a CSV file, a workbook, or a shipped set: {', '.join(shipped)}"
    )


def _shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.csv"))


@cache
def _read_shipped(name: str) -> CardSet:
    return parse_set(read_text(SHIPPED / f"{name}.csv"), name)
