"""A record's JSON as people paste and edit it, and what to call text that is not."""

import json
import re

from littlegames.support.errors import FieldError

from .decks import looks_like_a_deck

MOST_NESTING = 32
FENCE = "```"
STRING = r'"(?:[^"\\]|\\.)*+"?'
STRING_OR_BRACKET = re.compile(STRING + r"|[\[\]{}]", re.DOTALL)
STRING_OR_LAST_COMMA = re.compile(STRING + r"|,(?=\s*+(?:[\]}]|\Z))", re.DOTALL)
ANOTHER_RECORD = re.compile(r"[\s,]*(```[^`]*```\w*\s*)?\{")
NOT_A_RECORD = "it is JSON, but not a game's record"


def parse_object(text: str) -> dict[str, object]:
    """Read a JSON object, even with trailing commas or in a Markdown fence."""
    text = _unfenced(text)
    if not text.strip():
        raise ValueError("the file is empty")
    _check_nesting(text)
    try:
        value = _parse(text)
    except json.JSONDecodeError as error:
        raise _diagnose(text, error) from None
    except ValueError:
        raise ValueError("it holds a number that is too long") from None
    if isinstance(value, dict):
        return value
    if looks_like_a_deck(text):
        raise _a_deck()
    raise ValueError(f"{NOT_A_RECORD}, which must be an object; write many as one a line")


def _parse(text: str) -> object:
    try:
        return json.loads(text, parse_float=_whole_if_possible)
    except json.JSONDecodeError:
        # A space takes the comma's place, so that any other fault keeps its column.
        mended = STRING_OR_LAST_COMMA.sub(lambda token: " " if token[0] == "," else token[0], text)
        return json.loads(mended, parse_float=_whole_if_possible)


def _unfenced(text: str) -> str:
    """What stands inside a Markdown fence, on the same lines, or else the text itself."""
    before, fence, rest = text.partition(FENCE)
    if not fence or before.lstrip().startswith("{"):
        return text
    inside = rest.rpartition(FENCE)[0] or rest
    return "\n" * before.count("\n") + re.sub(r"\A`*[A-Za-z]*", "", inside).rstrip("`")


def _diagnose(text: str, error: json.JSONDecodeError) -> ValueError:
    place = f"line {error.lineno}, column {error.colno}"
    unread = text[error.pos :]
    if not text.lstrip().startswith("{"):
        if looks_like_a_deck(text):
            return _a_deck()
    elif error.msg == "Extra data":
        if ANOTHER_RECORD.match(unread):
            what = "it holds several records"
            return FieldError(
                f"{what}; choose one with --game N",
                "file",
                f"{what}; load a file that holds one of them",
            )
    elif not re.search(r"[\]},]", unread):
        return ValueError(f"it is cut off at {place}: the rest of the record is missing")
    return ValueError(f"it is not a record: bad JSON at {place} ({error.msg})")


def _a_deck() -> FieldError:
    what = "it is a deck, not a record"
    in_a_form = f"{what}; paste it into the Silly Card Game's own deck"
    return FieldError(f"{what}; `littlegames silly --deck` plays it", "file", in_a_form)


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
