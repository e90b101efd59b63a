"""Mind Reading Card Game: how the table looks in 80 columns of plain text.

Text carries a style, such as "bold red", for a subclass that can show one.
A style only repeats what the words say, so nothing is lost without it.
"""

import os
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import zip_longest

from .. import wording
from ..cards import Card
from ..events import Turn
from ..view import Side, View
from .layout import pad, width_of, wrap

NARROWEST, WIDTH = 40, 80
GAP = "  "  # between columns
PLAYER_COLUMN = 20  # at most
CARD_COLUMN_LEAST, CARD_COLUMN_MOST = 14, 28
LAST_COLUMN_LEAST = 10
MOST_HEARTS = 16
COLOURS = {"attack": "red", "block": "blue", "throw": "green"}
ENTER_PRIVATE = "\x1b[?1049h\x1b[H\x1b[2J"
# Some terminals keep even the alternate screen in their scrollback, so 3J erases that.
LEAVE_PRIVATE = "\x1b[H\x1b[2J\x1b[3J\x1b[?1049l"

Styled = tuple[str, str]  # some text, and its style


class Screen:
    """Draws views and turns on standard output."""

    heart = "*"
    dash = "-"

    def __init__(self) -> None:
        """Fit the terminal, if it is a narrow one."""
        columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else WIDTH
        self._width = max(NARROWEST, min(columns, WIDTH))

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
        for line in wrap(text, self._width - indent):
            self._write([(" " * indent + line, style)])

    def heading(self, title: str) -> None:
        """Print a line across the screen.

        Args:
            title: The words on it.
        """
        self.say()
        for line in wrap(title, self._width - 1):
            dashes = self.dash * (self._width - 1 - width_of(line))
            self._write([(f"{line} ", "bold"), (dashes, "dim")])

    def position(self, view: View, mine: str, theirs: str) -> None:
        """Show both sides and the hand.

        Args:
            view: What the player may see.
            mine: Their name.
            theirs: The opponent's.
        """
        rows = [self._side_row(theirs, view.opponent), self._side_row(mine, view.me)]
        name, lives, hand, deck, _ = _widths_of(rows)
        self._grid(rows, [min(name, PLAYER_COLUMN), lives, hand, deck])
        if view.opponent.known:
            self.say(f"You know they hold: {wording.list_cards(view.opponent.known)}", "cyan")
        if view.me.known:
            self.say(f"They know you hold: {wording.list_cards(view.me.known)}", "dim")
        self.say()
        self.cards(view.hand, view)

    def cards(self, cards: Iterable[Card], view: View | None = None) -> None:
        """List cards with what they do, copies on one row.

        Args:
            cards: The cards, sorted.
            view: Whose hand they are, if they should be numbered for choosing.
        """
        rows = [row for pair in Counter(cards).items() for row in _card_rows(*pair, view)]
        if rows:
            number, name, card_type, _ = _widths_of(rows)
            name = max(CARD_COLUMN_LEAST, min(name, CARD_COLUMN_MOST))
            self._grid(rows, [number, name, card_type])

    def turn(self, turn: Turn, names: Sequence[str]) -> None:
        """Show the reveal and what it did.

        Args:
            turn: The exchange.
            names: What to call each seat.
        """
        self._show_reveal(turn, names)
        self.say(wording.tell_verdict(turn, names), "bold")
        for sentence in wording.tell_effects(turn, names):
            self.say(sentence, indent=2)

    def _show_reveal(self, turn: Turn, names: Sequence[str]) -> None:
        """Show which cards were played.

        Args:
            turn: The exchange.
            names: What to call each seat.
        """
        self.say(wording.tell_reveal(turn, names))

    def _side_row(self, name: str, side: Side) -> list[Styled]:
        """Sum a player up.

        Args:
            name: What they are called.
            side: What both know of them.

        Returns:
            Their name, lives, hand size, deck size and ban.
        """
        hearts = self.heart * min(side.life, MOST_HEARTS) + "+" * (side.life > MOST_HEARTS)
        return [
            (name, "bold"),
            (f"lives {side.life:>2} {hearts}", ""),
            (f"hand {side.hand_size}", ""),
            (f"deck {side.deck_size}", ""),
            (f"may not {side.banned}" if side.banned else "", "bold yellow"),
        ]

    def _grid(self, rows: list[list[Styled]], widths: list[int]) -> None:
        """Print rows in columns. A cell that is too long goes on below itself.

        Args:
            rows: The cells of each row.
            widths: The width of each column but the last, which takes what is left.
        """
        left = self._width - sum(widths) - len(GAP) * len(widths)
        widths = [*widths, max(left, LAST_COLUMN_LEAST)]
        for row in rows:
            texts, styles = zip(*row, strict=True)
            for line in zip_longest(*map(wrap, texts, widths), fillvalue=""):
                cells = [cell + GAP for cell in map(pad, line, widths)]
                self._write(list(zip(cells, styles, strict=True)))

    def _write(self, line: list[Styled]) -> None:
        """Print one line, without its styles.

        Args:
            line: Its parts, from left to right.
        """
        print("".join(text for text, _ in line).rstrip())


def numbered(view: View) -> list[Card]:
    """Number the cards that can be played.

    Args:
        view: What the player sees.

    Returns:
        Each legal card once; the first is number 1.
    """
    return list(dict.fromkeys(view.legal))


def _card_rows(card: Card, copies: int, view: View | None) -> list[list[Styled]]:
    """Lay one card out.

    Args:
        card: The card.
        copies: How many there are.
        view: Whose hand it is in, if anybody's.

    Returns:
        A row of its number, name, type and text. A banned card has the reason first.
    """
    name = card.name + (f" x{copies}" if copies > 1 else "")
    if view and card.type == view.me.banned:
        reason = f"BANNED: {wording.ban_reason(view, view.me)}"
        return [
            [(" -", "bold"), (name, "bold dim"), (card.type, "dim"), (reason, "yellow")],
            [("", ""), ("", ""), ("", ""), (card.text, "dim")],
        ]
    number = numbered(view).index(card) + 1 if view and card in view.legal else ""
    colour = COLOURS[card.type]
    return [
        [(f"{number:>2}", "bold"), (name, f"bold {colour}"), (card.type, colour), (card.text, "")]
    ]


def _widths_of(rows: list[list[Styled]]) -> list[int]:
    """Measure a table.

    Args:
        rows: The cells of each row.

    Returns:
        The width of each column's widest cell.
    """
    return [max(width_of(text) for text, _ in column) for column in zip(*rows, strict=True)]
