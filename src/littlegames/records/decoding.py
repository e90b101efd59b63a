"""A record's JSON, read by the standard decoder, and what to say when it cannot be read."""

import json
import re

MOST_NESTING = 32
NOT_A_RECORD = "it is JSON, but not a game's record"
TOO_DEEP = f"it is nested too deeply: the limit is {MOST_NESTING} levels"
MOST_QUOTED = 30  # characters of a line that is no record

TRAILING_COMMA = re.compile(r",(?=\s*+[\]}])")
# Strings are matched too, so that a comma inside one is left alone.
STRING_OR_TRAILING_COMMA = re.compile(rf'("(?:[^"\\\n]|\\.)*+"?)|{TRAILING_COMMA.pattern}')


def without_trailing_commas(text: str) -> str:
    """Allow `[1, 2,]`, which JSON forbids, but which a student's loop often writes.

    A space takes the comma's place, so that any other fault keeps its column.
    """
    if not TRAILING_COMMA.search(text):
        return text
    return STRING_OR_TRAILING_COMMA.sub(lambda found: found[1] or " ", text)


def parse_object(text: str, line: int) -> dict[str, object]:
    """Read a record's text, which begins on `line` of its file.

    Raises `ValueError` with the cause and the place.
    """
    if not text.startswith("{"):
        quoted = text if len(text) <= MOST_QUOTED else f"{text[:MOST_QUOTED]}..."
        raise ValueError(f"it is not a record: line {line} reads {quoted!r}")
    try:
        record: dict[str, object] = json.loads(text, parse_float=_whole_if_possible)
    except json.JSONDecodeError as error:
        raise ValueError(_explain(error, line)) from None
    except ValueError:
        raise ValueError("it holds a number that is too long") from None
    except RecursionError:
        raise ValueError(TOO_DEEP) from None
    _check_nesting(record)
    return record


def _whole_if_possible(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _explain(error: json.JSONDecodeError, first_line: int) -> str:
    place = f"line {first_line + error.lineno - 1}, column {error.colno}"
    # A record may be cut in the middle of a word, such as `null`, and the decoder stops before it.
    is_in_last_value = not re.search(r"[\]},]", error.doc[error.pos :])
    if error.msg.startswith("Unterminated") or (is_in_last_value and error.msg != "Extra data"):
        return f"it is cut off at {place}: the rest of the record is missing"
    return f"it is not a record: bad JSON at {place} ({error.msg})"


def _check_nesting(record: dict[str, object]) -> None:
    """The decoder goes deeper than the code that later prints or compares a value may."""
    level: list[dict[str, object] | list[object]] = [record]
    for _ in range(MOST_NESTING):
        members = (each.values() if isinstance(each, dict) else each for each in level)
        level = [value for each in members for value in each if isinstance(value, (dict, list))]
        if not level:
            return
    raise ValueError(TOO_DEEP)
