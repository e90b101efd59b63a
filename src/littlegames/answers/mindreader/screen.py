"""Mind Reading Card Game: printing, reading, and hiding a hand.

Any question raises EOFError if the input has ended. Game.run handles that.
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

# These codes tell a terminal what to do, and are not shown.
OPEN_SECOND_SCREEN = "\033[?1049h"  # as editors do, leaving the first alone
PIN_TOP_ROW = "\033[2r\033[2H"  # Some terminals save what scrolls off the top.
UNPIN_AND_WIPE = "\033[r\033[J"
CLOSE_SECOND_SCREEN = "\033[?1049l"
# An editor's output pane has no second screen, so there a hand scrolls away.
SCROLL_AWAY = "\n" * 100


def say(text: str = "") -> None:
    """Print text, breaking any line that is too long.

    Args:
        text: One or more lines. With none, a blank line is printed.
    """
    for line in text.split("\n"):
        print(textwrap.fill(line, WIDTH))


def ask(question: str) -> str:
    """Read an answer from the question's own line.

    Args:
        question: What to ask.

    Returns:
        The answer in lower case, with no spare spaces.

    Raises:
        EOFError: If the input has ended.
    """
    try:
        return " ".join(input(question).lower().split())
    except UnicodeDecodeError:  # Backspace can leave half of an accent.
        return ""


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
        say("Type go, or press Ctrl-C to quit.")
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
    return f"{lives} life" if abs(lives) == 1 else f"{lives} lives"


def list_names(cards: list[Card]) -> str:
    """Put a pile of cards into words.

    Args:
        cards: The pile.

    Returns:
        Their names with commas between, or "no cards".
    """
    return ", ".join(card.name for card in cards) or "no cards"
