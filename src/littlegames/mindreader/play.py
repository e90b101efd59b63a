"""The things that a played card can do."""

from __future__ import annotations

from typing import TYPE_CHECKING

from littlegames.support.numbers import whole_number

from .cards.effects import card_type_of
from .events import Event

if TYPE_CHECKING:
    from .cards import Card
    from .chance import Chance
    from .player import Player
    from .view import Exchange


class Play:
    """One seat's side of an exchange. Each action reports an event, or raises `ValueError`.

    What it tells is as both cards were shown, before either acted, so no seat gains by going first.
    """

    def __init__(
        self,
        seat: int,
        players: tuple[Player, Player],
        table: list[Card | None],
        chance: Chance,
        events: list[Event],
        history: tuple[Exchange, ...],
    ) -> None:
        self._seat, self._other = seat, 1 - seat
        self._player, self._opponent = players[seat], players[1 - seat]
        self._table = table  # the card that lies before each seat; effects may move it
        self._chance = chance
        self._events = events
        self._disarms_owed = 0
        self._probing = False
        self.life, self.opponent_life = self._player.life, self._opponent.life
        self.opposing_card = table[1 - seat]
        self.opposed = self.opposing_card is not None
        self.last_exchange = history[-1] if history else None
        self.discarded = 0

    def hurt(self, damage: int) -> None:
        """Take lives from the opponent."""
        damage = whole_number("play.hurt's damage", damage, 0)
        self._opponent.life -= damage
        self._events.append(Event("hurt", self._other, damage))

    def heal(self, lives: int) -> None:
        lives = whole_number("play.heal's lives", lives, 0)
        self._player.life += lives
        self._events.append(Event("healed", self._seat, lives))

    def draw(self, cards: int) -> None:
        """Draw, as far as the deck allows."""
        if not (cards := whole_number("play.draw's cards", cards, 0)):
            return
        cards = min(cards, len(self._player.deck))
        for _ in range(cards):
            self._player.draw(self._chance.draw(self._seat, self._player.deck))
        self._events.append(Event("drew", self._seat, cards))

    def ban(self, card_type: str) -> None:
        """Keep the opponent from playing "attack", "block" or "throw" next turn."""
        card_type = card_type_of("play.ban's type", card_type)
        if self._opponent.banned not in (None, card_type):
            raise ValueError(f"play.ban has banned {self._opponent.banned}s; the limit is one type")
        self._opponent.banned = card_type
        self._events.append(Event("banned", self._other, banned=card_type))

    def discard_hand(self) -> None:
        """Discard every card in hand, and count them in `discarded`."""
        cards = tuple(self._player.hand)
        for card in cards:
            self._player.discard(card)
        self.discarded += len(cards)
        self._events.append(Event("discarded-hand", self._seat, cards=cards))

    def return_to_hand(self) -> None:
        """Take the played card back, unless it has already left the table."""
        if self._table[self._seat] is None:
            return
        if self.opposed or self._opponent.hand or self._opponent.deck:
            self._events.append(Event("returned", self._seat, cards=self._pick_up(self._seat)))
        else:
            # Against a player who is out of cards it could be played for ever.
            self._events.append(Event("spent", self._seat))

    def steal(self) -> None:
        """Take the opponent's played card, if there is one."""
        if stolen := self._pick_up(self._other):
            self._events.append(Event("stole", self._seat, cards=stolen))

    def disarm(self) -> None:
        """Make the opponent discard a random card, once both cards have had their other effects."""
        self._disarms_owed += 1

    def probe(self) -> None:
        """See the opponent's hand, once everything else has happened."""
        self._probing = True

    def settle_disarms(self) -> None:
        """Take the cards that the opponent owes, as far as they hold any."""
        while self._disarms_owed:
            self._disarms_owed -= 1
            lost: tuple[Card, ...] = ()
            if self._opponent.hand:
                lost = (self._chance.disarm(self._other, self._opponent.hand),)
                self._opponent.discard(*lost)
            self._events.append(Event("disarmed", self._other, cards=lost))

    def finish(self) -> None:
        """Discard the played card unless an effect moved it, and take any look owed."""
        card = self._table[self._seat]
        if card is not None:
            self._player.discards.append(card)
        if self._probing:
            self._opponent.show_hand()
            self._events.append(Event("probed", self._other, cards=tuple(self._opponent.hand)))

    def _pick_up(self, seat: int) -> tuple[Card, ...]:
        """Move the card that lies before `seat`, if any, into this player's hand."""
        card, self._table[seat] = self._table[seat], None
        if card is None:
            return ()
        self._player.pick_up(card)
        return (card,)
