"""Mind Reading Card Game: how the table looks in 80 columns.

Colour only repeats what the words say, so a pipe or NO_COLOR loses nothing.
"""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import rich.console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from .. import wording
from ..cards import Card
from ..events import Turn
from ..view import Side, View

WIDTH = 80
MOST_HEARTS = 16
COLOURS = {"attack": "red", "block": "blue", "throw": "green"}
ENTER_PRIVATE = "\x1b[?1049h\x1b[H\x1b[2J"
# Some terminals keep even the alternate screen in their scrollback, so 3J erases that.
LEAVE_PRIVATE = "\x1b[H\x1b[2J\x1b[3J\x1b[?1049l"


class Output(rich.console.Console):
    """Rich's console, except that a closed pipe is the caller's to handle."""

    def on_broken_pipe(self) -> None:
        """Pass the error on, where Rich would exit with status 1.

        Raises:
            BrokenPipeError: Always.
        """
        raise BrokenPipeError


class Screen:
    """Draws views and turns. Names are printed as text, never as markup."""

    def __init__(self) -> None:
        """Attach to standard output."""
        self._out = Output(markup=False, emoji=False, highlight=False)
        self._out.width = min(self._out.width, WIDTH) if sys.stdout.isatty() else WIDTH
        self._heart = "♥" if self._out.encoding.startswith("utf") else "*"

    @property
    def can_hide(self) -> bool:
        """Returns: Whether this terminal can wipe what it has shown."""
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
        """Print a paragraph.

        Args:
            text: The words.
            style: A Rich style.
            indent: Columns of margin.
        """
        self._print(Padding(Text(text, style), (0, 0, 0, indent), expand=False))

    def heading(self, title: str) -> None:
        """Print a line across the screen.

        Args:
            title: The words on it.
        """
        self.say()
        self._out.rule(Text(title, "bold"), align="left", style="dim")

    def position(self, view: View, mine: str, theirs: str) -> None:
        """Show both sides and the hand.

        Args:
            view: What the player may see.
            mine: Their name.
            theirs: The opponent's.
        """
        sides = Table.grid(padding=(0, 2))
        sides.add_column(overflow="fold", max_width=20)
        for name, side in ((theirs, view.opponent), (mine, view.me)):
            sizes = f"hand {side.hand_size}", f"deck {side.deck_size}"
            ban = Text(f"may not {side.banned}" if side.banned else "", "bold yellow")
            sides.add_row(Text(name, "bold"), self._lives(side), *sizes, ban)
        self._print(sides)
        if view.opponent.known:
            self.say(f"You know they hold: {wording.list_cards(view.opponent.known)}", "cyan")
        if view.me.known:
            self.say(f"They know you hold: {wording.list_cards(view.me.known)}", "dim")
        self.say()
        self.cards(view.hand, numbered(view), view)

    def cards(
        self, cards: Iterable[Card], numbers: Sequence[Card] = (), view: View | None = None
    ) -> None:
        """List cards with what they do, copies on one row.

        Args:
            cards: The cards, sorted.
            numbers: Those that can be chosen, in the order of their numbers.
            view: Whose ban to mark, if anybody's.
        """
        rows = Table.grid(padding=(0, 2))
        rows.add_column(justify="right", min_width=2)
        rows.add_column(min_width=14)
        for card, copies in Counter(cards).items():
            number = str(numbers.index(card) + 1) if card in numbers else ""
            name = card.name + (f" x{copies}" if copies > 1 else "")
            colour, text = COLOURS[card.type], Text(card.text)
            if view and card.type == view.me.banned:
                number, colour = "-", "dim"
                text = Text.assemble(
                    (f"BANNED: {wording.ban_reason(view, view.me)}\n", "yellow"), (card.text, "dim")
                )
            rows.add_row(
                Text(number, "bold"), Text(name, f"bold {colour}"), Text(card.type, colour), text
            )
        self._print(rows)

    def turn(self, turn: Turn, names: Sequence[str]) -> None:
        """Show the reveal and what it did.

        Args:
            turn: The exchange.
            names: What to call each seat.
        """
        reveal = Text(wording.tell_reveal(turn, names))
        for card in filter(None, turn.played):
            reveal.highlight_words([f"{card.name} ({card.type})"], f"bold {COLOURS[card.type]}")
        self._print(reveal)
        self.say(wording.tell_verdict(turn, names), "bold")
        for sentence in wording.tell_effects(turn, names):
            self.say(sentence, indent=2)

    def _print(self, content: rich.console.RenderableType) -> None:
        """Print without the spaces that pad each line, which would clutter a transcript.

        Args:
            content: Text or a table.
        """
        for line in self._out.render_lines(content, pad=False) or [[]]:
            text = Text.assemble(*((part.text, part.style or "") for part in line))
            text.rstrip()
            self._out.print(text)

    def _lives(self, side: Side) -> Text:
        """Draw a player's lives.

        Args:
            side: The player.

        Returns:
            The number, and a heart for each as far as there is room.
        """
        hearts = self._heart * min(side.life, MOST_HEARTS) + "+" * (side.life > MOST_HEARTS)
        return Text.assemble(f"lives {side.life:>2} ", (hearts, "red"))


def numbered(view: View) -> list[Card]:
    """Number the cards that can be played.

    Args:
        view: What the player sees.

    Returns:
        Each legal card once; the first is number 1.
    """
    return list(dict.fromkeys(view.legal))
