"""The cells of a card table or a deck list, as a spreadsheet exports it or a person types it."""

import csv
import difflib
import io
import re
from collections.abc import Iterator
from itertools import islice
from string import ascii_uppercase
from typing import NamedTuple

from littlegames.mindreader import CARDS
from littlegames.mindreader.cards import FIGURE_COLUMNS, find_card, spelling_of
from littlegames.support.errors import BadInputError
from littlegames.support.text_files import MOST_CHARACTERS

COLUMNS = ("name", "type", "copies", *FIGURE_COLUMNS, "text", "icon", "flavor", "notes")
LONG_COLUMNS = ("text", "flavor", "notes")  # Their cells may run over several lines.
HEADINGS = {spelling_of(column): column for column in COLUMNS}
HEADINGS |= {"qty": "copies", "quantity": "copies", "count": "copies", "flavour": "flavor"}
NO_HEADER = "there is no header: the table must begin with a row such as name,type,copies,text"
FAILED_FORMULA = re.compile(r"#(?:N/A|[A-Z/0]+[!?])")
UNCALCULATED = "#UNCALCULATED!"  # stands for a workbook's formula that has no saved value
COMMENT = re.compile(rf"(?!{FAILED_FORMULA.pattern}$)(//|#(?!\d))")
DECK_LINE = re.compile(r"([0-9]{1,9})(?: ?[x\u00d7]\s|\u00d7|\s)(.{1,200})", re.IGNORECASE)
SEPARATORS = ",;\t|"
SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
PADDING = " \t\n\u00a0\u202f\u3000\u200b\ufeff"
MARKDOWN = re.compile(r":?-{3,}:?|```")  # rules and fences in a table pasted from Markdown
HEADER_WITHIN = 20_000  # characters from the top
LONGEST_CELL = 200  # Normalising Unicode is slow on long text.
MOST_ROWS = 2_000  # not counting empty ones
TOO_LONG = f"the table is too long: the limit is {MOST_ROWS:,} rows"


class SheetChoiceError(BadInputError):
    """The user must say which of `sheets` is the card table."""

    def __init__(self, problem: str, sheets: list[str]) -> None:
        super().__init__(problem, sheets)  # Both are passed on, so that the error can be pickled.
        self.problem, self.sheets = problem, sheets

    def __str__(self) -> str:
        return f"{self.problem}; choose from {', '.join(repr(name[:40]) for name in self.sheets)}"


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: dict[str, str]  # those that are filled, by column


class SkippedRow(NamedTuple):
    number: int
    text: str  # how it begins
    role: str  # "a comment" or "the title"
    cells: dict[str, str]  # what it would say as a card


class Sheet(NamedTuple):
    title: str
    notes: list[Row]  # the rows above the header, except a title of one cell
    rows: list[Row]
    skipped: list[SkippedRow]


class Header(NamedTuple):
    separator: str
    number: int
    columns: set[str]  # those that we know
    sure: bool  # It has `name`, and either another known column or nothing else.


def read_sheet(text: str) -> Sheet:
    """Split a table or a deck list into rows. Raises `ValueError`, naming the row at fault."""
    text, separators = _tidied(text)
    header = find_header(text, separators)
    if not (header and header.sure) and _is_deck_list(text):
        return _read_deck_list(text)
    if header is None:
        raise ValueError(NO_HEADER if text.strip(PADDING + SEPARATORS) else "the table is empty")
    filled = dict(islice(_filled_rows(text, header.separator), MOST_ROWS + 1))
    if len(filled) > MOST_ROWS or header.number not in filled:
        raise ValueError(TOO_LONG)
    headings = _headings(header.number, filled.pop(header.number))
    above, rows, skipped = [], [], []
    for number, cells in filled.items():
        if _is_comment(cells):
            first = min(cells)
            meant = _under_headings(cells | {first: _uncommented(cells[first])}, headings)
            skipped.append(SkippedRow(number, cells[first], "a comment", meant))
        elif number < header.number:
            above.append(Row(number, _under_headings(cells, headings)))
        elif not all(map(MARKDOWN.fullmatch, cells.values())):
            rows.append(Row(number, _by_column(number, cells, headings)))
    _refuse_open_quote(text, header.separator, filled)
    title = list(filled[above[0].number].values()) if above else []
    if len(title) == 1:
        number, meant = above.pop(0)
        skipped.append(SkippedRow(number, title[0], "the title", meant))
    return Sheet(f"{header.separator} ".join(title), above, rows, skipped)


def could_be_the_table(text: str) -> bool:
    """Whether a workbook's sheet, as CSV, is a deck list or has a header, even a faulty one."""
    header = find_header(text, ",")
    return bool(header and (header.sure or len(header.columns) > 1)) or _is_deck_list(text)


