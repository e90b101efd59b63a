"""Text files as people really save them."""

import codecs
import io
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TextIO

MOST_CHARACTERS = 2_000_000
MARKS = (  # UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
DOS_END_OF_FILE = "\x1a"


def _cp1252_fallback(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("littlegames-cp1252", _cp1252_fallback)


def open_text(path: Path) -> TextIO:
    """Open a file in whichever common encoding it has, with any line endings."""
    return _decoding(path.open("rb"))


def text_of(data: bytes) -> str:
    """The same for a file that arrives as bytes."""
    return _checked(_decoding(io.BufferedReader(io.BytesIO(data))).read(), "the file")


def _decoding(raw: "io.BufferedReader[Any]") -> TextIO:
    start = raw.peek(4)[:4]
    encoding = next((name for mark, name in MARKS if start.startswith(mark)), None)
    if encoding is None and b"\0" in start[:2]:
        encoding = "utf-16-be" if start[0] == 0 else "utf-16-le"
    if encoding:
        return io.TextIOWrapper(raw, encoding, errors="replace")
    return io.TextIOWrapper(raw, "utf-8-sig", errors="littlegames-cp1252")


def read_text(path: Path) -> str:
    """Read a whole file, refusing one past the size limit without reading the rest."""
    with open_text(path) as file:
        return _checked(file.read(MOST_CHARACTERS + 1), "the file")


def read_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Stream the lines that are not blank, with their numbers, from a file of any length."""
    with open_text(path) as file:
        yield from lines_of(file)


def lines_of(file: TextIO) -> Iterator[tuple[int, str]]:
    for number, line in enumerate(iter(lambda: file.readline(MOST_CHARACTERS + 1), ""), 1):
        if text := _checked(line, f"line {number}").rstrip():
            yield number, text


def _checked(text: str, what: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"{what} is too large: the limit is {MOST_CHARACTERS:,} characters")
    if "\0" in text.rstrip("\0"):
        raise ValueError(f"{what} is not plain text")
    return text.rstrip("\0" + DOS_END_OF_FILE).lstrip("\ufeff")
