"""The house rules and their limits."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from littlegames.support.errors import FieldError
from littlegames.support.numbers import switch, whole_number

from .card_set import CLASSIC, CardSet, classic_set, set_of, told_apart
from .cards import CARDS, Card

LIMITS = {
    "lives": (1, 100),
    "hand": (0, 20),
    "basics": (0, 12),
    "specials": (0, 12),
    "max_turns": (1, 1000),
}


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """The house rules and the cards of a game, as in `Rules(lives=5, cards="brawler")`.

    The defaults are the standard game. A value that is out of range raises `ValueError`.

    Attributes:
        lives: The lives that each player starts with.
        hand: The cards that each player is dealt before the first turn's draw.
        basics: The copies of Jab, Guard and Trip in the classic deck.
        specials: The copies of each other card in the classic deck.
        tie_effects: Whether two attacks, or two throws, both land when they tie.
        max_turns: The turn after which the game ends, and the player with more lives wins.
        cards: A shipped deck's name, a card table's path, a `CardSet` or a list of cards.
            Give a list of two of these for a different deck in each seat.
    """

    lives: int = 10
    hand: int = 3
    basics: int = 3
    specials: int = 3
    tie_effects: bool = False
    max_turns: int = 200
    # One set for both seats, or a pair. It is kept as "classic", or as a pair of `CardSet`.
    cards: Any = CLASSIC

    def __post_init__(self) -> None:
        settle = object.__setattr__  # A frozen dataclass refuses ordinary assignment.
        for name, (least, most) in LIMITS.items():
            settle(self, name, whole_number(name, getattr(self, name), least, most))
        settle(self, "tie_effects", switch("tie_effects", self.tie_effects))
        settle(self, "cards", _sets_in(self.cards))
        self._check_decks()

    @property
    def sets(self) -> tuple[CardSet, CardSet]:
        """The deck of each seat, seat 0's first."""
        if self.cards == CLASSIC:
            return (classic_set(self.basics, self.specials),) * 2
        first, second = self.cards
        return first, second

    @property
    def kinds(self) -> tuple[Card, ...]:
        """One of each card in either deck, sorted. For `classic` it is always all twelve."""
        return CARDS if self.cards == CLASSIC else _kinds_in(*self.cards)

    @property
    def needs_text(self) -> bool:
        """Whether any card does more than the columns of a card table can say."""
        return not all(card.fits_columns for card in self.kinds)

    @property
    def flavors(self) -> dict[str, str]:
        """Flavor texts by card id. Where both sets give a card one, it is seat 0's."""
        first, second = self.sets
        return second.flavors | first.flavors

    @property
    def icons(self) -> dict[str, str]:
        """Icons by card id. Where both sets give a card one, it is seat 0's."""
        first, second = self.sets
        return second.icons | first.icons

    def deck(self) -> list[Card]:
        """Seat 0's deck as a new sorted list. With one set it is also seat 1's."""
        return list(self.sets[0].deck)

    def swapped(self) -> Rules:
        """The same rules, with seat 1's set in seat 0."""
        return self if self.cards == CLASSIC else replace(self, cards=self.cards[::-1])

    def _check_decks(self) -> None:
        too_small = "the deck must be larger than the starting hand, but"
        if self.cards == CLASSIC:
            if len(self.deck()) <= self.hand:
                raise FieldError(
                    f"{too_small} basics={self.basics} and specials={self.specials} "
                    f"make {len(self.deck())} cards for hand={self.hand}",
                    "hand",
                    f"must be smaller than the deck, which has {len(self.deck())} cards",
                )
            return
        if classic_set(self.basics, self.specials) != classic_set():
            raise ValueError("basics and specials shape only the classic deck")
        for each in self.sets:
            if len(each.deck) <= self.hand:
                raise FieldError(
                    f"{too_small} {each.name} has {len(each.deck)} cards for hand={self.hand}",
                    "hand",
                    f"must be smaller than the deck, but {each.name} has {len(each.deck)} cards",
                )


@lru_cache  # The toolkits ask for the kinds in every observation.
def _kinds_in(first: CardSet, second: CardSet) -> tuple[Card, ...]:
    return tuple(sorted({*first.deck, *second.deck}))


def _sets_in(cards: Any) -> str | tuple[CardSet, CardSet]:
    """Read a set in any form, or a list of one or two, as "classic" or each seat's set."""
    listed = isinstance(cards, list | tuple) and cards and not isinstance(cards[0], Card | type)
    given = cards if listed else [cards]
    if len(given) > 2:
        raise ValueError(f"cards takes one deck, or one for each seat, not {len(given)}")
    if all(each == CLASSIC for each in given):
        return CLASSIC
    sets = [set_of(each) for each in given]
    is_decorated = any(each.flavors or each.icons for each in sets)
    if all(each.name == CLASSIC and each == classic_set() for each in sets) and not is_decorated:
        return CLASSIC
    first, second = sets[0], sets[-1]
    if second != first:
        second = told_apart(second, first)
    return first, second
