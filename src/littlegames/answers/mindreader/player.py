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

    The methods that carry out card effects also announce them.

    Attributes:
        deck: The cards that they have yet to draw.
        hand: The cards that they hold.
        discards: The cards that they have used up, which lie face up.
        played: The card that lies before them in an exchange, or None.
        shown: The hand that a Mind Probe made them show last turn.
    """

    def __init__(self, name: str, is_computer: bool = False) -> None:
        """Sit down with full lives, a new deck and a starting hand.

        Args:
            name: What the player is called.
            is_computer: Whether the AI chooses their cards.
        """
        self._name = name
        self._is_computer = is_computer
        self.deck = new_deck()
        self.hand: list[Card] = []
        self.discards: list[Card] = []
        self.played: Card | None = None
        self._banned: type[Card] | None = None
        self.shown: list[Card] = []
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
        """Get the lives, which only lose_lives and gain_lives can change."""
        return self._lives

    def legal_cards(self) -> list[Card]:
        """Find what may be played this turn.

        Returns:
            The cards in hand that are not banned.
        """
        if self.banned is None:
            return list(self.hand)
        return [card for card in self.hand if not isinstance(card, self.banned)]

    def is_out_of_cards(self) -> bool:
        """Tell whether the player has nothing left to fight with.

        Returns:
            True if they have no card in deck, in hand or on the table.
        """
        return not self.deck and not self.hand and self.played is None

    def draw(self) -> None:
        """Move a random card from the deck to the hand, if one is left."""
        if self.deck:
            place = random.randrange(len(self.deck))
            self.hand.append(self.deck.pop(place))

    def reveal(self, card: Card | None) -> None:
        """Lay the chosen card face up. Last turn's ban and look end here.

        Args:
            card: A card from the hand, or None if none is legal.
        """
        self.played = card
        self._banned = None
        self.shown = []
        if card is None:
            say(f"{self.name} has no card to play.")
        else:
            say(f"{self.name} plays {card.name} ({card.type_name}).")
            self.hand.remove(card)
            card.pay_cost(self)

    def discard_played_card(self) -> None:
        """Discard the played card, unless an effect has picked it up."""
        if self.played is not None:
            self.discards.append(self.played)
            self.played = None

    def lose_lives(self, damage: int) -> None:
        """Take damage.

        Args:
            damage: How many lives are lost.
        """
        self._lives -= damage
        say(f"{self.name} loses {count_lives(damage)}.")

    def gain_lives(self, lives: int) -> None:
        """Heal. There is no upper limit.

        Args:
            lives: How many lives are gained.
        """
        self._lives += lives
        say(f"{self.name} gains {count_lives(lives)}.")

    def draw_extra_card(self) -> None:
        """Draw because a card says so."""
        if self.deck:
            say(f"{self.name} draws a card.")
            self.draw()
        else:
            say(f"{self.name} has no card left to draw.")

    def ban(self, card_type: type[Attack | Block | Throw]) -> None:
        """Be unable to play one type of card next turn.

        Args:
            card_type: The class of the cards that are banned.
        """
        self._banned = card_type
        say(f"{self.name} may not {card_type.type_name} next turn.")

    def show_hand(self) -> None:
        """Let the opponent see the hand as it is now."""
        self.shown = list(self.hand)
        say(f"{self.name} shows their hand: {list_names(self.shown)}.")

    def discard_hand(self) -> None:
        """Discard every card in hand."""
        say(f"{self.name} discards their hand: {list_names(self.hand)}.")
        self.discards.extend(self.hand)
        self.hand.clear()

    def discard_random_card(self) -> None:
        """Discard a random card from the hand, if there is one."""
        if self.hand:
            card = self.hand.pop(random.randrange(len(self.hand)))
            self.discards.append(card)
            say(f"{self.name} discards {card.name}.")
        else:
            say(f"{self.name} has no card to discard.")

    def take_played_card(self, owner: Player) -> None:
        """Pick a card up from the table, if one lies there.

        Args:
            owner: Who played it, which may be this player.
        """
        if owner.played is not None:
            say(f"{owner.played.name} goes to {self.name}'s hand.")
            self.hand.append(owner.played)
            owner.played = None
