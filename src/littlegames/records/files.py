"""Text files as people really save them, and writes that never leave half a file."""

import codecs
import errno
import io
import itertools
import os
from collections.abc import Iterator
from contextlib import contextmanager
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
        for number, line in enumerate(iter(lambda: file.readline(MOST_CHARACTERS + 1), ""), 1):
            if text := _checked(line, f"line {number}").strip():
                yield number, text


def _checked(text: str, what: str) -> str:
    if len(text) > MOST_CHARACTERS:
        raise ValueError(f"{what} is too large: the limit is {MOST_CHARACTERS:,} characters")
    if "\0" in text.rstrip("\0"):
        raise ValueError(f"{what} is not plain text")
    return text.rstrip("\0" + DOS_END_OF_FILE).lstrip("\ufeff")


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write a file that appears whole when the block ends, or not at all."""
    if path.exists() and not path.is_file():  # A device or pipe must not be renamed over.
        with path.open("w", encoding="utf-8") as device:
            yield device
        return
    path = path.resolve()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(errno.EACCES, "the file is read-only")
    draft = path.with_name(f".{path.name[:100]}.{os.getpid()}.tmp")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def next_free(path: Path) -> Path:
    """Find the first of game-2.json, game-3.json and so on that does not exist."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in names if not os.path.lexists(name))


def set_aside(path: Path) -> Path | None:
    """Copy a file that is about to be replaced, and tell where; None if nothing is at stake."""
    if not path.is_file() or not path.stat().st_size:
        return None
    backup = path.with_name(path.name + ".bak")
    if os.path.lexists(backup):
        backup = next_free(backup)
    backup.write_bytes(path.read_bytes())
    return backup
