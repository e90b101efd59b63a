"""Text and the Mind Reading table, in colour and fitted to the terminal.

The screen counts the lines that it prints, so that it can tell when the last
exchange would scroll out of sight, and draw the table smaller instead.
Names stay text, and are never markup.
"""

import shutil
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager

import rich.console
from rich.cells import cell_len
from rich.text import Text

from littlegames.bots.coach.grid import Grid
from littlegames.mindreader import wording
from littlegames.mindreader.cards import Card
from littlegames.mindreader.events import Result, Turn
from littlegames.mindreader.view import View
from littlegames.support.streams import printable, read_line

from . import drawing
from .drawing import Line, shorten, wrap
from .grid import draw_grid, forms_of

NARROWEST, WIDTH = 40, 80
SHORT_NAMES = (14, 8)  # the columns for a name when whole ones do not fit
MORE = "Type hand to see these cards in full."
# The alternate screen, on which only the rows from the second down may scroll: some terminals
# save what leaves the top of even this screen. The first row never holds a secret.
ENTER_PRIVATE = "\x1b[?1049h\x1b[H\x1b[J\x1b[2r"
# Those rows are wiped first, in case the terminal has only one screen.
LEAVE_PRIVATE = "\x1b[r\x1b[2H\x1b[J\x1b[?1049l"

# More lines for the table, given the view and the width: in one form or several, the fullest first.
Panel = Callable[[View, int], Sequence[list[Line]]]


def aside(text: str) -> None:
    """Say something on standard error, wrapped to the terminal."""
    for line in wrap(printable(text), min(shutil.get_terminal_size().columns, WIDTH)):
        print(line, file=sys.stderr)


