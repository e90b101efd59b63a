"""Mind Reading Card Game: the table in plain text, fitted to the terminal.

The screen counts the lines that it prints, so that it can tell when the last
exchange would scroll out of sight, and draw the table smaller instead.
"""

import os
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

from .. import wording
from ..cards import Card
from ..events import Turn
from ..streams import read_line
from ..view import View
from . import drawing
from .drawing import Line
from .layout import shorten, width_of, wrap

NARROWEST, WIDTH = 40, 80
SHORT_NAMES = (14, 8)  # the columns for a name when whole ones do not fit
MORE = "Type hand to see these cards in full."
ENTER_PRIVATE = "\x1b[?1049h\x1b[H\x1b[2J"
# Some terminals keep even the alternate screen in their scrollback, so 3J erases that.
LEAVE_PRIVATE = "\x1b[H\x1b[2J\x1b[3J\x1b[?1049l"


class Screen:
    """Draws views and turns on standard output."""

    heart = "*"
    dash = "-"

    def __init__(self) -> None:
        """Begin with nothing shown."""
        self._last_turn: tuple[Turn, Sequence[str]] | None = None
        self._rows_used = 0  # since the first line that should stay in sight

    @property
    def width(self) -> int:
        """Returns: The columns to use: fewer than 80 only on a narrow terminal."""
        columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else WIDTH
        return max(NARROWEST, min(columns, WIDTH))

    @property
    def can_hide(self) -> bool:
        """Returns: Whether this terminal can wipe what it has shown."""
        if os.name == "nt":  # Windows Terminal can, but the older console may not.
            return sys.stdout.isatty() and "WT_SESSION" in os.environ
        return sys.stdout.isatty() and os.environ.get("TERM") not in ("dumb", "unknown")

    @contextmanager
    def private(self) -> Iterator[None]:
        """Show things on a screen of their own, and wipe it afterwards."""
        try:
            if self.can_hide:
                print(ENTER_PRIVATE, end="", flush=True)
            yield
        finally:
            if self.can_hide:
                print(LEAVE_PRIVATE, end="", flush=True)

    def say(self, text: str = "", style: str = "", indent: int = 0) -> None:
        """Print a paragraph.

        Args:
            text: The words.
            style: Their style.
            indent: Columns of margin.
        """
        self._show(drawing.paragraph(text, self.width, style, indent))

    def ask(self, question: str) -> str:
        """Ask for an answer on the question's last line.

        Args:
            question: The words, without a space after them.

        Returns:
            The answer.

        Raises:
            EOFError: If input ends.
        """
        *above, last = wrap(question, self.width - len(" answer"))
        self._show([[(line, "")] for line in above])
        answer = read_line(f"{last} ")
        self._rows_used += 1 + width_of(f"{last} {answer}") // self.width
        return answer

    def heading(self, title: str) -> None:
        """Print a line across the screen.

        Args:
            title: The words on it.
        """
        self._show([[], *self._rule(title)])

    def glossary(self, meanings: Mapping[str, str]) -> None:
        """List words beside what they mean.

        Args:
            meanings: Each word's meaning.
        """
        rows = [[(f"  {word}", ""), (meaning, "")] for word, meaning in meanings.items()]
        self._show(drawing.grid(rows, [max(map(width_of, meanings)) + 3], self.width))

    def cards(self, cards: Iterable[Card]) -> None:
        """List cards with what they do, copies on one row.

        Args:
            cards: The cards, sorted.
        """
        self._show(drawing.card_list(cards, None, self.width))

    def turn(self, turn: Turn, names: Sequence[str]) -> None:
        """Show the reveal and what it did.

        Args:
            turn: The exchange.
            names: What to call each seat.
        """
        self._last_turn, self._rows_used = (turn, names), 0
        self._show(next(self._exchanges(turn, names)))

    def position(self, view: View, mine: str, theirs: str, *, in_full: bool = False) -> None:
        """Show both sides and the hand, as fully as leaves the last exchange in sight.

        Args:
            view: What the player may see.
            mine: Their name.
            theirs: The opponent's.
            in_full: Leave nothing out, however long that is.
        """
        if not view.history:
            self._last_turn, self._rows_used = None, 0
        spare = 1  # for the blank line above the prompt
        for table in self._tables(view, mine, theirs):
            if in_full or self._fits(self._rows_used + len(table) + spare):
                self._show(table)
                return
        if not self._redraw(view, mine, theirs, spare):
            self._show(next(self._tables(view, mine, theirs)))

    def reply(self, text: str, style: str, view: View, mine: str, theirs: str) -> None:
        """Answer a player who is choosing, and keep the exchange and the table in sight.

        Args:
            text: The answer.
            style: Its style.
            view: What the player may see.
            mine: Their name.
            theirs: The opponent's.
        """
        lines = drawing.paragraph(text, self.width, style)
        if not self._fits(self._rows_used + len(lines)):
            self._redraw(view, mine, theirs, len(lines))
        self._show(lines)

    def _redraw(self, view: View, mine: str, theirs: str, spare: int) -> bool:
        """Show the last exchange and the table again, in the fullest form that fits.

        Args:
            view: What the player may see.
            mine: Their name.
            theirs: The opponent's.
            spare: How many rows to leave above the prompt.

        Returns:
            False if no form fits, and nothing was shown.
        """
        for exchange in self._exchanges(*self._last_turn) if self._last_turn else [[]]:
            for table in self._tables(view, mine, theirs):
                lines = [*exchange, *self._rule(f"Turn {view.turn}"), *table]
                if self._fits(len(lines) + spare):
                    self.say()
                    self._rows_used = 0
                    self._show(lines)
                    return True
        return False

    def _exchanges(self, turn: Turn, names: Sequence[str]) -> Iterator[list[Line]]:
        """Yield an exchange in ever less room: an effect to a line, run together, and without.

        Args:
            turn: The exchange.
            names: What to call each seat.
        """
        reveal, effects = drawing.reveal(turn, names, self.width), wording.tell_effects(turn, names)
        for link in ("\n", " ") if effects else ():
            yield reveal + drawing.paragraph(link.join(effects), self.width, indent=2)
        yield reveal

    def _tables(self, view: View, mine: str, theirs: str) -> Iterator[list[Line]]:
        """Yield the table in ever less room: in full, without texts, and with short names.

        Args:
            view: What the player may see.
            mine: Their name.
            theirs: The opponent's.
        """
        width = self.width
        sides = drawing.sides(view, mine, theirs, self.heart, width)
        known, more = drawing.known_cards(view, width), drawing.paragraph(MORE, width, "dim")
        yield [*sides, *known, [], *drawing.card_list(view.hand, view, width)]
        hand = drawing.hand_by_type(view, width, None)
        yield [*sides, *known, [], *hand, *more]
        known = drawing.known_cards(view, width, by_type=True)
        yield [*sides, *known, *hand, *more]
        if width == WIDTH:  # A narrow screen would rather scroll than cut a name.
            mine, theirs = (shorten(name, SHORT_NAMES[0]) for name in (mine, theirs))
            sides = drawing.sides(view, mine, theirs, self.heart, width)
            for name_width in SHORT_NAMES:
                yield [*sides, *known, *drawing.hand_by_type(view, width, name_width), *more]

    def _rule(self, title: str) -> list[Line]:
        """Args: title: The words on a line across the screen. Returns: That line."""
        room = self.width - 1
        return [
            [(f"{line} ", "bold"), (self.dash * (room - width_of(line)), "dim")]
            for line in wrap(title, room)
        ]

    def _fits(self, rows: int) -> bool:
        """Args: rows: A number of lines. Returns: Whether they fit above a prompt."""
        return not sys.stdout.isatty() or rows < shutil.get_terminal_size().lines

    def _show(self, lines: Sequence[Line]) -> None:
        """Args: lines: What to print, and to count."""
        self._rows_used += len(lines)
        for line in lines:
            self._write(line)

    def _write(self, line: Line) -> None:
        """Print one line, without its styles.

        Args:
            line: Its parts, from left to right.
        """
        print("".join(text for text, _ in line).rstrip())
