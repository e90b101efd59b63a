"""The card table in an .xlsx, .xls or .ods file.

Calamine lays out every cell up to a sheet's last, so one far cell can take all memory and abort
the process. This module therefore runs itself as another process, and watches it.
"""

import csv
import io
import json
import math
import re
import subprocess
import sys
import time
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any
from xml.etree import ElementTree

import psutil
from python_calamine import PasswordError, SheetVisibleEnum, load_workbook

from littlegames.support.errors import BadInputError

from .card_rows import is_card
from .files import MOST_CHARACTERS
from .sheets import NO_HEADER, TEXTS, find_header, read_sheet

MOST_UNPACKED, MOST_MEMORY = 50_000_000, 300_000_000  # bytes
MOST_SECONDS = 20
CURE = "delete any cell far from the table, or export its sheet as CSV UTF-8"
TOO_LARGE = f"the workbook is too large once unpacked; {CURE}"
UNREADABLE = f"it is not a sound .xlsx, .xls or .ods, or a sheet is far too large; {CURE}"
# Calamine reads a formula that failed, or was never worked out, as a blank, which would make
# another card. So such cells are first turned into values that it does report.
XML_FAILURES = {
    rb'(<c [^<>]{0,99}t=)"e"': rb'\1"str"',
    rb'(<c r="\w+"(?: s="\d+")?)(?: t="n")?><f[^<>]*>(?:[^<]*</f>)?(?:<v ?/>|<v></v>)?</c>': (
        rb'\1 t="str"><v>#UNCALCULATED!</v></c>'
    ),
    rb'office:string-value="" calcext:value-type="error"': b"",
}
XLS_FAILURE = re.compile(rb"(?<=\x06\x00.{8})\x02\x00.\x00\x00\x00\xff\xff", re.DOTALL)
NOT_A_NUMBER = bytes.fromhex("000000000000f87f")
ODS = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Corners = tuple[tuple[int, int], tuple[int, int]]  # the first cell and the last, by row and column


def table_in(workbook: bytes) -> tuple[str, str]:
    """The name of the first sheet with a header, and its cells as CSV. Raises `ValueError`."""
    with TemporaryFile() as given, TemporaryFile() as answer:
        given.write(workbook)
        given.seek(0)
        command = [sys.executable, "-P", "-m", __name__]
        reader = psutil.Popen(command, stdin=given, stdout=answer, stderr=subprocess.DEVNULL)
        _wait_within_limits(reader)
        if status := reader.wait():
            raise ValueError(UNREADABLE if status == 1 else TOO_LARGE)  # 1 is an exception's.
        answer.seek(0)
        found = json.load(answer)
    if isinstance(found, str):
        raise ValueError(found)
    return found[0], found[1]


def _wait_within_limits(reader: psutil.Popen) -> None:
    deadline = time.monotonic() + MOST_SECONDS
    with suppress(psutil.NoSuchProcess):
        while reader.poll() is None:
            # On Windows, a virtual environment's Python starts the real one.
            family = [*reader.children(), reader] if psutil.WINDOWS else [reader]
            used = sum(each.memory_info().rss for each in family)
            if used > MOST_MEMORY or time.monotonic() > deadline:
                for each in family:
                    each.kill()
            time.sleep(0.02)


def _first_table(workbook: bytes) -> tuple[str, str]:
    """A cover or a log may say "Name" or "Notes" too, so such a header must have cards below."""
    doubtful = []
    for name, text in _sheets(_with_failures_shown(workbook)):
        if header := find_header(text, ","):
            if header.columns - {*TEXTS} > {"name"} or _has_a_card(text):
                return name, text
            doubtful.append((header.sure, name, text))
    if not doubtful:
        raise BadInputError(NO_HEADER)
    return max(doubtful, key=lambda sheet: sheet[0])[1:]


def _has_a_card(text: str) -> bool:
    try:
        return any(is_card(row.cells) for row in read_sheet(text).rows)
    except ValueError:
        return False


def _with_failures_shown(workbook: bytes) -> bytes:
    if not workbook.startswith(b"PK"):
        return XLS_FAILURE.sub(NOT_A_NUMBER, workbook)
    changed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook)) as old, zipfile.ZipFile(changed, "w") as new:
        if sum(each.file_size for each in old.infolist()) > MOST_UNPACKED:
            raise BadInputError(TOO_LARGE)
        for name in old.namelist():
            part = old.read(name)
            for failure, shown in XML_FAILURES.items():
                part = re.sub(failure, shown, part)
            new.writestr(name, part)
    return changed.getvalue()


def _sheets(workbook: bytes) -> Iterator[tuple[str, str]]:
    book = load_workbook(io.BytesIO(workbook))
    for each in book.sheets_metadata:
        if each.visible == SheetVisibleEnum.Visible:
            sheet = book.get_sheet_by_name(each.name)
            rows, merged = sheet.to_python(skip_empty_area=False), sheet.merged_cell_ranges
            _fill_down(rows, _merged_in_ods(workbook, each.name) if merged is None else merged)
            text = io.StringIO()
            writer = csv.writer(text, lineterminator="\n")
            for row in rows:
                writer.writerow(map(_as_shown, row))
                if text.tell() > MOST_CHARACTERS:
                    raise BadInputError(TOO_LARGE)
            yield each.name, text.getvalue()


def _fill_down(rows: list[list[Any]], merged: Iterable[Corners]) -> None:
    """A merged cell holds for each of its rows, unless that row has nothing of its own."""
    filled = [any(cell != "" for cell in row) for row in rows]
    for (top, left), (bottom, _) in merged:
        for number in range(top + 1, min(bottom + 1, len(rows))):
            if filled[number] and left < len(rows[top]):
                rows[number][left] = rows[top][left]


def _merged_in_ods(workbook: bytes, sheet: str) -> Iterator[Corners]:
    """Calamine lists merged cells only for the other two kinds of file."""
    content = ElementTree.fromstring(zipfile.Path(io.BytesIO(workbook), "content.xml").read_bytes())
    table = next(each for each in content.iter(f"{ODS}table") if each.get(f"{ODS}name") == sheet)
    top = 0
    for row in table.iter(f"{ODS}table-row"):
        left = 0
        for cell in row:
            yield (top, left), (top + int(cell.get(f"{ODS}number-rows-spanned", 1)) - 1, left)
            left += int(cell.get(f"{ODS}number-columns-repeated", 1))
        top += int(row.get(f"{ODS}number-rows-repeated", 1))


def _as_shown(cell: object) -> str:
    if isinstance(cell, float):  # A spreadsheet shows 15 digits, so 0.1 * 30 is 3.
        return "#ERROR!" if math.isnan(cell) else f"{cell:.15g}"
    return str(cell)


if __name__ == "__main__":
    try:
        print(json.dumps(_first_table(sys.stdin.buffer.read())))
    except PasswordError:
        print(json.dumps("the workbook has a password; save a copy without one"))
    except BadInputError as error:
        print(json.dumps(str(error)))
