"""What one exchange can bring, as far as a view shows. Nothing here is a network's estimate."""

from functools import cached_property

from littlegames.bots import facts as f
from littlegames.bots.sure_wins import wins_for_sure
from littlegames.mindreader import Card, View
from littlegames.mindreader.cards import TYPES, Block, all_in_bonus

Reply = Card | None  # what the opponent plays; None if they have no legal card


class Outlook:
    def __init__(self, view: View) -> None:
        self.view = view
        self.last_turn = view.turn == view.rules.max_turns
        them = view.opponent
        self._hidden = them.hand_size - len(them.known)
        possible = sorted({*them.known, *(them.unseen if self._hidden else ())})
        self.replies: list[Reply] = [card for card in possible if card.type != them.banned]
        all_banned = all(card.type == them.banned for card in them.known)
        if all_banned and sum(card.type == them.banned for card in them.unseen) >= self._hidden:
            self.replies.append(None)

    @cached_property
    def facts(self) -> list[int]:
        return f.facts_of(self.view)

    def of_type(self, card_type: str) -> list[Card]:
        """The cards of a type that they might play."""
        return [reply for reply in self.replies if reply and reply.type == card_type]

    def chance_of(self, card_type: str) -> float:
        """That they can play a type, if any unseen card is as likely in hand as any other."""
        if not self.of_type(card_type):
            return 0.0
        them = self.view.opponent
        known = sum(card.type == card_type for card in them.known)
        wanted = sum(card.type == card_type for card in them.unseen)
        return f.chance_of_any(known, wanted, len(them.unseen), self._hidden)

    def playable_types(self) -> list[str]:
        return [card_type for card_type in TYPES if self.of_type(card_type)]

    def my_damage(self, card: Card) -> int:
        return _damage(card, self.view.me.hand_size)

    def their_damage(self, reply: Card) -> int:
        return _damage(reply, self.view.opponent.hand_size)

    def acts(self, card: Card | None, against: Card | None) -> bool:
        """Whether a card has its effects. A block needs an attack for that."""
        if card is None or (isinstance(card, Block) and against is None):
            return False
        return card.lands(against, self.view.rules.tie_effects)

    def lives_after(self, card: Card | None, reply: Reply) -> tuple[int, int]:
        mine, theirs = self.view.me.life, self.view.opponent.life
        if card and self.acts(card, reply):
            mine, theirs = mine + card.figures.heal, theirs - self.my_damage(card)
        if reply and self.acts(reply, card):
            mine, theirs = mine - self.their_damage(reply), theirs + reply.figures.heal
        return mine, theirs

    def ending(self, card: Card | None, reply: Reply) -> str | None:
        """The result, if this exchange ends the game by knockout or at the turn limit."""
        deadly = card and self.my_damage(card) >= self.view.opponent.life
        fatal = reply and self.their_damage(reply) >= self.view.me.life
        if not (deadly or fatal or self.last_turn):  # Most exchanges need no working out.
            return None
        mine, theirs = self.lives_after(card, reply)
        if min(mine, theirs) > 0 and not self.last_turn:
            return None
        if mine == theirs:
            return "drawn"
        return "won" if mine > theirs else "lost"

    def replies_ending(self, card: Card, result: str) -> list[Reply]:
        """The replies against which a card ends the game with that result."""
        return [reply for reply in self.replies if self.ending(card, reply) == result]

    def wins_for_sure(self, card: Card) -> bool:
        """Unlike `ending`, this also knows when the cards run out."""
        return wins_for_sure(self.facts, f.places_in(self.view.rules)[card.id], len(self.view.hand))

    def always(self, card: Card, result: str) -> bool:
        return self.replies_ending(card, result) == self.replies


def _damage(card: Card, hand_size: int) -> int:
    return card.figures.damage + all_in_bonus(hand_size - 1, card.figures.all_in)
