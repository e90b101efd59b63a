"""The program that `workbooks` runs and watches: it chooses a sheet, and turns it into CSV.

It reads a JSON line with the sheet that is asked for, then the workbook. It answers in JSON.
"""

import csv
import io
import json
import sys
from collections.abc import Iterable
from typing import Any

from littlegames.support.errors import BadInputError
from littlegames.support.text_files import MOST_CHARACTERS

from .sheets import HEADER_WITHIN, could_be_the_table
from .workbook_cells import Merge, Row, Worksheet, sheets_in


def answer(workbook: bytes, wanted: str | None) -> dict[str, Any]:
    """A `sheet` and its `text`, or else a `problem` and the `sheets` to choose from."""
    if wanted is None:
        problem, names = _candidates(workbook)
        if len(names) != 1:
            return {"problem": problem, "sheets": names}
        wanted = names[0]
    visible = []
    for sheet in sheets_in(workbook):
        if sheet.name.strip().casefold() == wanted.strip().casefold():
            return {"sheet": sheet.name, "text": _whole_sheet(sheet)}
        if sheet.visible:
            visible.append(sheet.name)
    return {"problem": f"there is no sheet {wanted[:40]!r}", "sheets": visible}


def _candidates(workbook: bytes) -> tuple[str, list[str]]:
    """The sheets that could be the table, and what to say unless there is exactly one."""
    tops = {
        sheet.name: _as_csv(_rows_within(HEADER_WITHIN, sheet.rows))
        for sheet in sheets_in(workbook)
        if sheet.visible
    }
    if names := [name for name, top in tops.items() if could_be_the_table(top)]:
        return "more than one sheet could be the card table", names
    problem = "no visible sheet has a header such as name,type,copies,damage"
    return problem, [name for name, top in tops.items() if top]


def _whole_sheet(sheet: Worksheet) -> str:
    rows = _rows_within(MOST_CHARACTERS, sheet.rows)
    if next(sheet.rows, None):
        raise BadInputError(
            f"sheet {sheet.name[:40]!r} is too large: the limit is {MOST_CHARACTERS:,} characters"
        )
    _fill_down(rows, sheet.merges())
    return _as_csv(rows)


def _rows_within(characters: int, rows: Iterable[Row]) -> dict[int, dict[int, str]]:
    """Take the filled rows, and stop after the one with which their CSV passes that length."""
    taken = {}
    length = 0
    for place, cells in rows:
        if cells:
            taken[place] = cells
            length += max(cells) + sum(map(len, cells.values()))
        if length + place > characters:  # Each row, even an empty one, has a line ending.
            break
    return taken


def _fill_down(rows: dict[int, dict[int, str]], merges: Iterable[Merge]) -> None:
    """Copy a merged cell's text into each row that it covers, except rows that are empty."""
    for column, places in merges:
        if text := rows.get(places.start, {}).get(column):
            for place in rows.keys() & places:
                rows[place][column] = text


def _as_csv(rows: dict[int, dict[int, str]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    previous = -1
    for place, cells in rows.items():
        text.write("\n" * (place - previous - 1))  # Messages must give the sheet's row numbers.
        writer.writerow(cells.get(column, "") for column in range(max(cells) + 1))
        previous = place
    return text.getvalue()


if __name__ == "__main__":
    asked_for = json.loads(sys.stdin.buffer.readline())
    try:
        print(json.dumps(answer(sys.stdin.buffer.read(), asked_for)))
    except BadInputError as error:
        print(json.dumps({"problem": str(error), "sheets": []}))
