"""What one seat may see, as immutable values."""

from typing import NamedTuple

from .cards import Card, Clause
from .cards.resolve import LOSES, NO_EXCHANGE, NO_TYPE, TIES, WINS, Stats, holds, type_number
from .rules import Rules


class Side(NamedTuple):
    """What both players know about one of them.

    Attributes:
        life: Their lives, which can fall below 0.
        hand_size: How many cards they hold.
        deck_size: How many cards are left in their deck.
        discards: Their discarded cards, oldest first.
        banned: The type that they may not play this turn, or None.
        known: The cards that the other player has seen to be in this hand.
        unseen: Their deck and the rest of their hand together, sorted.
        shield: How much damage they can take before they lose lives.
        power: What is added to the next damage that they deal.
        poison: For how many more exchanges they lose a life.
    """

    life: int
    hand_size: int
    deck_size: int
    discards: tuple[Card, ...]
    banned: str | None
    known: tuple[Card, ...]
    unseen: tuple[Card, ...]
    shield: int = 0
    power: int = 0
    poison: int = 0

    @property
    def counters(self) -> tuple[int, int, int]:
        """Their shield, power and poison, in that order."""
        return self.shield, self.power, self.poison

    @property
    def surely_held(self) -> tuple[Card, ...]:
        """The `known` cards, or the whole hand once the deck is empty and nothing is hidden."""
        return self.known if self.deck_size else tuple(sorted(self.known + self.unseen))


class Exchange(NamedTuple):
    """A finished turn, as one player saw it.

    Attributes:
        mine: The card that you played, or None if you had no legal card.
        theirs: The card that your opponent played, or None.
        outcome: How it went for you: "won", "lost" or "tied".
        life: Your lives and your opponent's afterwards.
    """

    mine: Card | None
    theirs: Card | None
    outcome: str
    life: tuple[int, int]

    def from_other_seat(self) -> "Exchange":
        """The same turn as the opponent saw it."""
        outcome = {"won": "lost", "lost": "won", "tied": "tied"}[self.outcome]
        return Exchange(self.theirs, self.mine, outcome, (self.life[1], self.life[0]))


class View(NamedTuple):
    """Everything that one player may see. A bot is given this, and nothing else.

    Attributes:
        turn: The number of this turn, counted from 1.
        rules: The house rules and both decks.
        hand: The cards that you hold, with copies repeated.
        legal: The cards that you may play now, with copies repeated.
        deck: What is left in your deck, sorted. You draw from it at random.
        history: This game's finished turns, oldest first.
        result: "won", "lost" or "drawn" once the game is over, and None until then.
        me: What both players know about you.
        opponent: What both players know about your opponent.
    """

    turn: int
    rules: Rules
    hand: tuple[Card, ...]
    legal: tuple[Card, ...]
    deck: tuple[Card, ...]
    history: tuple[Exchange, ...]
    result: str | None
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
