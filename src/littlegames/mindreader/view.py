"""What one seat may see, as immutable values."""

from typing import NamedTuple

from .cards import Card
from .rules import Rules


class Side(NamedTuple):
    """What both players know about one of them."""

    life: int
    hand_size: int
    deck_size: int
    discards: tuple[Card, ...]
    banned: str | None  # the type that may not be played this turn
    known: tuple[Card, ...]  # cards that the other has seen to be in this hand
    unseen: tuple[Card, ...]  # the deck and the rest of the hand, sorted

    @property
    def surely_held(self) -> tuple[Card, ...]:
        """The known cards; once the deck is empty, the whole hand."""
        return self.known if self.deck_size else tuple(sorted(self.known + self.unseen))


class Exchange(NamedTuple):
    """A finished turn, from one seat."""

    mine: Card | None
    theirs: Card | None
    outcome: str  # "won", "lost" or "tied"
    life: tuple[int, int]  # mine and theirs afterwards


class View(NamedTuple):
    """All that a bot, a console or a browser is told."""

    turn: int
    rules: Rules
    hand: tuple[Card, ...]
    legal: tuple[Card, ...]
    deck: tuple[Card, ...]
    history: tuple[Exchange, ...]
    result: str | None  # "won", "lost" or "drawn" once the game is over
    me: Side
    opponent: Side
