"""Users' text in a spreadsheet's cell, where it must never become a formula."""

import re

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
