"""What one exchange can bring, as far as a view shows. The engine plays each one out."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import NamedTuple

from littlegames.mindreader import Card, Game, Player, Rules, View
from littlegames.mindreader.cards import TYPES

from . import facts as f

Reply = Card | None  # what the opponent plays; None if they have no legal card
FIRST, LAST = 0, -1


class _Picking(NamedTuple):
    """Chance that always takes the card at one end."""

    end: int

    def draw(self, seat: int, deck: Sequence[Card]) -> Card:
        return deck[self.end]

    def disarm(self, seat: int, hand: Sequence[Card]) -> Card:
        return hand[self.end]


@cache
def _blank_game(tie_effects: bool, last_turn: bool) -> Game:
    rules = Rules(tie_effects=tie_effects, max_turns=1 if last_turn else 2)
    return Game(rules, (Player("Me"), Player("Them")), _Picking(FIRST))


class Outlook:
    def __init__(self, view: View) -> None:
        self.view, self._places = view, f.places_in(view.rules)
        self.facts = f.facts_of(view)  # with the sure wins marked
        self.last_turn = view.turn == view.rules.max_turns
        self._hidden = view.opponent.hand_size - len(view.opponent.known)
        self._games: dict[tuple[Card | None, Reply, int], Game] = {}
        for card in set(view.legal):
            if f.may_win_now(self.facts, place := self._places[card.id], len(view.hand)):
                self.facts[f.SURE_WINS + place] = self._wins_against_all(card)

    @cached_property
    def replies(self) -> list[Reply]:
        plays = [*enumerate(self.view.rules.kinds), (f.NO_CARD, None)]
        return [reply for place, reply in plays if f.may_reply(self.facts, place)]

    def of_type(self, card_type: str) -> list[Card]:
        """The cards of a type that they might play."""
        return [reply for reply in self.replies if reply and reply.type == card_type]

    def playable_types(self) -> list[str]:
        return [card_type for card_type in TYPES if self.of_type(card_type)]

    def my_damage(self, card: Card) -> int:
        return f.damage(self.facts, self._places[card.id], self.view.me.hand_size)

    def their_damage(self, reply: Card) -> int:
        return f.damage(self.facts, self._places[reply.id], self.view.opponent.hand_size)

    def survives(self, card: Card, reply: Reply) -> bool:
        return self._after(card, reply).players[0].life > 0

    def ending(self, card: Card | None, reply: Reply) -> str | None:
        """The result, if this exchange ends the game by knockout or at the turn limit."""
        view, ties = self.view, self.view.rules.tie_effects
        deadly = card and card.lands(reply, ties) and self.my_damage(card) >= view.opponent.life
        fatal = reply and reply.lands(card, ties) and self.their_damage(reply) >= view.me.life
        if not (deadly or fatal or self.last_turn):  # Most exchanges need no playing out.
            return None
        result = self._after(card, reply).result
        if result is None or result.reason == "no-plays":
            return None
        return {0: "won", 1: "lost", None: "drawn"}[result.winner]

    def replies_ending(self, card: Card, result: str) -> list[Reply]:
        """The replies against which a card ends the game with that result."""
        return [reply for reply in self.replies if self.ending(card, reply) == result]

    def always(self, card: Card, result: str) -> bool:
        return self.replies_ending(card, result) == self.replies

    def wins_for_sure(self, card: Card) -> bool:
        """Unlike `ending`, this also knows when the cards run out."""
        return bool(self.facts[f.SURE_WINS + self._places[card.id]])

    def _wins_against_all(self, card: Card) -> bool:
        """Replies that stop the card come first, as one of them usually settles it."""
        ties = self.view.rules.tie_effects
        replies = sorted(self.replies, key=lambda reply: card.lands(reply, ties))
        return all(self._wins(card, reply) for reply in replies)

    def _wins(self, card: Card, reply: Reply) -> bool:
        if not f.decks_are_empty(self.facts):
            return self.ending(card, reply) == "won"
        # A hand is sorted by type, so if a disarm can spare its one legal card, an end does.
        results = (self._after(card, reply, end).result for end in (FIRST, LAST))
        return all(result and result.winner == 0 for result in results)

    def _after(self, card: Card | None, reply: Reply, end: int = FIRST) -> Game:
        """A game with this view in seat 0, after one exchange."""
        if (card, reply, end) not in self._games:
            view, them = self.view, self.view.opponent
            game = _blank_game(view.rules.tie_effects, self.last_turn).copy(_Picking(end))
            # Of the cards that they hide, deal them the reply and then those that are banned.
            hidden = sorted(them.unseen, key=lambda each: (each != reply, each.type != them.banned))
            hand, deck = (*them.known, *hidden[: self._hidden]), hidden[self._hidden :]
            game.players[0].take_over(view.me, view.hand, view.deck)
            game.players[1].take_over(them, hand, deck)
            game.step(card, reply)
            self._games[card, reply, end] = game
        return self._games[card, reply, end]
