"""Mind Reading Card Game: printing, reading, and hiding a hand."""

from __future__ import annotations

import sys
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # Only type hints need Card, which imports this file.
    from .card import Card

WIDTH = 79  # columns, so that a line fits the usual terminal

# A terminal has a second screen, such as editors use. The first code opens
# it and pins its top row, as some terminals save what scrolls off the top.
# The other code frees that row, wipes the screen and brings the first back.
OPEN_SECOND_SCREEN = "\033[?1049h\033[2r\033[2H"
CLOSE_SECOND_SCREEN = "\033[r\033[J\033[?1049l"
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
        pass
    is_terminal = sys.stdout.isatty()
    try:
        print(OPEN_SECOND_SCREEN if is_terminal else "", end="")
        yield
    finally:
        print(CLOSE_SECOND_SCREEN if is_terminal else SCROLL_AWAY, end="")


def count_lives(lives: int) -> str:
    """Put a number of lives into words.

    Args:
        lives: How many.

    Returns:
        Words such as "1 life" or "2 lives".
    """
    return "1 life" if lives == 1 else f"{lives} lives"


def list_names(cards: list[Card]) -> str:
    """Put a pile of cards into words.

    Args:
        cards: The pile.

    Returns:
        Their names with commas between, or "no cards".
    """
    return ", ".join(card.name for card in cards) or "no cards"
