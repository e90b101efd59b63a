"""Mind Reading Card Game: support for programs that call or supply `collect`.

`collect` answers with the cards or with a seat. The game itself goes by
`Console.choose_cards`, which always answers with cards.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any

from ..cards import Card
from ..view import View
from .prompt import ResignError


class Collecting(ABC):
    """Gives a console `collect`."""

    @abstractmethod
    def choose_cards(self, views: Sequence[View]) -> list[Card | None]:
        """Args: views: What each seat sees. Returns: Each seat's card or None."""

    def collect(self, views: Sequence[View]) -> list[Card | None] | int:
        """Get both choices, and answer a resignation with a seat.

        Args:
            views: What each seat sees.

        Returns:
            Each seat's card or None; or the seat of a player who resigns.
        """
        try:
            return self.choose_cards(views)
        except ResignError as resignation:
            return resignation.seat


def cards_from(console: Any, views: Sequence[View]) -> list[Card | None]:
    """Get both choices from a console, through its `collect` if it has one of its own.

    Args:
        console: A `Console`, or an object with the same methods.
        views: What each seat sees.

    Returns:
        Each seat's card or None.

    Raises:
        ResignError: If a player resigns.
    """
    if getattr(console.collect, "__func__", None) is Collecting.collect:
        return list(console.choose_cards(views))
    answer = console.collect(views)
    if isinstance(answer, int):
        raise ResignError(answer)
    return list(answer)
