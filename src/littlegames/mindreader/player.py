"""Mind Reading Card Game: a player, whether a person or the computer."""

from __future__ import annotations

import copy
from bisect import bisect_left, insort
from operator import attrgetter
from typing import Protocol

from .cards import Card
from .rules import Rules
from .view import Side, View

SORT_KEY = attrgetter("sort_key")


class Bot(Protocol):
    """Chooses cards for a player. It may also define `game_over(view)`."""

    def choose(self, view: View) -> Card:
        """Choose a card.

        Args:
            view: What the player sees; `view.legal` is not empty.

        Returns:
            One of `view.legal`.
        """


class Player:
    """A name, lives and three lists of cards: deck, hand and discards.

    Deck and hand are kept sorted, so their order tells nobody anything.
    """

    def __init__(self, name: str, bot: Bot | None = None) -> None:
        """Make a player who has no cards yet.

        Args:
            name: What to call them.
            bot: What chooses their cards; None for a person.
        """
        self._name = name
        self._bot = bot
        self._life = 0
        self._banned: str | None = None
        self._deck: list[Card] = []
        self._hand: list[Card] = []
        self._discards: list[Card] = []
        self._known: list[Card] = []
        self._drawn: list[Card] = []
        self._side: Side | None = None
        self._side_of: tuple[object, ...] = ()

    @property
    def name(self) -> str:
        """Returns: What the player is called."""
        return self._name

    @property
    def bot(self) -> Bot | None:
        """Returns: What chooses their cards, or None for a person."""
        return self._bot

    @property
    def life(self) -> int:
        """Returns: Their lives, which may be below 0 after a knockout."""
        return self._life

    @life.setter
    def life(self, life: int) -> None:
        """Args: life: Their new total."""
        self._life = life

    @property
    def banned(self) -> str | None:
        """Returns: The type that they may not play this turn, if any."""
        return self._banned

    @banned.setter
    def banned(self, banned: str | None) -> None:
        """Args: banned: A card type, or None to lift the ban."""
        self._banned = banned

    @property
    def deck(self) -> list[Card]:
        """Returns: The cards that they have yet to draw."""
        return self._deck

    @property
    def hand(self) -> list[Card]:
        """Returns: The cards that they hold."""
        return self._hand

    @property
    def discards(self) -> list[Card]:
        """Returns: Their discard pile, oldest first."""
        return self._discards

    @property
    def drawn(self) -> list[Card]:
        """Returns: Every card that they have drawn in this game, in order."""
        return self._drawn

    @property
    def legal(self) -> tuple[Card, ...]:
        """Returns: The cards in hand that are not banned."""
        if self._banned is None:
            return tuple(self._hand)
        return tuple([card for card in self._hand if card.type != self._banned])

    def start(self, rules: Rules) -> None:
        """Begin a game with full lives, a whole deck and nothing else.

        Args:
            rules: The house rules.
        """
        self._life = rules.lives
        self._banned = None
        self._deck = rules.deck()
        self._hand, self._discards, self._known, self._drawn = [], [], [], []

    def draw(self, card: Card) -> None:
        """Move a card from deck to hand, unseen by the opponent.

        Args:
            card: The card that chance picked.

        Raises:
            ValueError: If the deck does not hold it.
        """
        place = bisect_left(self._deck, card.sort_key, key=SORT_KEY)
        if place < len(self._deck) and self._deck[place] is card:
            del self._deck[place]  # far quicker than comparing the cards before it
        else:
            self._deck.remove(card)
        self._drawn.append(card)
        insort(self._hand, card, key=SORT_KEY)

    def pick_up(self, card: Card) -> None:
        """Take a card off the table, in the opponent's sight.

        Args:
            card: A returning block or a stolen attack.
        """
        insort(self._hand, card, key=SORT_KEY)
        insort(self._known, card, key=SORT_KEY)

    def lay_down(self, card: Card) -> None:
        """Take a card out of the hand, face up.

        Args:
            card: The card played or lost.

        Raises:
            ValueError: If the hand does not hold it.
        """
        self._hand.remove(card)
        if card in self._known:
            self._known.remove(card)

    def discard(self, card: Card) -> None:
        """Move a card from the hand to the discard pile.

        Args:
            card: The card lost.

        Raises:
            ValueError: If the hand does not hold it.
        """
        self.lay_down(card)
        self._discards.append(card)

    def show_hand(self) -> None:
        """Let the opponent see every card in hand."""
        self._known = self._hand.copy()

    def side(self) -> Side:
        """Gather what the opponent may know.

        Returns:
            A snapshot that holds no secret.
        """
        life, banned = self._life, self._banned
        deck, hand, discards, known = self._deck, self._hand, self._discards, self._known
        # Both seats' views ask for it, so it is kept until something changes.
        if self._side is None or self._side_of != (life, banned, deck, hand, discards, known):
            self._side_of = (life, banned, deck.copy(), hand.copy(), discards.copy(), known.copy())
            hidden = hand.copy()
            for card in known:
                hidden.remove(card)
            unseen = deck + hidden  # With the long sorted part first, it sorts faster.
            unseen.sort(key=SORT_KEY)
            self._side = Side(
                life, len(hand), len(deck), tuple(discards), banned, tuple(known), tuple(unseen)
            )
        return self._side

    def copy(self) -> Player:
        """Make a player whose cards can move without moving these.

        Returns:
            The copy, which shares this player's bot.
        """
        twin = copy.copy(self)
        twin._deck, twin._hand = self._deck.copy(), self._hand.copy()
        twin._discards, twin._known = self._discards.copy(), self._known.copy()
        twin._drawn = self._drawn.copy()
        return twin
