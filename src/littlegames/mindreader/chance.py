"""Mind Reading Card Game: where a game's luck comes from."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from .cards import Card


class Chance(Protocol):
    """Picks cards for a game: at random, from a script or from a record."""

    def draw(self, seat: int, deck: Sequence[Card]) -> Card:
        """Pick the card that a player draws.

        Args:
            seat: Who draws.
            deck: Their deck, sorted and not empty.

        Returns:
            One of its cards.
        """

    def disarm(self, seat: int, hand: Sequence[Card]) -> Card:
        """Pick the card that a disarmed player loses.

        Args:
            seat: Who loses it.
            hand: Their hand, sorted and not empty.

        Returns:
            One of its cards.
        """


class RandomChance:
    """Picks every card with equal probability."""

    def __init__(self, rng: Random | None = None) -> None:
        """Take a generator.

        Args:
            rng: A seeded one repeats its games; None makes a fresh one.
        """
        self._rng = rng or Random()

    def draw(self, seat: int, deck: Sequence[Card]) -> Card:
        """Pick a card from a deck.

        Args:
            seat: Who draws.
            deck: Their deck.

        Returns:
            Any of its cards.
        """
        return self._rng.choice(deck)

    def disarm(self, seat: int, hand: Sequence[Card]) -> Card:
        """Pick a card from a hand.

        Args:
            seat: Who loses it.
            hand: Their hand.

        Returns:
            Any of its cards.
        """
        return self._rng.choice(hand)
