"""Users' text in a spreadsheet's cell, where it must never become a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

# Text that a spreadsheet would run as a formula, which a full-width sign can start too. Leading
# apostrophes also match, so that `from_cell` can tell the one that `as_cell` added from any that
# the user typed.
FORMULA = re.compile("'*(?:[\t\r]|\\s*[-=+@\uff0d\uff1d\uff0b\uff20])")


def as_cell(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. Numbers need no guard."""
    return f"'{text}" if FORMULA.match(text) else text


def from_cell(cell: str) -> str:
    """Undo `as_cell`."""
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def csv_text(rows: Iterable[Sequence[object]]) -> str:
    """Rows as CSV. Users' text in them must have been through `as_cell`."""
    table = io.StringIO()
    plain = csv.writer(table, lineterminator="\n")
    quoted = csv.writer(table, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for cells in rows:
        # Some spreadsheets split unquoted text at semicolons, and the rest could start a formula.
        writer = quoted if any(";" in str(cell) for cell in cells) else plain
        writer.writerow(cells)
    return table.getvalue()


def marked_for_excel(text: str) -> str:
    """Excel takes a CSV file for UTF-8 only if it starts with a byte order mark."""
    return text if text.isascii() else f"\ufeff{text}"
