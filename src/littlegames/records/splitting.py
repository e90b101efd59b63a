"""Finding a file's records: one or many, a line each or laid out, in a list or in Markdown."""

import re
from collections.abc import Iterator
from itertools import chain, islice

from littlegames.card_tables.sheets import looks_like_a_table
from littlegames.support.errors import FieldError
from littlegames.support.text_files import MOST_CHARACTERS

from .decks import looks_like_a_deck
from .lenient_json import STRING

Lines = Iterator[tuple[int, str]]  # text, with the number of the line on which it begins

MOST_NOTES = 1000  # lines above the first fence
OPENING = re.compile(r"\s*(\[\s*$|\[?\s*\{)")
RECORD_START = re.compile(r'\s*\{\s*("|$)')
BETWEEN = re.compile(r"[\s,\[\]]*")
STRING_OR_BRACE = re.compile(STRING + r"|[{}]")
STRING_OR_FENCE = re.compile(STRING + r"|(```+[A-Za-z]*)")


def split_records(lines: Lines) -> Lines:
    """Yield the text of each record, and of whatever stands where a record should."""
    first = last = depth = 0
    held = ""  # the start of a record whose braces are still open
    for number, line, among_notes in _unfenced(lines):
        if among_notes and not held and not RECORD_START.match(line):
            continue
        if line.startswith("{") and line.count('"format"') == line.count('"game"') == 1:
            if held:  # It was cut off, and must not swallow the records below it.
                yield first, held
                held, depth = "", 0
            if line.endswith("}") and line.count("{") == line.count("}"):
                yield number, line  # The usual line needs no closer look.
                continue
        start = 0 if held else _next_record(line, 0)
        while start < len(line):
            if not held:
                first = last = number
            end, depth = _end_of_record(line, start, depth)
            held, last = held + "\n" * (number - last) + line[start:end], number
            if len(held) > MOST_CHARACTERS:
                raise ValueError(
                    f"line {first} begins a record of over {MOST_CHARACTERS:,} characters"
                )
            if not depth:
                yield first, held
                held = ""
            start = _next_record(line, end)
    if held:
        yield first, held


def _next_record(line: str, start: int) -> int:
    gap = BETWEEN.match(line, start)
    return gap.end() if gap else start


def _end_of_record(line: str, start: int, depth: int) -> tuple[int, int]:
    """Where on this line a record ends, and how many of its braces are open there.

    Stray text runs to the end of its line, so that one bad line is one fault.
    """
    if depth or line[start] == "{":
        for token in STRING_OR_BRACE.finditer(line, start):
            depth += (token[0] == "{") - (token[0] == "}")
            if not depth:
                after = _next_record(line, token.end())
                stray = after < len(line) and line[after] != "{"
                return len(line) if stray else token.end(), 0
    return len(line), depth


def _unfenced(lines: Lines) -> Iterator[tuple[int, str, bool]]:
    """Drop Markdown's fences, and mark the text around them as notes. With no fence, none is."""
    top, markdown = list(islice(lines, 1)), False
    if top and not OPENING.match(top[0][1]):
        top += islice(lines, MOST_NOTES)
        text = "\n".join(line for _, line in top)
        if '"game"' not in text and looks_like_a_table(text):
            what = "it is a card table, not a record"
            in_a_form = f"{what}; load it in the card workshop"
            raise FieldError(f"{what}; `littlegames cards` shows it", "file", in_a_form)
        if "{" not in text and looks_like_a_deck(text):
            what = "it is a deck, not a record"
            in_a_form = f"{what}; paste it into the Silly Card Game's own deck"
            raise FieldError(f"{what}; `littlegames silly --deck` plays it", "file", in_a_form)
        markdown = "```" in text
    fenced = False
    for number, line in chain(top, lines):
        for index, part in enumerate(_cut_at_fences(line)):
            if index:
                markdown, fenced = True, not fenced
            yield number, part, markdown and not fenced


def _cut_at_fences(line: str) -> Iterator[str]:
    start = 0
    for token in STRING_OR_FENCE.finditer(line) if "```" in line else ():
        if token[1]:
            yield line[start : token.start()]
            start = token.end()
    yield line[start:]
