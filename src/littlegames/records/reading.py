"""From a file to a record's JSON, and from its fields to checked values."""

import io
import json
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from littlegames.support.errors import FieldError, blame
from littlegames.support.names import check_name
from littlegames.support.numbers import whole_number
from littlegames.support.text_files import lines_of, read_lines

from .decoding import parse_object
from .splitting import Lines, split_records

T = TypeVar("T")
Record = dict[str, Any]
"""A game's record: the JSON object of a record file, as a plain dictionary."""

FORMAT = 1
FORMAT_WITH_CARDS = 2  # only for Mind Reading decks that `basics` and `specials` cannot give
FORMAT_WITH_TEXT = 3  # only for cards that do more than their figures say
FORMATS = (FORMAT, FORMAT_WITH_CARDS, FORMAT_WITH_TEXT)
KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}


class Entry(NamedTuple):
    """One record of a file, not yet parsed, so that a bad one spoils no other."""

    number: int  # from 1, as `--game` counts
    line: int
    text: str

    def record(self) -> Record:
        return parse_object(self.text, self.line)


def entries_in(path: Path) -> Iterator[Entry]:
    """Stream the records of a file of any length. Raises `ValueError` if it has none."""
    return _entries(read_lines(path))


def read_record(path: str | Path, game: int | None = None) -> Record:
    """Read a file's only record or, from a file of many, the one numbered `game` (from 1).

    Raises `ValueError` if there is no such record. Use `replay` to check it against the rules.
    """
    with blame(path):
        entries = entries_in(Path(path))
        if game is None:
            return _only(entries)
        for entry in entries:
            if entry.number == game:
                return entry.record()
        raise ValueError(f"there is no game {game}: the file has {entry.number}")


def parse_record(text: str) -> Record:
    """As `read_record`, for a file's text."""
    return _only(_entries(lines_of(io.StringIO(text, newline=None))))


def _entries(lines: Lines) -> Iterator[Entry]:
    number = 0
    for number, (line, text) in enumerate(split_records(lines), 1):
        yield Entry(number, line, text)
    if not number:
        raise ValueError("the file is empty of records")


def _only(entries: Iterator[Entry]) -> Record:
    record = next(entries).record()
    if another := next(entries, None):
        if not another.text.startswith("{"):
            raise ValueError(f"line {another.line} has text after the end of the record")
        what = "it holds several records"
        cure, in_a_form = "`replay` and `review` take one with --game N", "load one of them alone"
        raise FieldError(f"{what}; {cure}", "file", f"{what}; {in_a_form}")
    return record


def expect(value: object, kind: type[T], name: str) -> T:
    """Return `value` if it is of the JSON type `kind`."""
    if type(value) is not kind:
        found = "is missing" if value is None else f"is {json.dumps(value):.40}"
        raise ValueError(f"{name} must be {KINDS[kind]}, but {found}")
    return value


def pair(value: object, name: str) -> list[Any]:
    """Return `value` if it is a list with an entry for each seat."""
    entries = expect(value, list, name)
    if len(entries) != 2:
        raise ValueError(f"{name} must have two entries, one a seat, but has {len(entries)}")
    return entries


def names_in(record: Record) -> list[str]:
    """The players' names, fit to print."""
    names = pair(record.get("players"), '"players"')
    with blame('"players"'):
        return [check_name(expect(name, str, "a name")) for name in names]


def seat_in(record: Record, otherwise: int = 0) -> int:
    """The seat whose record this is. A player's export names one; other records do not."""
    seat = record.get("seat")
    return otherwise if seat is None else whole_number('"seat"', seat, 0, 1)


def rules_in(record: Record, known: Collection[str]) -> dict[str, Any]:
    """The house rules that this version knows; others are ignored, like any unknown key."""
    rules = expect(record.get("rules", {}), dict, '"rules"')
    return {name: value for name, value in rules.items() if name in known}


def check_result(record: Record, actual: Record | None) -> None:
    """Make sure that the record's result is the one that its moves lead to."""
    claimed = record.get("result")
    if claimed is not None and actual is not None:
        claimed = {key: expect(claimed, dict, '"result"').get(key) for key in actual}
    # They are compared as text, since in Python True equals 1.
    if json.dumps(claimed) != json.dumps(actual):
        truth = f"give {json.dumps(actual)}" if actual else "leave the game unfinished"
        raise ValueError(
            f"the result is given as {json.dumps(claimed):.120}, but the rules {truth}"
        )
