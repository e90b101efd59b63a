"""The cells of a card table or a deck list, as a spreadsheet exports it or a person types it."""

import csv
import difflib
import io
import re
from collections.abc import Iterator
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from littlegames.mindreader.cards import FIGURE_COLUMNS, find_card, spelling_of

from .files import MOST_CHARACTERS

TEXTS = ("flavor", "notes")
COLUMNS = ("name", "type", "copies", *FIGURE_COLUMNS, *TEXTS)
HEADINGS = {spelling_of(column): column for column in COLUMNS}
HEADINGS |= {"qty": "copies", "quantity": "copies", "count": "copies", "flavour": "flavor"}
NO_HEADER = "there is no header: the table must begin with a row such as name,type,copies,damage"
FAILED_FORMULA = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
COMMENT = re.compile(rf"(?!{FAILED_FORMULA.pattern}$)(//|#(?!\d))")
DECK_LINE = re.compile(r"([0-9]{1,9})(?: ?[x\u00d7]\s|\u00d7|\s)(.{1,200})", re.IGNORECASE)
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


class Header(NamedTuple):
    separator: str
    number: int
    columns: set[str]  # those that we know
    sure: bool  # It has `name`, and either another known column or nothing else.


def read_sheet(text: str) -> Sheet:
    """Raises `ValueError`, naming the row at fault."""
    text, separators = _tidied(text)
    header = find_header(text, separators)
    if not (header and header.sure) and _is_deck_list(text):
        return Sheet("", [], list(islice(_listed_rows(text), MOST_ROWS)))
    if header is None:
        raise ValueError(NO_HEADER if text.strip(PADDING + SEPARATORS) else "the table is empty")
    filled = dict(islice(_filled_rows(text, header.separator), MOST_ROWS + 1))
    if len(filled) > MOST_ROWS or header.number not in filled:
        raise ValueError(f"the table is too long: the limit is {MOST_ROWS:,} rows")
    headings = _headings(header.number, filled.pop(header.number))
    above, rows = [], []
    for number, cells in filled.items():
        if number < header.number:
            noted = {headings[at]: cells[at][:LONGEST_CELL] for at in headings if at in cells}
            above += [] if _is_comment(cells) else [Row(number, noted)]
        elif not (_is_comment(cells) or all(map(MARKDOWN.fullmatch, cells.values()))):
            rows.append(Row(number, _by_column(number, cells, headings)))
    _refuse_open_quote(text, header.separator, filled)
    title = list(filled[above[0].number].values()) if above else []
    return Sheet(f"{header.separator} ".join(title), above[1:] if len(title) == 1 else above, rows)


def looks_like_a_table(text: str) -> bool:
    header = find_header(text, SEPARATORS)
    return bool(header and header.sure) or _is_deck_list(text)


def _is_deck_list(text: str) -> bool:
    lines = (DECK_LINE.fullmatch(line.strip(PADDING)) for line in text[:HEADER_WITHIN].split("\n"))
    return any(line and find_card(line[2]) for line in lines)


def _listed_rows(text: str) -> Iterator[Row]:
    for number, padded in enumerate(text.split("\n"), 1):
        if (line := padded.strip(PADDING)) and not COMMENT.match(line):
            listed = DECK_LINE.fullmatch(line)
            if not (listed and find_card(listed[2])):
                raise ValueError(
                    f"line {number}: {line[:30]!r} is not a number and a classic card, such as "
                    "4x Jab; begin a comment with //, and put new cards in a table with a header"
                )
            yield Row(number, {"copies": listed[1], "name": listed[2].strip(PADDING)})


def _is_comment(cells: dict[int, str]) -> bool:
    return bool(COMMENT.match(cells[min(cells)]))


def _refuse_open_quote(text: str, separator: str, filled: dict[int, dict[int, str]]) -> None:
    """Notes may run over several lines, but not because a stray quote has swallowed cards."""
    if not any("\n" in cell for cells in filled.values() for cell in cells.values()):
        return
    number = 1
    try:
        for _ in csv.reader(
            io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True
        ):
            number += 1
    except csv.Error:
        raise ValueError(f"row {number}: a quote is left open") from None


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


def find_header(text: str, separators: str) -> Header | None:
    """The separator and the row that give the most known headings, a comment last of all."""
    best_fit, best = (False, False, 0), None
    for separator in separators:
        for number, cells in _filled_rows(text[:HEADER_WITHIN], separator):
            found = set(filter(None, map(_column_of, cells.values())))
            named = "name" in found
            if found and (fit := (named, not _is_comment(cells), len(found))) > best_fit:
                sure = named and len(found) >= min(2, len(cells))
                best_fit, best = fit, Header(separator, number, found, sure)
    return best


def _column_of(heading: str) -> str | None:
    return HEADINGS.get(spelling_of(heading[:LONGEST_CELL]))


def _headings(number: int, cells: dict[int, str]) -> dict[int, str]:
    headings: dict[int, str] = {}
    for place, cell in cells.items():
        where = f"row {number}, column {_letters(place)}"
        if (column := _column_of(cell)) is None:
            raise ValueError(
                f"{where}: there is no column {cell[:30]!r}{_suggestion(cell)}. "
                f"The columns are {', '.join(COLUMNS)}"
            )
        if column in headings.values():
            raise ValueError(f"{where}: the column {column} is there twice")
        headings[place] = column
    if "name" not in headings.values():
        raise ValueError(f"row {number}: the header has no column name")
    return headings


def _suggestion(heading: str) -> str:
    """A slip or a short form keeps its first letter: "dmg" is near damage, but "image" is not."""
    word = spelling_of(heading[:LONGEST_CELL])
    alike = [column for column in COLUMNS if word.startswith(column[0])]
    near = difflib.get_close_matches(word, alike, n=1, cutoff=0.65)
    return f"; the nearest is {near[0]}" if near else ""


def _by_column(number: int, cells: dict[int, str], headings: dict[int, str]) -> dict[str, str]:
    for place, cell in cells.items():
        if place not in headings:
            raise ValueError(
                f"row {number}, column {_letters(place)}: {cell[:30]!r} has no heading above it"
            )
        if headings[place] == "name" and COMMENT.match(cell):
            raise ValueError(
                f"row {number}, column name: to leave {cell[:30]!r} out, begin its row with //; "
                "if that is its name, put an apostrophe before it"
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
