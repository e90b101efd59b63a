"""What one seat may see, as immutable values."""

from typing import NamedTuple

from .cards import Card, Clause
from .cards.resolve import LOSES, NO_EXCHANGE, NO_TYPE, TIES, WINS, Stats, holds, type_number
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
    shield: int = 0  # takes damage before the lives do
    power: int = 0  # is added to the next damage that this player deals
    poison: int = 0  # costs a life in each exchange, and then falls by one

    @property
    def counters(self) -> tuple[int, int, int]:
        """Shield, power and poison, in the order of `COUNTERS`."""
        return self.shield, self.power, self.poison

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

    def from_other_seat(self) -> "Exchange":
        """The same turn as the opponent saw it."""
        outcome = {"won": "lost", "lost": "won", "tied": "tied"}[self.outcome]
        return Exchange(self.theirs, self.mine, outcome, (self.life[1], self.life[0]))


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

    def holds(self, clause: Clause) -> bool:
        """Whether a clause's condition is met, if you play its card now. True if it has none."""
        last = self.history[-1] if self.history else None
        me = stats_of(self.me.life, max(self.me.hand_size - 1, 0), self.me.counters, last)
        them = self.opponent
        their_last = last.from_other_seat() if last else None
        opponent = stats_of(them.life, max(them.hand_size - 1, 0), them.counters, their_last)
        return holds(clause.condition, clause.threshold, me, opponent)


RESULT_NUMBERS = {"won": WINS, "tied": TIES, "lost": LOSES}


def stats_of(life: int, hand: int, counters: tuple[int, int, int], last: Exchange | None) -> Stats:
    """A player as `resolve` reads them. `hand` leaves out the card that they play."""
    if last is None:
        return Stats(life, hand, *counters, NO_EXCHANGE, NO_TYPE)
    last_type = type_number(last.mine.type if last.mine else None)
    return Stats(life, hand, *counters, RESULT_NUMBERS[last.outcome], last_type)