class Output(rich.console.Console):
    """Rich's console, except that a closed pipe is the caller's to handle."""

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class Screen:
    """Draws text, views and turns on standard output."""

    def __init__(self, panel: Panel | None = None) -> None:
        self._panel = panel
        self.drawn: Sequence[Card] = ()  # the new cards in the hand that is shown next
        self._out = Output(markup=False, emoji=False, highlight=False, soft_wrap=True)
        self._has_symbols = self._out.encoding.startswith("utf")
        self.heart, self.dash = ("♥", "─") if self._has_symbols else ("*", "-")
        self._last_turn: tuple[Turn, Sequence[str]] | None = None
        self._position: tuple[int, View, Sequence[str]]  # the last one shown
        self._rows_used = 0  # since the first line that should stay in sight

    @property
    def width(self) -> int:
        """The columns to use: fewer than 80 only on a narrow terminal."""
        columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else WIDTH
        return max(NARROWEST, min(columns, WIDTH))

    @property
    def can_hide(self) -> bool:
        return sys.stdout.isatty() and not (self._out.is_dumb_terminal or self._out.legacy_windows)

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
        self._show(drawing.paragraph(text, self.width, style, indent))

    def ask(self, question: str) -> str:
        """Read an answer on the question's last line. Raises `EOFError` if input ends."""
        *above, last = wrap(question, self.width - len(" answer"))
        self._show([[(line, "")] for line in above])
        answer = read_line(f"{last} ")
        self._rows_used += 1 + cell_len(f"{last} {answer}") // self.width
        return answer

    def lines(self, lines: Sequence[Line]) -> None:
        self._show(lines)

    def heading(self, title: str) -> None:
        self._show([[], *self._rule(title)])

    def glossary(self, meanings: Mapping[str, str]) -> None:
        rows = [[(f"  {word}", ""), (meaning, "")] for word, meaning in meanings.items()]
        self._show(drawing.grid(rows, [max(map(cell_len, meanings)) + 3], self.width))

    def cards(self, cards: Iterable[Card], flavors: dict[str, str], icons: dict[str, str]) -> None:
        self._show(self._card_list(cards, None, flavors, icons))

    def turn(self, turn: Turn, names: Sequence[str], result: Result | None = None) -> None:
        self._last_turn, self._rows_used = (turn, names), 0
        self._show(next(self._exchanges(turn, names, result)))

    def position(self, seat: int, view: View, names: Sequence[str], in_full: bool = False) -> None:
        """Show both sides and the hand, as fully as leaves the last exchange in sight."""
        self._position = seat, view, names
        if not view.history:
            self._last_turn, self._rows_used = None, 0
        spare = 1  # for the blank line above the prompt
        for table in self._tables():
            if in_full or self._fits(self._rows_used + len(table) + spare):
                self._show(table)
                return
        if not self._redraw(spare):
            self._show(next(self._tables()))

    def reply(self, text: str, style: str = "") -> None:
        """Answer a player who is choosing, and keep the exchange and the position in sight."""
        lines = drawing.paragraph(text, self.width, style)
        if not self._fits(self._rows_used + len(lines)):
            self._redraw(len(lines))
        self._show(lines)

    def grid(self, grid: Grid) -> None:
        self._show(draw_grid(grid, self.width))

    def reply_with_grid(self, grid: Grid) -> None:
        """As `reply`, with as much of the grid as leaves room for the exchange and the position."""
        for lines in forms_of(grid, self.width):
            if self._fits(self._rows_used + len(lines)) or self._redraw(len(lines)):
                self._show(lines)
                return
        self.grid(grid)  # The screen must scroll in any case.

    def _redraw(self, spare: int) -> bool:
        """Show the last exchange and the table again, in the fullest form that leaves `spare` rows.

        False if no form does, and nothing was shown.
        """
        _, view, _ = self._position
        exchanges = self._exchanges(*self._last_turn) if self._last_turn else [[]]
        for exchange in exchanges:
            for table in self._tables():
                lines = [*exchange, *self._rule(f"Turn {view.turn}"), *table]
                if self._fits(len(lines) + spare):
                    self.say()
                    self._rows_used = 0
                    self._show(lines)
                    return True
        return False

    def _exchanges(
        self, turn: Turn, names: Sequence[str], result: Result | None = None
    ) -> Iterator[list[Line]]:
        """An exchange in ever less room: an effect to a line, run together, and without."""
        reveal = drawing.reveal(turn, names, self.width)
        effects = wording.tell_effects(turn, names, result)
        if effects:
            for link in ("\n", " "):
                yield reveal + drawing.paragraph(link.join(effects), self.width, indent=2)
        yield reveal

    def _tables(self) -> Iterator[list[Line]]:
        """The table in ever less room: in full, without flavor, without texts, with short names."""
        (seat, view, names), width = self._position, self.width
        mine, theirs = names[seat], names[1 - seat]
        limit = drawing.turn_limit(view, width)
        sides = drawing.sides(view, mine, theirs, self.heart, width) + limit
        decks, drawn = drawing.decks(view, seat, width), drawing.new_cards(self.drawn, width)
        panels = self._panel(view, width) if self._panel else [[]]
        known, more = drawing.known_cards(view, width), drawing.paragraph(MORE, width, "dim")
        for flavors in (view.rules.flavors, {}):
            hand = self._card_list(view.hand, view, flavors, view.rules.icons)
            for panel in panels:
                yield [*panel, *sides, *decks, *known, *drawn, *hand]
        if panel:  # It takes the place of the decks, rather than of the cards' texts.
            yield [*panel, *sides, *known, *drawn, *hand]
        hand = drawing.hand_by_type(view, width, None)
        yield [*panel, *sides, *decks, *known, *drawn, *hand, *more]
        known = drawing.known_cards(view, width, by_type=True)
        yield [*panel, *sides, *decks, *known, *hand, *more]
        if width == WIDTH:  # A narrow screen would rather scroll than cut a name.
            mine, theirs = (shorten(name, SHORT_NAMES[0]) for name in (mine, theirs))
            sides = drawing.sides(view, mine, theirs, self.heart, width) + limit
            for name_width in SHORT_NAMES:
                hand = drawing.hand_by_type(view, width, name_width)
                yield [*panel, *sides, *known, *hand, *more]

    def _card_list(
        self,
        cards: Iterable[Card],
        view: View | None,
        flavors: dict[str, str],
        icons: dict[str, str],
    ) -> list[Line]:
        shown_icons = icons if self._has_symbols else {}
        return drawing.card_list(cards, view, self.width, flavors, shown_icons)

    def _rule(self, title: str) -> list[Line]:
        room = self.width - 1
        return [
            [(f"{line} ", "bold"), (self.dash * (room - cell_len(line)), "dim")]
            for line in wrap(title, room)
        ]

    def _fits(self, rows: int) -> bool:
        """Whether this many rows fit above a prompt."""
        return not sys.stdout.isatty() or rows < shutil.get_terminal_size().lines

    def _show(self, lines: Sequence[Line]) -> None:
        self._rows_used += len(lines)
        for line in lines:
            text = Text.assemble(*line)
            text.highlight_regex(r"♥+\+?", "red")
            text.rstrip()
            self._out.print(text)
