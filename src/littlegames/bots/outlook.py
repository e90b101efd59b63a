"""What one exchange can bring, as far as a view shows. The engine plays each one out."""

from functools import cached_property
from itertools import islice
from random import Random

from littlegames.mindreader import Card, Game, RandomChance, View
from littlegames.mindreader.branches import branches

from . import facts as f
from . import outcomes

Reply = Card | None  # what the opponent plays; None if they have no legal card
# An exchange with more random outcomes than this is not checked, and so is not a sure win.
MOST_BRANCHES = 500


class Outlook:
    def __init__(self, view: View) -> None:
        self.view, self._places = view, f.places_in(view.rules)
        self.facts = f.facts_of(view)  # with the sure wins marked
        self.last_turn = view.turn == view.rules.max_turns
        self._played: dict[tuple[Card | None, Reply], Game] = {}
        stats = outcomes.my_stats(self.facts), outcomes.their_stats(self.facts)
        for card in set(view.legal):
            place = self._places[card.id]
            if outcomes.may_win_now(self.facts, place, *stats):
                wins = all(self._wins(card, reply) for reply in self.replies)
                self.facts[f.SURE_WINS + place] = wins

    @cached_property
    def replies(self) -> list[Reply]:
        plays = [*enumerate(self.view.rules.kinds), (f.NO_CARD, None)]
        return [reply for place, reply in plays if f.may_reply(self.facts, place)]

    def of_type(self, card_type: str) -> list[Card]:
        """The cards of a type that they might play."""
        return [reply for reply in self.replies if reply and reply.type == card_type]

    def ending(self, card: Card | None, reply: Reply) -> str | None:
        """The result, if this exchange ends the game by knockout or at the turn limit."""
        result = self.after(card, reply).result
        if result is None or result.reason == "no-plays":
            return None
        return {0: "won", 1: "lost", None: "drawn"}[result.winner]

    def replies_ending(self, card: Card, result: str) -> list[Reply]:
        """The replies against which a card ends the game with that result."""
        return [reply for reply in self.replies if self.ending(card, reply) == result]

    def wins_for_sure(self, card: Card) -> bool:
        """Whether a card wins against every reply. Unlike `ending`, this counts running out."""
        return bool(self.facts[f.SURE_WINS + self._places[card.id]])

    def before(self, reply: Reply) -> Game:
        """A game with this view in seat 0, in which the opponent can play that reply."""
        them = self.view.opponent
        game = self._game.copy(RandomChance(Random(0)))
        # Fill their hidden hand with the reply first, and then with banned cards, so that a reply
        # of None is legal too.
        hidden = sorted(them.unseen, key=lambda each: (each != reply, each.type != them.banned))
        held = them.hand_size - len(them.known)
        game.players[1].take_over(them, (*them.known, *hidden[:held]), hidden[held:])
        return game

    def after(self, card: Card | None, reply: Reply) -> Game:
        """The game of `before`, after the exchange. Its lives and counters involve no chance."""
        if (card, reply) not in self._played:
            game = self._played[card, reply] = self.before(reply)
            game.step(card, reply)
        return self._played[card, reply]

    @cached_property
    def _game(self) -> Game:
        return Game.from_view(self.view, Random(0))

    def _wins(self, card: Card, reply: Reply) -> bool:
        if ending := self.ending(card, reply):
            return ending == "won"
        if not f.decks_are_empty(self.facts):  # Whether the plays run out depends on hidden cards.
            return False
        games = branches(self.before(reply), card, reply)
        for _, game in islice(games, MOST_BRANCHES):
            if game.result is None or game.result.winner != 0:
                return False
        return next(games, None) is None
