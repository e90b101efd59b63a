"""Mind Reading Card Game: what every card is, and the three types.

Attack beats throw, throw beats block, and block beats attack.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from .screen import say

if TYPE_CHECKING:  # Only type hints need Player, which imports this file.
    from .player import Player


class Playable(ABC):
    """The interface of anything that can be played."""

    @abstractmethod
    def play_card(self, player: Player, opponent: Player) -> None:
        """Take effect. The game calls this only for a card that lands.

        Args:
            player: Who played the card.
            opponent: Who it was played against.
        """


class Card(Playable):
    """A card of any type.

    Attributes:
        name: What the card is called.
        text: What it does when it lands.
        type_name: "attack", "block" or "throw".
    """

    name: str
    text: str
    type_name: str

    @abstractmethod
    def beats(self, other: Card | None) -> bool:
        """Compare this card with the one that it meets.

        Args:
            other: The opponent's card, or None if they had none to play.

        Returns:
            True if this card wins the exchange.
        """

    def pay_cost(self, player: Player) -> None:
        """Pay for the card, win, lose or tie. Most cards are free.

        Args:
            player: Who played the card.
        """

    def __str__(self) -> str:
        """Describe the card.

        Returns:
            Its name, its type and what it does.
        """
        return f"{self.name} ({self.type_name}): {self.text}"


class Attack(Card):
    """A card that beats a throw and loses to a block."""

    type_name = "attack"

    def beats(self, other: Card | None) -> bool:
        """Win against a throw, or against no card."""
        return other is None or isinstance(other, Throw)


class Block(Card):
    """A card that beats an attack and loses to a throw."""

    type_name = "block"

    def beats(self, other: Card | None) -> bool:
        """Win against an attack, or against no card."""
        return other is None or isinstance(other, Attack)

    def return_to_hand(self, player: Player, opponent: Player) -> None:
        """Go back to the hand, as every block does when it wins.

        Args:
            player: Who played the block.
            opponent: Who it was played against.
        """
        if opponent.is_out_of_cards():
            # If it came back now, it could be played for ever.
            say(f"{opponent.name} is out of cards, so {self.name} is spent.")
        else:
            player.take_played_card(owner=player)


class Throw(Card):
    """A card that beats a block and loses to an attack."""

    type_name = "throw"

    def beats(self, other: Card | None) -> bool:
        """Win against a block, or against no card."""
        return other is None or isinstance(other, Block)
