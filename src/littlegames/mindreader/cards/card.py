"""Mind Reading Card Game: what all cards share, and the three types."""

from __future__ import annotations

from functools import total_ordering
from typing import TYPE_CHECKING, ClassVar, Self, cast

from .playable import Playable

if TYPE_CHECKING:
    from ..play import Play


@total_ordering
class Card(Playable):
    """An immutable card.

    Each class has one instance, so copies of a card are equal and cost
    nothing. The figures below are what `play_card` applies; the computer
    and the simulator read them too.
    """

    __slots__ = ()
    _instances: ClassVar[dict[object, Card]] = {}

    id: ClassVar[str]
    name: ClassVar[str]
    type: ClassVar[str]
    text: ClassVar[str]
    order: ClassVar[int]  # its place in a sorted hand
    basic: ClassVar[bool] = False

    damage: ClassVar[int] = 0
    heals: ClassVar[int] = 0
    draws: ClassVar[int] = 0
    bans: ClassVar[str | None] = None
    discards_per_damage: ClassVar[int] = 0  # above 0, it costs the whole hand
    disarms: ClassVar[bool] = False
    steals: ClassVar[bool] = False
    probes: ClassVar[bool] = False

    def __new__(cls) -> Self:
        """Find the one instance of a card.

        Returns:
            The same object every time.
        """
        if cls not in Card._instances:
            Card._instances[cls] = super().__new__(cls)
        return cast(Self, Card._instances[cls])

    def beats(self, other: Card | None) -> bool:
        """Judge an exchange.

        Args:
            other: The opposing card, or None if there was none.

        Returns:
            True if this card wins.
        """
        if other is None:
            return True
        if isinstance(self, Attack):
            return isinstance(other, Throw)
        if isinstance(self, Throw):
            return isinstance(other, Block)
        return isinstance(other, Attack)

    def show_card(self, play: Play) -> None:
        """Do what happens win, lose or tie; for most cards, nothing.

        Args:
            play: The card's side of the exchange.
        """

    def __lt__(self, other: Card) -> bool:
        """Sort attacks, then blocks, then throws.

        Args:
            other: The card to compare with.

        Returns:
            True if this card comes first.
        """
        if not isinstance(other, Card):
            return NotImplemented
        return self.order < other.order

    def __str__(self) -> str:
        """Returns: The card's name, its type and what it does."""
        return f"{self.name} ({self.type}): {self.text}"

    def __repr__(self) -> str:
        """Returns: The card's id, in angle brackets."""
        return f"<{self.id}>"


class Attack(Card):
    """Beats a throw and loses to a block."""

    __slots__ = ()
    type = "attack"


class Block(Card):
    """Beats an attack and loses to a throw. It returns when it wins."""

    __slots__ = ()
    type = "block"


class Throw(Card):
    """Beats a block and loses to an attack."""

    __slots__ = ()
    type = "throw"
