"""From a file to a record's JSON, and from its fields to checked values."""

import json
import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, TypeVar

from littlegames.support.errors import blame
from littlegames.support.names import check_name

from .files import read_lines, read_text
from .lenient_json import parse_object

T = TypeVar("T")
Record = dict[str, Any]

FORMAT = 1
FORMAT_WITH_CARDS = 2  # only for Mind Reading decks that `basics` and `specials` cannot give
KINDS = {dict: "an object", list: "a list", str: "text", int: "a whole number"}
WRAPPING = re.compile(r"```+\w*|\[|\]")  # a Markdown fence or a list, around records


def read_record(path: str | Path, game: int | None = None) -> Record:
    """Read a record file, or the record numbered `game` (from 1) of a JSON Lines file.

    Raises `ValueError` if there is no such JSON. `replay` checks it against the rules.
    """
    with blame(path):
        if game is None:
            return parse_record(read_text(Path(path)))
        games = 0
        for games, (_, text) in enumerate(record_texts(Path(path)), 1):
            if games == game:
                return parse_record(text)
        raise ValueError(f"there is no game {game}: the file has {games}")


def record_texts(path: Path) -> Iterator[tuple[int, str]]:
    """Stream the records of a JSON Lines file as text, each with the number of its line.

    One record laid out over many lines counts as a file of one.
    """
    lines = (each for each in read_lines(path) if not WRAPPING.fullmatch(each[1]))
    for index, (number, text) in enumerate(lines):
        if index == 0 and text == "{" and path.is_file():
            yield number, read_text(path)
            return
        yield number, text


def parse_record(text: str) -> Record:
    """Read a record's JSON. `replay` checks what it says."""
    return parse_object(text)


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


def rules_in(record: Record, known: Collection[str]) -> dict[str, Any]:
    """The house rules that this version knows; others are ignored, like any unknown key."""
    rules = expect(record.get("rules", {}), dict, '"rules"')
    return {name: value for name, value in rules.items() if name in known}


def check_result(record: Record, actual: Record | None) -> None:
    """Make sure that the record's result is the one that its moves lead to."""
    claimed = record.get("result")
    if claimed is not None and actual is not None:
        claimed = {key: expect(claimed, dict, '"result"').get(key) for key in actual}
    if json.dumps(claimed) != json.dumps(actual):  # As text, or true would pass for 1.
        truth = f"give {json.dumps(actual)}" if actual else "leave the game unfinished"
        raise ValueError(
            f"the result is given as {json.dumps(claimed):.120}, but the rules {truth}"
        )
