"""Mind Reading Card Game: a player, who may be a person or the computer."""

from __future__ import annotations

import random

from .card import Attack, Block, Card, Throw
from .deck import new_deck
from .screen import count_lives, list_names, say

STARTING_LIVES = 10
STARTING_HAND = 3  # cards, before the first turn's draw


class Player:
    """One side of the table: lives and cards, and what can happen to them.

    Only its own methods can change a player, so the getters give copies of
    the piles. The methods that carry out card effects also announce them.
    """

    def __init__(self, name: str, is_computer: bool = False) -> None:
        """Sit down with full lives, a new deck and a starting hand.

        Args:
            name: What the player is called.
            is_computer: Whether the AI chooses their cards.
        """
        self._name = name
        self._is_computer = is_computer
        self._deck = new_deck()
        self._hand: list[Card] = []
        self._discards: list[Card] = []
        self._played: Card | None = None
        self._banned: type[Card] | None = None
        self._shown: list[Card] = []
        self._lives = STARTING_LIVES
        for _ in range(STARTING_HAND):
            self.draw()

    @property
    def name(self) -> str:
        """Get what the player is called."""
        return self._name

    @property
    def is_computer(self) -> bool:
        """Get whether the AI chooses this player's cards."""
        return self._is_computer

    @property
    def banned(self) -> type[Card] | None:
        """Get the type that may not be played this turn, or None."""
        return self._banned

    @property
    def lives(self) -> int:
        """Get the lives, which a knockout can take below 0."""
        return self._lives

    @property
    def deck(self) -> list[Card]:
        """Get the cards that they have yet to draw."""
        return list(self._deck)

    @property
    def hand(self) -> list[Card]:
        """Get the cards that they hold."""
        return list(self._hand)

    @property
    def discards(self) -> list[Card]:
        """Get the cards that they have used up, which lie face up."""
        return list(self._discards)

    @property
    def shown(self) -> list[Card]:
        """Get the hand that a Mind Probe made them show last turn."""
        return list(self._shown)

    @property
    def played(self) -> Card | None:
        """Get the card that lies before them in an exchange, or None."""
        return self._played

    def legal_cards(self) -> list[Card]:
        """Find what may be played this turn.

        Returns:
            The cards in hand that are not banned.
        """
        if self.banned is None:
            return self.hand
        return [card for card in self.hand if not isinstance(card, self.banned)]

    def is_out_of_cards(self) -> bool:
        """Tell whether the player has nothing left to fight with.

        Returns:
            True if they have no card in deck, in hand or on the table.
        """
        return not self._deck and not self._hand and self._played is None

    def draw(self) -> None:
        """Move a random card from the deck to the hand, if one is left."""
        if self._deck:
            place = random.randrange(len(self._deck))
            self._hand.append(self._deck.pop(place))

    def reveal(self, card: Card | None) -> None:
        """Lay the chosen card face up. Last turn's ban and look end here.

        Args:
            card: A card from the hand, or None if none is legal.
        """
        self._played = card
        self._banned = None
        self._shown = []
        if card is None:
            say(f"{self._name} has no card to play.")
        else:
            say(f"{self._name} plays {card.name} ({card.type_name}).")
            self._hand.remove(card)
            card.pay_cost(self)

    def discard_played_card(self) -> None:
        """Discard the played card, unless an effect has picked it up."""
        if self._played is not None:
            self._discards.append(self._played)
            self._played = None

    def lose_lives(self, damage: int) -> None:
        """Take damage.

        Args:
            damage: How many lives are lost.
        """
        self._lives -= damage
        say(f"{self._name} loses {count_lives(damage)}.")

    def gain_lives(self, lives: int) -> None:
        """Heal. There is no upper limit.

        Args:
            lives: How many lives are gained.
        """
        self._lives += lives
        say(f"{self._name} gains {count_lives(lives)}.")

    def draw_extra_card(self) -> None:
        """Draw because a card says so."""
        if self._deck:
            say(f"{self._name} draws a card.")
            self.draw()
        else:
            say(f"{self._name} has no card left to draw.")

    def ban(self, card_type: type[Attack | Block | Throw]) -> None:
        """Be unable to play one type of card next turn.

        Args:
            card_type: The class of the cards that are banned.
        """
        self._banned = card_type
        say(f"{self._name} may not {card_type.type_name} next turn.")

    def show_hand(self) -> None:
        """Let the opponent see the hand as it is now."""
        self._shown = list(self._hand)
        say(f"{self._name} shows their hand: {list_names(self._shown)}.")

    def discard_hand(self) -> None:
        """Discard every card in hand."""
        say(f"{self._name} discards their hand: {list_names(self._hand)}.")
        self._discards.extend(self._hand)
        self._hand.clear()

    def discard_random_card(self) -> None:
        """Discard a random card from the hand, if there is one."""
        if self._hand:
            card = self._hand.pop(random.randrange(len(self._hand)))
            self._discards.append(card)
            say(f"{self._name} discards {card.name}.")
        else:
            say(f"{self._name} has no card to discard.")

    def take_played_card(self, owner: Player) -> None:
        """Pick a card up from the table, if one lies there.

        Args:
            owner: Who played it, which may be this player.
        """
        if owner._played is not None:
            say(f"{owner._played.name} goes to {self._name}'s hand.")
            self._hand.append(owner._played)
            owner._played = None
