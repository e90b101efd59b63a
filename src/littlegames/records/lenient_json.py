"""A record's JSON as people edit it, and what to call text that is not."""

import json
import re

MOST_NESTING = 32
STRING = r'"(?:[^"\\]|\\.)*+"?'
STRING_OR_BRACKET = re.compile(STRING + r"|[\[\]{}]", re.DOTALL)
STRING_OR_LAST_COMMA = re.compile(STRING + r"|,(?=\s*+(?:[\]}]|\Z))", re.DOTALL)
NOT_A_RECORD = "it is JSON, but not a game's record"


def parse_object(text: str, line: int) -> dict[str, object]:
    """Read a JSON object, even with trailing commas. It begins on `line` of its file."""
    _check_nesting(text)
    # A space takes the comma's place, so that any other fault keeps its column.
    mended = STRING_OR_LAST_COMMA.sub(lambda token: " " if token[0] == "," else token[0], text)
    try:
        value = json.loads(mended, parse_float=_whole_if_possible)
    except json.JSONDecodeError as error:
        place = f"line {line + error.lineno - 1}, column {error.colno}"
        ends_early = error.msg != "Extra data" and not re.search(r"[\]},]", text[error.pos :])
        if text.startswith("{") and ends_early:
            raise ValueError(
                f"it is cut off at {place}: the rest of the record is missing"
            ) from None
        raise ValueError(f"it is not a record: bad JSON at {place} ({error.msg})") from None
    except ValueError:
        raise ValueError("it holds a number that is too long") from None
    if not isinstance(value, dict):
        raise ValueError(f"{NOT_A_RECORD}, which must be an object")
    return value


def _whole_if_possible(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number


def _check_nesting(text: str) -> None:
    depth = 0
    for token in STRING_OR_BRACKET.finditer(text):
        first = text[token.start()]
        depth += (first in "[{") - (first in "]}")
        if depth > MOST_NESTING:
            raise ValueError(f"it is nested too deeply: the limit is {MOST_NESTING} levels")
