"""A table with a header, as a spreadsheet exports it or a person types it."""

import csv
import difflib
import io
import re
from collections.abc import Iterator, Sequence
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from littlegames.mindreader.cards import spelling_of

from .card_rows import TEXTS
from .files import MOST_CHARACTERS

SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
PADDING = " \t\n\u00a0\u202f\u3000\u200b\ufeff"
MARKDOWN = re.compile(r":?-{3,}:?|```")  # what a table pasted from there brings along
HEADER_WITHIN = 20_000  # characters from the top
LONGEST_CELL = 200  # Folding Unicode is slow on long text.
MOST_ROWS = 2_000  # that are not empty


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: dict[str, str]  # those that are filled, by column


class Sheet(NamedTuple):
    title: str
    notes: list[Row]  # the rows above the header, but for a title of one cell
    rows: list[Row]


def read_sheet(text: str, columns: Sequence[str]) -> Sheet:
    """Read a table that has the first of `columns`, and any others. Raises `ValueError`."""
    text, separators = _tidied(text)
    separator, header = _find_header(text, separators, columns)
    filled = dict(islice(_filled_rows(text, separator), MOST_ROWS + 1))
    if len(filled) > MOST_ROWS or header not in filled:
        raise ValueError(f"the table is too long: the limit is {MOST_ROWS:,} rows")
    headings = _headings(header, filled.pop(header), columns)
    above, rows = [], []
    for number, cells in filled.items():
        if number < header:
            noted = {headings[at]: cells[at][:LONGEST_CELL] for at in headings if at in cells}
            above.append(Row(number, noted))
        elif not all(map(MARKDOWN.fullmatch, cells.values())):
            rows.append(Row(number, _by_column(number, cells, headings)))
    title = list(filled[above[0].number].values()) if above else []
    return Sheet(f"{separator} ".join(title), above[1:] if len(title) == 1 else above, rows)


def _tidied(text: str) -> tuple[str, str]:
    """The text as a spreadsheet shows it, and the separators that it may have."""
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"the table is too large: the limit is {MOST_CHARACTERS:,} characters")
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if (declared := SEPARATOR_LINE.match(text)) and declared[1] != '"':
        return text[declared.end() :], declared[1] + SEPARATORS
    return text, SEPARATORS


def _filled_rows(text: str, separator: str) -> Iterator[tuple[int, dict[int, str]]]:
    """The rows that hold anything, each with its filled cells by place."""
    rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != " ")
    number = 0
    try:
        for number, row in enumerate(rows, 1):
            if "".join(row).strip(PADDING):
                cells = enumerate(cell.strip(PADDING) for cell in row)
                yield number, {place: cell for place, cell in cells if cell}
    except csv.Error:
        raise ValueError(f"row {number + 1}: a cell is too long; is a quote left open?") from None


def _find_header(text: str, separators: str, columns: Sequence[str]) -> tuple[str, int]:
    """The separator and the row that give the most known headings."""
    if not text.strip(PADDING + SEPARATORS):
        raise ValueError("the table is empty")
    known = set(map(spelling_of, columns))
    best_fit, best = (False, 0), None
    for separator in separators:
        for number, cells in _filled_rows(text[:HEADER_WITHIN], separator):
            found = known & {spelling_of(cell[:LONGEST_CELL]) for cell in cells.values()}
            if (fit := (spelling_of(columns[0]) in found, len(found))) > best_fit:
                best_fit, best = fit, (separator, number)
    if best is None:
        raise ValueError(
            f"there is no header: the table must begin with a row such as {','.join(columns[:4])}"
        )
    return best


def _headings(number: int, cells: dict[int, str], columns: Sequence[str]) -> dict[int, str]:
    known = {spelling_of(column): column for column in columns}
    headings: dict[int, str] = {}
    for place, cell in cells.items():
        where = f"row {number}, column {_letters(place)}"
        spelling = spelling_of(cell[:LONGEST_CELL])
        if spelling not in known:
            raise ValueError(
                f"{where}: there is no column {cell[:30]!r}; the nearest is "
                f"{known[_nearest(spelling, list(known))]}. The columns are {', '.join(columns)}"
            )
        if known[spelling] in headings.values():
            raise ValueError(f"{where}: the column {known[spelling]} is there twice")
        headings[place] = known[spelling]
    if columns[0] not in headings.values():
        raise ValueError(f"row {number}: the header has no column {columns[0]}")
    return headings


def _nearest(word: str, known: list[str]) -> str:
    return difflib.get_close_matches(word, known, n=1, cutoff=0)[0]


def _by_column(number: int, cells: dict[int, str], headings: dict[int, str]) -> dict[str, str]:
    for place, cell in cells.items():
        if place not in headings:
            raise ValueError(
                f"row {number}, column {_letters(place)}: {cell[:30]!r} has no heading above it"
            )
        if headings[place] not in TEXTS and ("\n" in cell or len(cell) > LONGEST_CELL):
            fault = "runs over several lines; is a quote left open?"
            fault = fault if "\n" in cell else "is too long"
            raise ValueError(f"row {number}, column {headings[place]}: the cell {fault}")
    return {headings[place]: cell for place, cell in cells.items()}


def _letters(place: int) -> str:
    """A column as a spreadsheet labels it: A to Z, then AA."""
    rest, last = divmod(place, len(ascii_uppercase))
    return (_letters(rest - 1) if rest else "") + ascii_uppercase[last]
