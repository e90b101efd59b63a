"""Silly Card Game: four classes that need only the standard library.

Imports are relative, so the package also runs under another name.
"""

from typing import TYPE_CHECKING

from .game_model import GameModel
from .queue import Queue
from .stack import Stack

if TYPE_CHECKING:
    from .silly_card_game import SillyCardGame

__all__ = ["GameModel", "Queue", "SillyCardGame", "Stack"]


def __getattr__(name: str) -> "type[SillyCardGame]":
    """Import SillyCardGame only when it is asked for.

    Python warns if a module that it runs with -m is already imported.

    Args:
        name: What was looked for in the package.

    Returns:
        The class SillyCardGame.

    Raises:
        AttributeError: For any other name.
    """
    if name != "SillyCardGame":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from .silly_card_game import SillyCardGame

    return SillyCardGame
