"""What a bot prints, on its way to standard error."""

import os
import sys
from contextlib import suppress
from typing import IO

from littlegames.support.streams import printable

MOST_LINES, MOST_CHARACTERS = 100, 20_000
LAST_BYTES = 200_000  # enough for the stack of a JVM's endless recursion


class Printout:
    """Labels each line with the bot's name, and drops all that is past a cap."""

    def __init__(self, name: str, *, capped: bool = True) -> None:
        self.capped = capped
        self._label = f"[{name}] "
        self._lines = self._characters = 0
        self._mid_line = self._full = False

    def relay(self, pipe: IO[bytes], last_words: bytearray) -> None:
        """Show what comes through the pipe, and keep its end in `last_words`.

        The pipe is read even past the cap, since a bot would block for ever on a full pipe.
        """
        with pipe:
            while data := os.read(pipe.fileno(), 65_536):
                last_words += data
                del last_words[:-LAST_BYTES]
                if not (self._full and self.capped):
                    self._show(self._labelled(data.decode(errors="replace")))
        if self._mid_line:
            self._show("\n")
        self._mid_line = False

    def _labelled(self, text: str) -> str:
        """The text with each line labelled. An unfinished line is kept, as it may be a prompt."""
        shown = []
        for line in text.replace("\r\n", "\n").splitlines(keepends=True):
            if not self._mid_line:
                self._lines += 1
            self._characters += len(line)
            if self.capped and (self._lines > MOST_LINES or self._characters > MOST_CHARACTERS):
                if self._mid_line:
                    shown.append("\n")
                shown.append(f"{self._label}(the rest of its output is left out)\n")
                self._mid_line, self._full = False, True
                break
            if not self._mid_line:
                shown.append(self._label)
            shown.append(printable(line.expandtabs()))
            self._mid_line = not line.endswith("\n")
        return "".join(shown)

    def _show(self, text: str) -> None:
        with suppress(OSError, ValueError):
            print(text, end="", file=sys.stderr, flush=True)
