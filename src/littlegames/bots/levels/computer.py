"""The interface that all levels share, so that no caller needs to know which level it has."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from random import Random

from littlegames.mindreader import Card, View


class Computer(ABC):
    def __init__(self, rng: Random) -> None:
        self._rng = rng

    @abstractmethod
    def choose(self, view: View) -> Card: ...

    def game_over(self, view: View) -> None:  # noqa: B027 (most levels learn nothing)
        """See how a game ended."""

    def recall(self, views: Sequence[View]) -> None:  # noqa: B027 (the same)
        """Take in a stored game from its own views, as if it had just played it so far."""
