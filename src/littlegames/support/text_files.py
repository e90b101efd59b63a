"""Text files: Unicode, with any line endings. Any other encoding is refused, never guessed at."""

import codecs
import io
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import TextIO

MOST_CHARACTERS = 2_000_000
MOST_BYTES = 4 * (MOST_CHARACTERS + 1)  # enough for UTF-32 and its byte order mark
# The first bytes of .xlsx and .ods files, and those of .xls files.
WORKBOOK_MARKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
UTF_16_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
CONTROL_BYTE = re.compile(rb"[\x00-\x08]")  # Text in an older encoding has none of these.
DOS_END_OF_FILE = "\x1a"
SAVE_AS_UTF8 = "save the file as UTF-8 (from a spreadsheet, as CSV UTF-8)"


def read_bytes(path: Path) -> bytes:
    """Read a whole file, refusing one past the size limit without reading the rest."""
    with path.open("rb") as file:
        if len(data := file.read(MOST_BYTES + 1)) > MOST_BYTES:
            raise _too_large("the file")
    return data


def read_text(path: Path) -> str:
    return text_of(read_bytes(path))


def text_of(data: bytes, cure: str = SAVE_AS_UTF8) -> str:
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise _not_unicode(error, 1, cure) from None
    return _checked(io.StringIO(text, newline=None).read(), "the file")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Stream the lines that are not blank, with their numbers, from a file of any length."""
    with path.open("rb") as raw, io.TextIOWrapper(raw, json.detect_encoding(raw.peek())) as file:
        yield from lines_of(file)


def lines_of(file: TextIO) -> Iterator[tuple[int, str]]:
    number = 0
    try:
        for number, line in enumerate(iter(lambda: file.readline(MOST_CHARACTERS + 1), ""), 1):
            if text := _checked(line, f"line {number}").rstrip():
                yield number, text
    except UnicodeDecodeError as error:
        raise _not_unicode(error, number + 1, SAVE_AS_UTF8) from None


def _not_unicode(error: UnicodeDecodeError, first_line: int, cure: str) -> ValueError:
    """Explain a failure to decode. `first_line` is the line on which the error's bytes begin."""
    if error.object.startswith(WORKBOOK_MARKS):
        return ValueError("it is a workbook, such as a card table, or an archive, and not text")
    unmarked_start = first_line == 1 and not error.object.startswith(UTF_16_MARKS)
    if unmarked_start and CONTROL_BYTE.search(error.object):
        return ValueError("it is not plain text, but a picture or another kind of binary file")
    before = error.object[: error.start].decode(error.encoding)
    line = first_line + len(re.findall(r"\r\n?|\n", before))
    return ValueError(f"line {line} is not Unicode text; {cure}")


def _too_large(what: str) -> ValueError:
    return ValueError(f"{what} is too large: the limit is {MOST_CHARACTERS:,} characters")


def _checked(text: str, what: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise _too_large(what)
    if "\0" in text.rstrip("\0"):
        raise ValueError(f"{what} is not plain text")
    return text.rstrip("\0" + DOS_END_OF_FILE).lstrip("\ufeff")
