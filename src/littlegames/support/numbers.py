"""Checks that turn a caller's numbers and booleans, such as NumPy's, into plain values."""

from math import inf
from operator import index
from typing import Any, SupportsIndex

from .errors import FieldError


def whole_number(name: str, value: object, least: int, most: float = inf) -> int:
    """Return `value` as an `int` from `least` to `most`, or raise an error with `name` in it."""
    if type(value) is not int:
        value = _plain(value)
    if type(value) is not int or not least <= value <= most:
        span = f"{least} up" if most == inf else f"{least} to {most}"
        raise FieldError.of_rule(name, f"must be a whole number from {span}, not {value!r:.40}")
    return value


def switch(name: str, value: object) -> bool:
    """Return `value` as a `bool`, or raise an error that names the setting."""
    value = _plain(value)
    if type(value) is not bool:
        raise FieldError.of_rule(name, f"must be true or false, not {value!r:.40}")
    return value


def _plain(value: Any) -> object:
    # This is a NumPy value or the like. A single number has an empty shape.
    if hasattr(value, "shape"):
        return value if value.shape else value.item()
    is_integer = isinstance(value, SupportsIndex) and not isinstance(value, bool)
    return index(value) if is_integer else value
