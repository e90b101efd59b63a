"""What a card with code of its own can read and do."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from littlegames.support.numbers import whole_number

from .cards.clauses import BANS, Action, Clause, Trigger
from .cards.effects import card_type_of

if TYPE_CHECKING:
    from .cards import Card
    from .view import Exchange


class Play:
    """What a card's own `play_card` is handed when the card lands.

    Each method adds a clause. The clauses act after `play_card` has ended, in the same order as
    any card's, so shield and power count and neither seat gains by going first.

    Attributes:
        life (int): Your lives when the cards were shown.
        opponent_life (int): Your opponent's lives when the cards were shown.
        opposing_card (Card | None): The card that your opponent played, if any.
        last_exchange (Exchange | None): The turn before this one, if there was one.
    """

    def __init__(
        self,
        life: int,
        opponent_life: int,
        opposing_card: Card | None,
        last_exchange: Exchange | None,
    ) -> None:
        self.life, self.opponent_life = life, opponent_life
        self.opposing_card = opposing_card
        self.last_exchange = last_exchange
        self.clauses: list[Clause] = []

    def hurt(self, damage: int) -> None:
        """Deal damage to the opponent."""
        self._note(Action.DAMAGE, whole_number("play.hurt's damage", damage, 0))

    def heal(self, lives: int) -> None:
        """Gain this many lives."""
        self._note(Action.HEAL, whole_number("play.heal's lives", lives, 0))

    def draw(self, cards: int) -> None:
        """Draw cards, as far as the deck allows."""
        self._note(Action.DRAW, whole_number("play.draw's cards", cards, 0))

    def ban(self, card_type: str) -> None:
        """Keep the opponent from playing "attack", "block" or "throw" next turn."""
        card_type = card_type_of("play.ban's type", card_type)
        for banned, action in BANS.items():
            if banned != card_type and any(each.action == action for each in self.clauses):
                raise ValueError(f"play.ban has banned {banned}s; the limit is one type")
        self._note(BANS[card_type])

    def return_to_hand(self) -> None:
        """Take the played card back, unless the opponent takes it first."""
        self._note(Action.RETURN)

    def steal(self) -> None:
        """Take the opponent's played card, if there is one."""
        self._note(Action.STEAL)

    def disarm(self) -> None:
        """Make the opponent discard a random card."""
        self._note(Action.DISARM, 1)

    def probe(self) -> None:
        """See the opponent's hand, once everything else has happened."""
        self._note(Action.PROBE)

    def follow(self, clauses: Iterable[Clause]) -> None:
        """Add the clauses that act on landing. The engine adds those with another trigger."""
        self.clauses += [clause for clause in clauses if clause.trigger == Trigger.LANDS]

    def _note(self, action: Action, amount: int = 0) -> None:
        self.clauses.append(Clause(action, amount, Trigger.ALWAYS))
