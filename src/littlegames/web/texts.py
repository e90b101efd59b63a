"""JSON text, made quickly, as every move needs several."""

from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

import orjson

T = TypeVar("T")


def as_json(value: object) -> str:
    return orjson.dumps(value).decode()


def merged(first: str, second: str) -> str:
    """Two JSON objects as one."""
    return f"{first.removesuffix('}')},{second.removeprefix('{')}"


class GrowingList(Generic[T]):
    """The text of a list that is only ever added to, so that each item is written once."""

    def __init__(self, entry_for: Callable[[T], object]) -> None:
        self._entry_for, self._text, self._written = entry_for, b"", 0

    def of(self, items: Sequence[T]) -> orjson.Fragment:
        for item in items[self._written :]:
            self._text += b"," + orjson.dumps(self._entry_for(item))
        self._written = len(items)
        return orjson.Fragment(b"[%b]" % self._text[1:])
