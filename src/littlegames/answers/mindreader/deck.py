"""Mind Reading Card Game: the twelve cards, and a deck of them.

Each type has one plain card and three special ones. Playable, in
card.py, describes the arguments that every play_card takes.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from .card import Attack, Block, Card, Throw

if TYPE_CHECKING:  # Only type hints need Player, which imports this file.
    from .player import Player

COPIES = 3  # of each card in a deck


class Jab(Attack):
    """The plain attack."""

    name = "Jab"
    text = "1 damage."

    def play_card(self, player: Player, opponent: Player) -> None:
        """Deal 1 damage."""
        opponent.lose_lives(1)


class Flurry(Attack):
    """An attack that replaces itself."""

    name = "Flurry"
    text = "2 damage. Draw a card."

    def play_card(self, player: Player, opponent: Player) -> None:
        """Deal 2 damage and draw."""
        opponent.lose_lives(2)
        player.draw_extra_card()


class Haymaker(Attack):
    """A heavy attack."""

    name = "Haymaker"
    text = "3 damage."

    def play_card(self, player: Player, opponent: Player) -> None:
        """Deal 3 damage."""
        opponent.lose_lives(3)


class AllIn(Attack):
    """An attack that stakes the rest of the hand."""

    name = "All-In"
    text = (
        "Win, lose or tie, discard your hand. 1 damage, and 1 more for "
        "every 2 cards discarded this way."
    )

    def __init__(self) -> None:
        """Start with no cards staked."""
        self._cards_staked = 0

    def pay_cost(self, player: Player) -> None:
        """Discard the player's hand, and remember how large it was."""
        self._cards_staked = len(player.hand)
        player.discard_hand()

    def play_card(self, player: Player, opponent: Player) -> None:
        """Deal 1 damage, and 1 more for every 2 cards staked."""
        opponent.lose_lives(1 + self._cards_staked // 2)


class Guard(Block):
    """The plain block."""

    name = "Guard"
    text = "Keep this card."

    def play_card(self, player: Player, opponent: Player) -> None:
        """Return to the hand."""
        self.return_to_hand(player, opponent)


class SecondWind(Block):
    """A block that heals."""

    name = "Second Wind"
    text = "Keep this card. If it blocked an attack, gain 2 lives."

    def play_card(self, player: Player, opponent: Player) -> None:
        """Return to the hand, and heal if an attack was blocked."""
        self.return_to_hand(player, opponent)
        if isinstance(opponent.played, Attack):
            player.gain_lives(2)


class Disarm(Block):
    """A block that costs the attacker a second card."""

    name = "Disarm"
    text = (
        "Keep this card. If it blocked an attack, the opponent discards "
        "a random card."
    )

    def play_card(self, player: Player, opponent: Player) -> None:
        """Return to the hand, and make a blocked attacker discard."""
        self.return_to_hand(player, opponent)
        if isinstance(opponent.played, Attack):
            opponent.discard_random_card()


class Pickpocket(Block):
    """A block that steals what it stops."""

    name = "Pickpocket"
    text = "Keep this card. If it blocked an attack, take that too."

    def play_card(self, player: Player, opponent: Player) -> None:
        """Return to the hand, and bring a blocked attack along."""
        self.return_to_hand(player, opponent)
        if isinstance(opponent.played, Attack):
            player.take_played_card(opponent)


class Trip(Throw):
    """The plain throw."""

    name = "Trip"
    text = "1 damage."

    def play_card(self, player: Player, opponent: Player) -> None:
        """Deal 1 damage."""
        opponent.lose_lives(1)


class Suplex(Throw):
    """A heavy throw that leaves the opponent unable to block."""

    name = "Suplex"
    text = "2 damage. Draw a card. The opponent may not block next turn."

    def play_card(self, player: Player, opponent: Player) -> None:
        """Deal 2 damage, draw, and ban blocks."""
        opponent.lose_lives(2)
        player.draw_extra_card()
        opponent.ban(Block)


class Armlock(Throw):
    """A healing throw that leaves the opponent unable to attack."""

    name = "Armlock"
    text = "1 damage. Gain 2 lives. The opponent may not attack next turn."

    def play_card(self, player: Player, opponent: Player) -> None:
        """Deal 1 damage, heal, and ban attacks."""
        opponent.lose_lives(1)
        player.gain_lives(2)
        opponent.ban(Attack)


class MindProbe(Throw):
    """A spying throw that leaves the opponent unable to throw."""

    name = "Mind Probe"
    text = "1 damage. See the opponent's hand. They may not throw next turn."

    def play_card(self, player: Player, opponent: Player) -> None:
        """Deal 1 damage, look at the opponent's hand, and ban throws."""
        opponent.lose_lives(1)
        opponent.show_hand()
        opponent.ban(Throw)


def one_of_each() -> list[Card]:
    """Make the twelve different cards.

    Returns:
        The attacks, then the blocks, then the throws.
    """
    attacks = [Jab(), Flurry(), Haymaker(), AllIn()]
    blocks = [Guard(), SecondWind(), Disarm(), Pickpocket()]
    throws = [Trip(), Suplex(), Armlock(), MindProbe()]
    return [*attacks, *blocks, *throws]


def new_deck() -> list[Card]:
    """Make one player's deck. Draws are random, so it needs no shuffle.

    Returns:
        COPIES of each card.
    """
    deck = []
    for _ in range(COPIES):
        deck.extend(one_of_each())
    return deck
