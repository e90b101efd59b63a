"""Mind Reading Card Game: printing, reading, and hiding a hand.

Any question can raise QuitError or EOFError. Game.run handles both.
"""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Only type hints need Card, which imports this file.
    from .card import Card

WIDTH = 79  # columns, so that a line fits the usual terminal

# A terminal obeys text that begins with Escape and "[", and does not show it.
# These ANSI escape codes put a hand on a second screen, as an editor does,
# and afterwards bring the first screen back as it was.
ESCAPE = "\033["
OPEN_SECOND_SCREEN = ESCAPE + "?1049h"  # 1049 is that screen, and h means on.
CLOSE_SECOND_SCREEN = ESCAPE + "?1049l"  # l means off.
# Some terminals save any line that scrolls off the top row, and could show
# a hand again. So "2r" scrolls only from row 2, and "2H" puts the cursor there.
PIN_TOP_ROW = ESCAPE + "2r" + ESCAPE + "2H"
# "r" lets all rows scroll and moves to the top. "J" erases from there down.
UNPIN_AND_WIPE = ESCAPE + "r" + ESCAPE + "J"
# An editor's output pane has no second screen, so there a hand scrolls away.
SCROLL_AWAY = "\n" * 100


class QuitError(Exception):
    """The user typed q, which ends the program at any question."""


def say(text: str = "", margin: str = "") -> None:
    """Print text, breaking any line that is too long.

    Args:
        text: One or more lines. With none, a blank line is printed.
        margin: A label that the text lines up behind.
    """
    indent = " " * len(margin)
    for line in text.split("\n"):
        print(textwrap.fill(margin + line, WIDTH, subsequent_indent=indent))


def ask(question: str) -> str:
    """Read an answer from the question's own line.

    Args:
        question: What to ask.

    Returns:
        The answer in lower case, with no spare spaces.

    Raises:
        QuitError: If the answer is q or quit.
        EOFError: If the input has ended.
    """
    try:
        answer = " ".join(input(question).lower().split())
    except UnicodeDecodeError:  # Backspace can leave half of an accent.
        return ""
    if answer in ("q", "quit"):
        raise QuitError
    return answer


@contextmanager
def private_screen(name: str) -> Iterator[None]:
    """Give one player the screen, and wipe it when the `with` block ends.

    Args:
        name: Who should take the keyboard.

    Yields:
        Nothing. What the block prints is for that player alone.
    """
    # A bare Enter will not do: pressed twice, it would show the next hand.
    while ask(f"{name}, type go when only you can see the screen: ") != "go":
        say("Type go, or q to quit.")
    if sys.stdout.isatty():
        before = OPEN_SECOND_SCREEN + PIN_TOP_ROW
        after = UNPIN_AND_WIPE + CLOSE_SECOND_SCREEN
    else:
        before, after = "", SCROLL_AWAY
    try:
        print(before, end="")
        yield
    finally:
        print(after, end="")


def count_lives(lives: int) -> str:
    """Put a number of lives into words.

    Args:
        lives: How many.

    Returns:
        Words such as "1 life" or "2 lives".
    """
    return f"{lives} life" if lives == 1 else f"{lives} lives"


def list_names(cards: list[Card]) -> str:
    """Put a pile of cards into words.

    Args:
        cards: The pile.

    Returns:
        Their names with commas between, or "no cards".
    """
    return ", ".join(card.name for card in cards) or "no cards"
