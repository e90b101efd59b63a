"""What the product adds to the Silly answer: house rules, checked decks and very long games."""

from typing import Any

from littlegames.answers.silly.queue import Queue
from littlegames.answers.silly.stack import Stack

from .game_model import GameModel

__all__ = ["GameModel", "Queue", "SillyCardGame", "Stack"]


def __getattr__(name: str) -> Any:
    """The console is built on this package, so it is loaded only when asked for."""
    if name != "SillyCardGame":
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from littlegames.console.silly import SillyCardGame

    return SillyCardGame
