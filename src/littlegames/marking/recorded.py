"""What marking needs from a record of either game."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from littlegames.records import Record

from .variations import Variations

Advance = Callable[[int], None]  # tells a progress bar of work done


class Fault(NamedTuple):
    """Where a record first breaks the rules."""

    good_turns: int  # how many came before it
    text: str  # The first line says what is wrong, and any others show the position.
    garbled: bool = False  # The record is badly written there, which says nothing of the play.


class Deal(NamedTuple):
    """How the cards fell at the start of a game."""

    cards: str
    chance: float  # an upper bound on the chance that a fair shuffle gives this deal


class RecordedGame(ABC):
    """A record, which can be tried under our rules or under variations of them."""

    record: Record
    readings: Variations  # the other fair readings of its assignment
    mistakes: Variations  # the usual ones in its assignment
    other_rules: list[str]  # how its stated rules differ from the class's, or the assignment's

    @abstractmethod
    def deal(self) -> Deal | None:
        """The record's deal, or None if it does not list its cards."""

    @abstractmethod
    def is_blank(self) -> bool:
        """Whether it has no result and no moves, so that it could never fail."""

    @abstractmethod
    def fault(self, variations: Variations = (), advance: Advance | None = None) -> Fault | None:
        """Play the record, and give its first fault, or None if it passes."""
