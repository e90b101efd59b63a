"""Where a game's luck comes from."""

from collections.abc import Sequence
from random import Random
from typing import Protocol

from .cards import Card


class Chance(Protocol):
    """Makes every random pick of a game. Write your own to script the draws in a test."""

    def draw(self, seat: int, deck: Sequence[Card]) -> Card:
        """Pick the card that `seat` draws. The deck is sorted and not empty."""

    def disarm(self, seat: int, hand: Sequence[Card]) -> Card:
        """Pick the card that `seat` is made to discard. The hand is sorted and not empty."""

    def pick(self, seat: int, pile: Sequence[Card]) -> Card:
        """Pick any other card that leaves a pile of `seat`. The pile is sorted and not empty."""


class RandomChance:
    """The usual `Chance`, which picks every card with equal probability.

    Args:
        rng: The source of random numbers. Give a seeded one to repeat a game.
    """

    def __init__(self, rng: Random | None = None) -> None:
        self._rng = rng or Random()

    def draw(self, seat: int, deck: Sequence[Card]) -> Card:
        return self._rng.choice(deck)

    def disarm(self, seat: int, hand: Sequence[Card]) -> Card:
        return self._rng.choice(hand)

    def pick(self, seat: int, pile: Sequence[Card]) -> Card:
        return self._rng.choice(pile)
