"""Finding a file's records: one or many, a line each or laid out, in a list or in Markdown.

The standard decoder says where each record ends. A record that it cannot read is taken to go on
until the next one begins, so that it spoils no other.
"""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice

from littlegames.card_tables.sheets import looks_like_a_table
from littlegames.support.errors import FieldError
from littlegames.support.program import PROGRAM
from littlegames.support.text_files import MOST_CHARACTERS

from .decks import looks_like_a_deck
from .decoding import without_trailing_commas

Lines = Iterator[tuple[int, str]]  # text, with the number of the line on which it begins

DECODER = json.JSONDecoder()
MOST_NOTES = 1000  # lines above the first fence
OPENING = re.compile(r"\s*(\[\s*$|\[?\s*\{)")  # the first line of a file that is only JSON
FENCE = re.compile(r"```+[A-Za-z]*")
SEPARATORS = re.compile(r"[\s,\[\]]*")  # between records, as in a list of them
RECORD_AMONG_NOTES = re.compile(r'\{[ \t]*["\n]')
# Text that is no record goes on to the end of its line, so that one bad line is one fault.
STRAY_TEXT = re.compile(r"[^\n]*?(?=\n|```)")
STRAY_TEXT_AFTER_RECORD = re.compile(r"[ \t,\[\]]*+(?![{\n]|```)" + STRAY_TEXT.pattern)
NEXT_RECORD = re.compile(
    r"""
      \{ \s* ["']? (format|game|players|rules|result|deck|draws|card)  # It has a usual first key,
    | ^\{ ( $ | .*"game" )  # or it begins a line, and is laid out below or names its game,
    | ```+ [A-Za-z]* $  # or a fence comes first.
    """,
    re.VERBOSE | re.MULTILINE,
)


def split_records(lines: Lines) -> Lines:
    """Yield the text of each record, and of whatever stands where a record should."""
    top = list(islice(lines, 1))
    # In Markdown, text outside the fences is notes. In any other file, such text is a fault.
    among_notes = in_fence = False
    if top and not OPENING.match(top[0][1]):
        top += islice(lines, MOST_NOTES)
        text = "\n".join(line for _, line in top)
        _refuse_other_kinds_of_file(text)
        among_notes = "```" in text
    file = _Reader(chain(top, lines))
    while file.skip_separators():
        line = file.line
        if fence := file.match(FENCE):
            file.take(fence.end())
            in_fence = not in_fence
            among_notes = not in_fence
        elif among_notes and not file.match(RECORD_AMONG_NOTES):
            file.take_stray_text()
        elif file.text.startswith("{", file.start):
            yield line, file.take_record()
        else:
            yield line, file.take_stray_text()


def _refuse_other_kinds_of_file(text: str) -> None:
    if '"game"' not in text and looks_like_a_table(text):
        what = "it is a card table, not a record"
        in_a_form = f"{what}; load it in the card workshop"
        raise FieldError(f"{what}; `{PROGRAM} cards` shows it", "file", in_a_form)
    if "{" not in text and looks_like_a_deck(text):
        what = "it is a deck, not a record"
        in_a_form = f"{what}; paste it into the Silly Card Game's own deck"
        raise FieldError(f"{what}; `{PROGRAM} silly --deck` plays it", "file", in_a_form)


class _Reader:
    """A place in a file of any length. It holds only the next few lines."""

    def __init__(self, lines: Lines) -> None:
        self.text = ""  # whole lines, each with its line break
        self.start = 0  # where in `text` the part that has not been taken begins
        self.line = 1  # the number of the line that `start` is on
        self._lines = lines
        self._lines_read = 0

    def match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self.text, self.start)

    def take(self, end: int) -> str:
        """Move on to `end`, and return the text that was passed."""
        taken, self.start = self.text[self.start : end], end
        self.line += taken.count("\n")
        return taken

    def skip_separators(self) -> bool:
        """Move on to the next thing in the file. Return False if there is none."""
        while True:
            self._take_match(SEPARATORS)
            if self.start < len(self.text):
                return True
            if not self._read_more():
                return False

    def take_stray_text(self) -> str:
        return self._take_match(STRAY_TEXT)

    def take_record(self) -> str:
        """Take the record that begins here, whether it is sound or broken."""
        end = self._end_of_sound_record() or self._end_of_broken_record()
        self._check_length(end)
        return self.take(end).rstrip()

    def _end_of_sound_record(self) -> int | None:
        while True:
            try:
                _, end = DECODER.raw_decode(self.text, self.start)
            except json.JSONDecodeError as error:
                needs_more_lines = error.pos == len(self.text)
                if not (needs_more_lines and self._read_more_of_record()):
                    return None
            except (ValueError, RecursionError):  # A number or the nesting is past Python's limit.
                return None
            else:
                stray = STRAY_TEXT_AFTER_RECORD.match(self.text, end)
                return stray.end() if stray else end

    def _end_of_broken_record(self) -> int:
        while not (following := NEXT_RECORD.search(self.text, self.start + 1)):
            if not self._read_more_of_record():
                return len(self.text)
        return following.start()

    def _read_more_of_record(self) -> bool:
        self._check_length(len(self.text))
        return self._read_more()

    def _check_length(self, end: int) -> None:
        if end - self.start > MOST_CHARACTERS:
            raise ValueError(
                f"line {self.line} begins a record of over {MOST_CHARACTERS:,} characters"
            )

    def _take_match(self, pattern: re.Pattern[str]) -> str:
        found = self.match(pattern)
        return self.take(found.end()) if found else ""

    def _read_more(self) -> bool:
        """Add a line, or enough to double the text, so that a long record takes few tries."""
        parts = [self.text[self.start :]]
        wanted = len(parts[0])
        for number, line in self._lines:
            blank_lines = "\n" * (number - self._lines_read - 1)
            parts.append(f"{blank_lines}{line}\n")
            self._lines_read = number
            wanted -= len(parts[-1])
            if wanted <= 0:
                break
        if len(parts) == 1:
            return False
        self.text, self.start = without_trailing_commas("".join(parts)), 0
        return True
