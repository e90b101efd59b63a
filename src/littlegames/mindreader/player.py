"""A player, whether a person or the computer."""

from __future__ import annotations

import copy
from bisect import insort
from collections.abc import Iterable
from operator import attrgetter
from typing import Protocol

from .cards import Card
from .view import Side, View

SORT_KEY = attrgetter("sort_key")  # Sorting every view by `Card.__lt__` would be far slower.
NO_COUNTERS = (0, 0, 0)


class Bot(Protocol):
    """What a bot looks like. It need not inherit from this class.

    A bot's class is called with one argument, a `random.Random` of its own. If it defines
    `game_over(view)`, that is called with the last view of each game.
    """

    def choose(self, view: View) -> Card:
        """Return one of `view.legal`, which is not empty."""


class Player:
    """A person or a bot at the table, with their lives and their cards.

    The deck and the hand are kept sorted, so that their order tells nobody anything.

    Args:
        name: What the screen and the record call this player.
        bot: What chooses the cards when the game is `run`, or None for a person.
    """

    def __init__(self, name: str, bot: Bot | None = None) -> None:
        self.name = name
        self.bot = bot  # None for a person
        self.life = 0  # It may fall below 0.
        self.counters = NO_COUNTERS  # shield, power and poison
        self.banned: str | None = None  # the type that may not be played this turn
        self.deck: list[Card] = []
        self.hand: list[Card] = []
        self.discards: list[Card] = []  # oldest first
        self.drawn: list[Card] = []  # every draw of this game, in order
        self._known: list[Card] = []  # what the opponent has seen of the hand

    @property
    def legal(self) -> tuple[Card, ...]:
        if self.banned is None:
            return tuple(self.hand)
        return tuple(card for card in self.hand if card.type != self.banned)

    def start(self, lives: int, deck: Iterable[Card]) -> None:
        """Begin a game with these lives, this sorted deck and nothing else."""
        self.life, self.counters = lives, NO_COUNTERS
        self.banned = None
        self.deck = list(deck)
        self.hand, self.discards, self._known, self.drawn = [], [], [], []

    def take_over(self, side: Side, hand: Iterable[Card], deck: Iterable[Card]) -> None:
        """Stand as `side` shows a player in the middle of a game, with this hand and deck."""
        self.life, self.counters, self.banned = side.life, side.counters, side.banned
        self.hand, self.deck = sorted(hand, key=SORT_KEY), sorted(deck, key=SORT_KEY)
        self.discards, self._known = list(side.discards), list(side.known)

    def draw(self, card: Card) -> None:
        """Move a card from deck to hand, unseen by the opponent."""
        self.deck.remove(card)
        self.drawn.append(card)
        insort(self.hand, card, key=SORT_KEY)

    def pick_up(self, card: Card) -> None:
        """Put a card in the hand, in the opponent's sight."""
        insort(self.hand, card, key=SORT_KEY)
        insort(self._known, card, key=SORT_KEY)

    def lay_down(self, card: Card) -> None:
        """Take a card out of the hand, face up."""
        self.hand.remove(card)
        if card in self._known:
            self._known.remove(card)

    def discard(self, card: Card) -> None:
        self.lay_down(card)
        self.discards.append(card)

    def recover(self, card: Card) -> None:
        """Move a card from the discards to the hand, in the opponent's sight."""
        self.discards.remove(card)
        self.pick_up(card)

    def burn(self, card: Card) -> None:
        """Move a card from the deck straight to the discards."""
        self.deck.remove(card)
        self.discards.append(card)

    def show_hand(self) -> None:
        """Let the opponent see every card in hand."""
        self._known = self.hand.copy()

    def side(self) -> Side:
        """What the opponent may know."""
        hidden = self.hand.copy()
        for card in self._known:
            hidden.remove(card)
        shield, power, poison = self.counters
        return Side(
            life=self.life,
            hand_size=len(self.hand),
            deck_size=len(self.deck),
            discards=tuple(self.discards),
            banned=self.banned,
            known=tuple(self._known),
            unseen=tuple(sorted(self.deck + hidden, key=SORT_KEY)),
            shield=shield,
            power=power,
            poison=poison,
        )

    def copy(self) -> Player:
        """A player with the same bot, whose cards can move without moving these."""
        twin = copy.copy(self)
        twin.deck, twin.hand = self.deck.copy(), self.hand.copy()
        twin.discards, twin._known = self.discards.copy(), self._known.copy()
        twin.drawn = self.drawn.copy()
        return twin
