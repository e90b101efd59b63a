"""The three types, and what is true of each as a whole."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .card import Card

if TYPE_CHECKING:
    from ..play import Play


class Attack(Card):
    """Beats a throw and loses to a block."""

    __slots__ = ()
    type = "attack"

    def beats(self, other: Card | None) -> bool:
        return other is None or isinstance(other, Throw)


class Block(Card):
    """Beats an attack and loses to a throw. It returns to the hand when it wins."""

    __slots__ = ()
    type = "block"
    bare_text = "returns to your hand"
    first_clause = "returns"
    foe = "blocked attack"
    lands_on_a_tie = False  # Two blocks have nothing to stop.

    def beats(self, other: Card | None) -> bool:
        return other is None or isinstance(other, Attack)

    def play_card(self, play: Play) -> None:
        """Return, and have the card's other effects if there was an attack to block."""
        play.return_to_hand()
        if play.opposed:
            super().play_card(play)


class Throw(Card):
    """Beats a block and loses to an attack."""

    __slots__ = ()
    type = "throw"

    def beats(self, other: Card | None) -> bool:
        return other is None or isinstance(other, Block)
