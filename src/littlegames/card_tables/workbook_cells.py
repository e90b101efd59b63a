"""The sheets of an .xlsx, .xls or .ods file, with each cell as text.

A formula that failed, or was never calculated, must not read as a blank, since that would make a
different card. It reads as an error such as #DIV/0!, which the table's reader refuses.

Rows are read only as they are asked for, so a large sheet that is not the table costs little.
"""

import datetime
import io
import sys
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

import xlrd
from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet.cell_range import CellRange

from littlegames.support.errors import BadInputError

from .sheets import FAILED_FORMULA, UNCALCULATED

MOST_UNPACKED = 50_000_000  # bytes
HAS_PASSWORD = "the workbook has a password; save a copy without one"
OFFICE, STYLE, TABLE, TEXT, MANIFEST = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text", "manifest")
)
LIBRE_OFFICE = "{urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0}"

Row = tuple[int, dict[int, str]]  # its place, and its filled cells by place, both counted from 0


class Merge(NamedTuple):
    """A merged cell, by its first column and the rows that it covers."""

    column: int
    rows: range


class Worksheet(NamedTuple):
    """One sheet of a workbook. It can be read only until the next sheet is asked for."""

    name: str
    visible: bool
    rows: Iterator[Row]  # Empty rows may be left out.
    merges: Callable[[], Iterable[Merge]]  # Call it after reading the rows.


def sheets_in(workbook: bytes) -> Iterator[Worksheet]:
    """A workbook's sheets. Its bytes tell the format, since an upload or a pipe has no name."""
    if not workbook.startswith(b"PK"):
        return _xls_sheets(workbook)
    archive = ZipFile(io.BytesIO(workbook))
    if "xl/workbook.bin" in archive.namelist():
        raise BadInputError("an .xlsb workbook cannot be read; save it as .xlsx")
    if sum(each.file_size for each in archive.infolist()) > MOST_UNPACKED:
        raise BadInputError(
            f"the workbook is over {MOST_UNPACKED // 10**6} MB once unpacked; "
            "export the table's sheet as CSV UTF-8"
        )
    return _ods_sheets(archive) if "mimetype" in archive.namelist() else _xlsx_sheets(workbook)


def _as_text(value: object) -> str:
    if isinstance(value, float):  # A spreadsheet shows 15 digits, so 0.1 * 30 is 3.
        return f"{value:.15g}"
    if isinstance(value, datetime.datetime):
        return str(value).removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def _as_error(shown: str) -> str:
    """An error in a form that the table's reader knows. Err:502 would pass for a name."""
    return shown if FAILED_FORMULA.fullmatch(shown) else "#ERROR!"


def _filled(cells: Iterable[str]) -> dict[int, str]:
    return {place: cell for place, cell in enumerate(cells) if cell}


def _xlsx_sheets(workbook: bytes) -> Iterator[Worksheet]:
    """Open the file twice, since openpyxl gives a cell's saved value or its formula, not both."""
    values, formulas = (
        ExcelReader(io.BytesIO(workbook), read_only=True, data_only=data_only, keep_links=False)
        for data_only in (True, False)
    )
    values.read()
    formulas.read()
    parts = {sheet.name: link.target for sheet, link in values.parser.find_sheets()}
    for sheet in values.wb.worksheets:
        rows = _xlsx_rows(sheet, formulas.wb[sheet.title])
        merges = partial(_xlsx_merges, values.archive, parts[sheet.title])
        yield Worksheet(sheet.title, sheet.sheet_state == "visible", rows, merges)


def _xlsx_rows(values: Any, formulas: Any) -> Iterator[Row]:
    for sheet in values, formulas:
        sheet.reset_dimensions()  # Some programs state too small a size, which would drop cards.
    for place, (saved, typed) in enumerate(zip(values.rows, formulas.rows, strict=True)):
        if saved:
            yield place, _filled(map(_xlsx_text, saved, typed))


def _xlsx_text(saved: Any, typed: Any) -> str:
    if saved.data_type == "e":
        return _as_error(str(saved.value))
    # A formula whose result is empty text has no value either, but it has the type "str".
    if typed.data_type == "f" and saved.value is None and saved.data_type != "str":
        return UNCALCULATED
    return _as_text(saved.value)


def _xlsx_merges(archive: ZipFile, part: str) -> Iterator[Merge]:
    """Read merged cells from the XML, since openpyxl would have to load every sheet whole."""
    for _, element in iterparse(archive.open(part)):
        if element.tag.endswith("}mergeCell"):
            area = CellRange(element.attrib["ref"])
            yield Merge(area.min_col - 1, range(area.min_row - 1, area.max_row))
        element.clear()


