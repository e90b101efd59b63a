"""Numbers and switches from other people's programs, NumPy's among them, as plain values."""

from math import inf
from operator import index
from typing import Any, SupportsIndex

from .errors import FieldError


def whole_number(name: str, value: object, least: int, most: float = inf) -> int:
    """Raises a `ValueError` that names the setting, unless `value` is such a number."""
    if type(value) is not int:
        value = _plain(value)
    if type(value) is not int or not least <= value <= most:
        span = f"{least} up" if most == inf else f"{least} to {most}"
        raise FieldError.of_rule(name, f"must be a whole number from {span}, not {value!r:.40}")
    return value


def switch(name: str, value: object) -> bool:
    if type(value := _plain(value)) is not bool:
        raise FieldError.of_rule(name, f"must be true or false, not {value!r:.40}")
    return value


def _plain(value: Any) -> object:
    if hasattr(value, "shape"):  # An array of one value has no dimensions.
        return value if value.shape else value.item()
    is_integer = isinstance(value, SupportsIndex) and not isinstance(value, bool)
    return index(value) if is_integer else value
