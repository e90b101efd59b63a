"""A set of cards, which is also a deck."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from os import PathLike, fspath
from string import ascii_uppercase
from typing import Any

from .cards import CARDS, LONGEST_CARD_NAME, Card, spelling_of
from .cards.card import renamed
from .cards.classic import BASICS

CLASSIC = "classic"
MOST_KINDS = 24  # in a deck
MOST_COPIES = 20
MOST_CARDS = 240  # in a deck
# A card with one of these names could not be typed.
PROMPT_WORDS = {"card", "cards", "details", "discard", "discards", "exit", "hand", "help", "hint"}
PROMPT_WORDS |= {"info", "quit", "resign", "rules", "c", "d", "h", "i", "q", "r"}
# Suffixes for a card whose name the other deck also uses: " B" to " Z", then " BB" to " ZZ". There
# are more of them than two decks have kinds of card.
MARKS = [f" {letter * times}" for times in (1, 2) for letter in ascii_uppercase[1:]]


class CardSet:
    """One player's deck, with a name. Two sets are equal if they hold the same cards.

    Raises `ValueError` if there are too many cards, or if two have names that are typed alike.

    Args:
        cards: A list of cards with the copies repeated, or a mapping from card to copies.
        name: What the screen calls the deck.
        flavors: Flavor text for any of the cards, by id.
        icons: An emoji for any of the cards, by id.
    """

    # A bot can reach a set through its view, so nothing in a set may be changeable.
    __slots__ = ("_deck", "_flavors", "_icons", "_name")

    def __init__(
        self,
        cards: Iterable[Card] | Mapping[Card, int],
        name: str = "custom",
        flavors: Mapping[str, str] | None = None,
        icons: Mapping[str, str] | None = None,
    ) -> None:
        copies = +Counter(cards)  # The plus drops any card with no copies.
        spellings: dict[str, Card] = {}
        for card, count in copies.items():
            check_card(card)
            if count > MOST_COPIES:
                raise ValueError(f"{card.label} has {count} copies; the limit is {MOST_COPIES}")
            if (other := spellings.setdefault(spelling_of(card.id), card)) is not card:
                raise ValueError(f"{other.label} and {card.label} would be typed the same way")
        if len(copies) > MOST_KINDS:
            raise ValueError(f"the deck has {len(copies)} kinds of card; the limit is {MOST_KINDS}")
        if copies.total() > MOST_CARDS:
            raise ValueError(f"the deck has {copies.total()} cards; the limit is {MOST_CARDS}")
        self._name = name
        self._deck = tuple(sorted(copies.elements()))
        self._flavors = _given_for(copies, flavors or {})
        self._icons = _given_for(copies, icons or {})

    @property
    def name(self) -> str:
        """What the screen calls this deck."""
        return self._name

    @property
    def deck(self) -> tuple[Card, ...]:
        """The cards, sorted, with copies repeated."""
        return self._deck

    @property
    def copies(self) -> Counter[Card]:
        """How many copies of each card the deck has."""
        return Counter(self._deck)

    @property
    def flavors(self) -> dict[str, str]:
        """The flavor text of each card that has one, by id. It changes nothing in a game."""
        return dict(self._flavors)

    @property
    def icons(self) -> dict[str, str]:
        """The emoji of each card that has one, by id. It is the card's picture."""
        return dict(self._icons)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardSet) and self._deck == other._deck

    def __hash__(self) -> int:
        return hash(self._deck[::8])  # A sample is enough, and rules are hashed on every move.

    def __repr__(self) -> str:
        return f"<{self._name}: {len(self._deck)} cards>"


def _given_for(cards: Iterable[Card], by_id: Mapping[str, str]) -> tuple[tuple[str, str], ...]:
    return tuple((card.id, by_id[card.id]) for card in cards if by_id.get(card.id))


def check_card(card: Card) -> None:
    """Raise `ValueError` unless this is a card that can be chosen by name at the prompt."""
    if not isinstance(card, Card):
        raise ValueError(f"{card!r:.60} is not a card")
    if len(card.name) > LONGEST_CARD_NAME:
        raise ValueError(f"a card's name has at most {LONGEST_CARD_NAME} characters")
    spelling = spelling_of(card.id)
    if not spelling or spelling.isdecimal():
        raise ValueError(f"the name {card.name!r} needs a letter")
    if spelling in PROMPT_WORDS:
        raise ValueError(
            f"a card cannot be called {card.name!r}, because players type that word as a command "
            "when they play in a terminal; choose another name"
        )


@cache
def classic_set(basics: int = 3, specials: int = 3) -> CardSet:
    return CardSet({card: basics if card.id in BASICS else specials for card in CARDS}, CLASSIC)


def set_of(given: Any) -> CardSet:
    """Take a set, its cards, its name or its file. Raises `ValueError` if there is none."""
    if isinstance(given, CardSet):
        return given
    if given == CLASSIC:
        return classic_set()
    if isinstance(given, str | PathLike):
        from littlegames.card_tables.card_sets import find_set  # It is built on this package.

        return find_set(fspath(given))
    if not isinstance(given, Iterable):
        raise ValueError(f"there is no deck {given!r:.40}")
    return CardSet(given)


def told_apart(second: CardSet, first: CardSet) -> CardSet:
    """Rename `second`'s cards wherever a name would mean two things, as in "Jab B"."""
    rivals = {spelling_of(card.id): card for card in first.deck}
    taken = {*rivals, *(spelling_of(card.id) for card in second.deck)}
    copies, flavors, icons = {}, {}, {}
    for card, count in second.copies.items():
        rival = rivals.get(spelling_of(card.id), card)
        if rival == card or rival == renamed(card, rival.name):
            kept = rival
        else:
            names = (card.name[: LONGEST_CARD_NAME - len(mark)] + mark for mark in MARKS)
            kept = renamed(card, next(name for name in names if spelling_of(name) not in taken))
            taken.add(spelling_of(kept.id))
        copies[kept] = count
        flavors[kept.id] = second.flavors.get(card.id, "")
        icons[kept.id] = second.icons.get(card.id, "")
    return CardSet(copies, second.name, flavors, icons)