def _xls_sheets(workbook: bytes) -> Iterator[Worksheet]:
    # An .xlsx with a password is wrapped in the same kind of container as an .xls.
    container = xlrd.compdoc.CompDoc(workbook, logfile=sys.stderr)
    if any(entry.name == "EncryptedPackage" for entry in container.dirlist):
        raise BadInputError(HAS_PASSWORD)
    try:
        book = xlrd.open_workbook(
            file_contents=workbook,
            logfile=sys.stderr,
            formatting_info=True,  # Merged cells are listed only with this.
            on_demand=True,
            ragged_rows=True,
        )
    except xlrd.XLRDError as error:
        if "encrypted" in str(error):
            raise BadInputError(HAS_PASSWORD) from None
        raise
    for sheet in book:
        rows = (_filled(_xls_text(cell, book.datemode) for cell in row) for row in sheet)
        merges = [Merge(left, range(top, end)) for top, end, left, _ in sheet.merged_cells]
        yield Worksheet(sheet.name, sheet.visibility == 0, enumerate(rows), merges.copy)
        book.unload_sheet(sheet.name)


def _xls_text(cell: Any, date_mode: int) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return _as_error(xlrd.error_text_from_code.get(cell.value, ""))
    if cell.ctype == xlrd.XL_CELL_DATE:
        return _as_text(xlrd.xldate_as_datetime(cell.value, date_mode))
    return _as_text(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)


def _ods_sheets(archive: ZipFile) -> Iterator[Worksheet]:
    """Stream the XML, since the whole tree of a large sheet would pass the memory limit."""
    manifest = iterparse(archive.open("META-INF/manifest.xml"))
    if any(element.tag == f"{MANIFEST}encryption-data" for _, element in manifest):
        raise BadInputError(HAS_PASSWORD)
    for (name, visible), group in groupby(_ods_row_elements(archive), key=lambda each: each[0]):
        merges: list[Merge] = []
        yield Worksheet(name, visible, _ods_rows((row for _, row in group), merges), merges.copy)


def _ods_row_elements(archive: ZipFile) -> Iterator[tuple[tuple[str, bool], Element]]:
    """Every row of the file, with the name of its sheet and whether that sheet is visible."""
    hidden_styles = set()
    name, visible = "", False
    for event, element in iterparse(archive.open("content.xml"), ("start", "end")):
        if event == "start":
            if element.tag == f"{TABLE}table":
                name = element.get(f"{TABLE}name", "")
                visible = element.get(f"{TABLE}style-name") not in hidden_styles
        elif element.tag == f"{TABLE}table-row":
            yield (name, visible), element
            element.clear()
        elif element.tag == f"{STYLE}style" and any(
            each.get(f"{TABLE}display") == "false" for each in element
        ):
            hidden_styles.add(element.get(f"{STYLE}name"))


def _ods_rows(rows: Iterable[Element], merges: list[Merge]) -> Iterator[Row]:
    """Yield the rows, and add the merged cells that they hold to `merges`."""
    top = 0
    for row in rows:
        cells: dict[int, str] = {}
        left = 0
        for cell in row:
            width = int(cell.get(f"{TABLE}number-columns-repeated", 1))
            if text := _ods_text(cell):
                cells |= dict.fromkeys(range(left, left + width), text)
            if spanned := cell.get(f"{TABLE}number-rows-spanned"):
                merges.append(Merge(left, range(top, top + int(spanned))))
            left += width
        height = int(row.get(f"{TABLE}number-rows-repeated", 1))
        if cells:
            yield from ((place, dict(cells)) for place in range(top, top + height))
        top += height


def _ods_text(cell: Element) -> str:
    paragraphs = cell.findall(f"{TEXT}p")
    shown = "\n".join(map(_ods_words, paragraphs))
    kind = cell.get(f"{LIBRE_OFFICE}value-type") or cell.get(f"{OFFICE}value-type")
    if kind == "error" or FAILED_FORMULA.fullmatch(shown):
        return _as_error(shown)
    if number := cell.get(f"{OFFICE}value"):
        return _as_text(float(number))
    if value := cell.get(f"{OFFICE}{kind}-value"):  # a string, a boolean, a date or a time
        return value
    if f"{TABLE}formula" in cell.attrib and not (kind == "string" or paragraphs):
        return UNCALCULATED
    return shown


def _ods_words(element: Element) -> str:
    """A paragraph's text. In .ods, runs of spaces, tabs and line breaks are XML elements."""
    if element.tag == f"{TEXT}s":
        return " " * int(element.get(f"{TEXT}c", 1))
    start = {f"{TEXT}tab": "\t", f"{TEXT}line-break": "\n"}.get(element.tag, element.text or "")
    return start + "".join(_ods_words(child) + (child.tail or "") for child in element)
