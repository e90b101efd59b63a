"""A player, whether a person or the computer."""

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
        """Return one of `view.legal`, which is not empty."""


class Player:
    """A name, lives and three lists of cards: deck, hand and discards.

    Deck and hand are kept sorted, so their order tells nobody anything.
    """

    def __init__(self, name: str, bot: Bot | None = None) -> None:
        self.name = name
        self.bot = bot  # None for a person
        self.life = 0  # It may fall below 0.
        self.banned: str | None = None  # the type that may not be played this turn
        self.deck: list[Card] = []
        self.hand: list[Card] = []
        self.discards: list[Card] = []  # oldest first
        self.drawn: list[Card] = []  # every draw of this game, in order
        self._known: list[Card] = []  # what the opponent has seen of the hand
        self._side: Side | None = None
        self._side_of: tuple[object, ...] = ()

    @property
    def legal(self) -> tuple[Card, ...]:
        if self.banned is None:
            return tuple(self.hand)
        return tuple([card for card in self.hand if card.type != self.banned])

    def start(self, rules: Rules) -> None:
        """Begin a game with full lives, seat 0's whole deck and nothing else."""
        self.life = rules.lives
        self.banned = None
        self.deck = rules.deck()
        self.hand, self.discards, self._known, self.drawn = [], [], [], []

    def draw(self, card: Card) -> None:
        """Move a card from deck to hand, unseen by the opponent."""
        place = bisect_left(self.deck, card.sort_key, key=SORT_KEY)
        if place < len(self.deck) and self.deck[place] is card:
            del self.deck[place]  # far quicker than comparing the cards before it
        else:
            self.deck.remove(card)
        self.drawn.append(card)
        insort(self.hand, card, key=SORT_KEY)

    def pick_up(self, card: Card) -> None:
        """Take a returning block or a stolen attack, in the opponent's sight."""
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

    def show_hand(self) -> None:
        """Let the opponent see every card in hand."""
        self._known = self.hand.copy()

    def side(self) -> Side:
        """What the opponent may know."""
        life, banned = self.life, self.banned
        deck, hand, discards, known = self.deck, self.hand, self.discards, self._known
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
        """A player with the same bot, whose cards can move without moving these."""
        twin = copy.copy(self)
        twin.deck, twin.hand = self.deck.copy(), self.hand.copy()
        twin.discards, twin._known = self.discards.copy(), self._known.copy()
        twin.drawn = self.drawn.copy()
        return twin