def looks_like_a_table(text: str) -> bool:
    header = find_header(text, SEPARATORS)
    return bool(header and header.sure) or _is_deck_list(text)


def _is_deck_list(text: str) -> bool:
    return any(_listed(line.strip(PADDING)) for line in text[:HEADER_WITHIN].split("\n"))


def _read_deck_list(text: str) -> Sheet:
    """Read lines such as "4x Jab". The first may be a title, unless it begins with a digit."""
    stripped = enumerate((line.strip(PADDING) for line in text.split("\n")), 1)
    lines = list(islice(((number, line) for number, line in stripped if line), MOST_ROWS + 1))
    if len(lines) > MOST_ROWS:
        raise ValueError(TOO_LONG)
    title = ""
    rows: list[Row] = []
    skipped = []
    for number, line in lines:
        if COMMENT.match(line):
            skipped.append(SkippedRow(number, line, "a comment", _listed(_uncommented(line))))
        elif cells := _listed(line):
            rows.append(Row(number, cells))
        elif not (title or rows or line[0].isdigit()):
            title = line
            skipped.append(SkippedRow(number, line, "the title", _card_named_in(line)))
        else:
            raise ValueError(
                f"line {number}: {line[:30]!r} is not a number and a classic card, such as "
                "4x Jab; begin a comment with //, and put new cards in a table with a header"
            )
    return Sheet(title, [], rows, skipped)


def _listed(line: str) -> dict[str, str]:
    """The cells of a line such as "4x Jab". Any other line has none."""
    listed = DECK_LINE.fullmatch(line)
    if listed and find_card(listed[2]):
        return {"copies": listed[1], "name": listed[2].strip(PADDING)}
    return {}


def _card_named_in(title: str) -> dict[str, str]:
    """The classic card that a title names, as a row's cells. "Jab x4" may be meant as a card."""
    spelling = spelling_of(title[:LONGEST_CELL])
    return next(({"name": card.name} for card in CARDS if spelling_of(card.id) in spelling), {})


def _uncommented(text: str) -> str:
    return text.lstrip("#/" + PADDING)


def _under_headings(cells: dict[int, str], headings: dict[int, str]) -> dict[str, str]:
    """The cells of a row from outside the table, as they would be read in it."""
    filled = {column: cells[place] for place, column in headings.items() if cells.get(place)}
    return {
        column: cell if column == "text" else cell[:LONGEST_CELL] for column, cell in filled.items()
    }


def _is_comment(cells: dict[int, str]) -> bool:
    return bool(COMMENT.match(cells[min(cells)]))


def _refuse_open_quote(text: str, separator: str, filled: dict[int, dict[int, str]]) -> None:
    """Raise if a cell runs over several lines because a quote was left open.

    Notes may have several lines, but a stray quote would swallow the cards below it.
    """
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
    """Find the row, and the separator, that look most like a header.

    A row with `name` is preferred, then one that is not a comment, then the one with the most known
    headings.
    """
    best_fit, best = (False, False, 0), None
    for separator in separators:
        for number, cells in _filled_rows(text[:HEADER_WITHIN], separator):
            found = set(filter(None, map(_column_of, cells.values())))
            named = "name" in found
            fit = (named, not _is_comment(cells), len(found))
            if found and fit > best_fit:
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
    """Words that suggest the nearest column, or "".

    Only columns with the same first letter count, so "dmg" suggests damage but "image" does not.
    """
    word = spelling_of(heading[:LONGEST_CELL])
    alike = [column for column in COLUMNS if word.startswith(column[0])]
    near = difflib.get_close_matches(word, alike, n=1, cutoff=0.65)
    return f"; the nearest is {near[0]}" if near else ""


def _by_column(number: int, cells: dict[int, str], headings: dict[int, str]) -> dict[str, str]:
    for place, cell in cells.items():
        if place not in headings:
            raise ValueError(
                f"row {number}, column {_letters(place)}: {cell[:30]!r} has no heading above it; "
                "if it is the end of the cell before, put that whole cell in double quotes"
            )
        if headings[place] == "name" and COMMENT.match(cell):
            raise ValueError(
                f"row {number}, column name: to leave {cell[:30]!r} out, begin its row with //; "
                "if that is its name, put an apostrophe before it"
            )
        if headings[place] not in LONG_COLUMNS and ("\n" in cell or len(cell) > LONGEST_CELL):
            if "\n" in cell:
                fault = "runs over several lines; is a quote left open?"
            else:
                fault = "is too long"
            raise ValueError(f"row {number}, column {headings[place]}: the cell {fault}")
    return {headings[place]: cell for place, cell in cells.items()}


def _letters(place: int) -> str:
    """A column as a spreadsheet labels it: A to Z, then AA."""
    rest, last = divmod(place, len(ascii_uppercase))
    return (_letters(rest - 1) if rest else "") + ascii_uppercase[last]
