"""The rules of a game, one exchange at a time."""

from __future__ import annotations

import copy
from random import Random

from .cards import Card
from .chance import Chance, RandomChance
from .events import Result, Turn
from .exchange import play_exchange, winner_of
from .player import Player
from .rules import Rules
from .view import Exchange, View

# For each winning seat, or None: the word that each seat uses for an exchange and for a game.
OUTCOMES = {0: ("won", "lost"), 1: ("lost", "won"), None: ("tied", "tied")}
RESULTS = OUTCOMES | {None: ("drawn", "drawn")}


class IllegalMoveError(ValueError):
    """The move is against the rules. The message says why, and the game has not changed."""


class Game:
    """One game of Mind Reading: two players, their cards and the rules between them.

    A new game is already dealt. Ask for each seat's `view`, and pass both choices to `step`,
    until there is a `result`. Between steps, the next turn's cards are already drawn.

    Args:
        rules: The house rules and the cards. The default is the standard game.
        players: The players in seats 0 and 1. The default is you against the computer.
        chance: What makes the random draws. Give `RandomChance(Random(1))` to repeat a game.

    Attributes:
        rules (Rules): The rules that it is played by.
        players (tuple[Player, Player]): The players, in seat order.
        turns (tuple[Turn, ...]): The finished turns, oldest first.
        result (Result | None): How the game ended, or None while it goes on.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        players: tuple[Player, Player] | None = None,
        chance: Chance | None = None,
    ) -> None:
        self.rules = rules or Rules()
        self.players = players or _you_and_the_computer(self.rules)
        self._chance = chance or RandomChance()
        self.deal()

    @classmethod
    def from_view(cls, view: View, rng: Random) -> Game:
        """Make a game that goes on from `view`, so that a bot can try out moves.

        The viewer has seat 0, and neither player has a bot. `rng` deals the opponent's hidden cards
        from among the unseen ones, and makes every later draw. The turns already played have no
        events, because a view has none. Raises `ValueError` if the game is over.
        """
        if view.result:
            raise ValueError("the game is over, so nothing goes on from this view")
        game = cls.__new__(cls)  # `__init__` would deal.
        game.rules, game.result, game._chance = view.rules, None, RandomChance(rng)
        game.players = Player("You"), Player("Computer")
        game.players[0].take_over(view.me, view.hand, view.deck)
        game.players[1].take_over(view.opponent, *_guess_hand_and_deck(view, rng))
        game.turns = tuple(
            Turn((mine, theirs), winner_of(mine, theirs), (), life)
            for mine, theirs, _, life in view.history
        )
        game._histories = [view.history, tuple(each.from_other_seat() for each in view.history)]
        return game

    def run(self) -> None:
        """Play at the console, game after game, until the players stop. Nothing is saved."""
        # Imported late, because the console imports this module.
        from littlegames.console.sitting import Console

        Console().run(self)

    def deal(self) -> None:
        """Start afresh with the same players, and begin the first turn."""
        self.turns: tuple[Turn, ...] = ()
        self._histories: list[tuple[Exchange, ...]] = [(), ()]
        self.result: Result | None = None
        for player, card_set in zip(self.players, self.rules.sets, strict=True):
            player.start(self.rules.lives, card_set.deck)
        for _ in range(self.rules.hand):
            self._both_draw()
        self._begin_turn()

    def view(self, seat: int) -> View:
        """Return what the player in `seat`, 0 or 1, may see. It does not change as play goes on."""
        player, result = self.players[seat], self.result
        return View(
            len(self.turns) if result else len(self.turns) + 1,
            self.rules,
            tuple(player.hand),
            () if result else player.legal,
            tuple(player.deck),
            self._histories[seat],
            RESULTS[result.winner][seat] if result else None,
            player.side(),
            self.players[1 - seat].side(),
        )

    def views(self) -> tuple[View, View]:
        """Return the views of both seats, seat 0's first."""
        return self.view(0), self.view(1)

    def check(self, seat: int, card: Card | None) -> None:
        """Raise `IllegalMoveError`, saying why, unless `seat` may make this choice."""
        player = self.players[seat]
        if self.result:
            raise IllegalMoveError("the game is over")
        legal = player.legal
        if card in legal or (card is None and not legal):
            return
        if card is None:
            raise IllegalMoveError("a player who has a legal card must play one")
        if not isinstance(card, Card):
            raise IllegalMoveError(f"{card!r:.60} is not a card")
        if card not in player.hand:
            raise IllegalMoveError(f"{card.label} is not in the hand")
        raise IllegalMoveError(f"{card.label} is banned: no {card.type}s this turn")

    def step(self, first: Card | None, second: Card | None) -> Turn:
        """Play seat 0's card `first` against seat 1's card `second`, and return what happened.

        The next turn then begins, or the game ends. Give None for a seat with no legal card.
        Raises `IllegalMoveError` if either choice is against the rules.
        """
        self.check(0, first)
        self.check(1, second)
        turn = self._exchange((first, second))
        self._remember(turn)
        if min(turn.life) <= 0:
            self._end("knockout")
        elif len(self.turns) == self.rules.max_turns:
            self._end("turn-limit")
        else:
            self._begin_turn()
        return turn

    def resign(self, seat: int | None) -> None:
        """Give the game up for `seat`. With None, both resign at once and the game is a draw."""
        if self.result:
            raise IllegalMoveError("the game is over")
        self.result = Result(None if seat is None else 1 - seat, "resigned")

    def copy(self, chance: Chance) -> Game:
        """Return a game that goes on from here with draws by `chance`, leaving this one alone."""
        twin = copy.copy(self)
        twin.players = (self.players[0].copy(), self.players[1].copy())
        twin._chance = chance
        return twin

    def _exchange(self, played: tuple[Card | None, Card | None]) -> Turn:
        tie_effects = self.rules.tie_effects
        return play_exchange(self.players, played, self._histories, tie_effects, self._chance)

    def _both_draw(self) -> None:
        """Give each player a card, unless their deck is empty."""
        for seat, player in enumerate(self.players):
            if deck := player.deck:
                player.draw(self._chance.draw(seat, deck))

    def _begin_turn(self) -> None:
        """Draw, and end the game if neither player can play."""
        self._both_draw()
        if not (self.players[0].legal or self.players[1].legal):
            self._end("no-plays")

    def _remember(self, turn: Turn) -> None:
        (first, second), winner, life = turn.played, turn.winner, turn.life
        self.turns += (turn,)
        outcome, other_outcome = OUTCOMES[winner]
        self._histories = [
            (*self._histories[0], Exchange(first, second, outcome, life)),
            (*self._histories[1], Exchange(second, first, other_outcome, life[::-1])),
        ]

    def _end(self, reason: str) -> None:
        """End the game in favour of whoever has more lives."""
        first, second = (player.life for player in self.players)
        leader = 0 if first > second else 1
        self.result = Result(None if first == second else leader, reason)


def _you_and_the_computer(rules: Rules) -> tuple[Player, Player]:
    from littlegames.bots import make_bot  # Imported late, because the levels import this package.

    # Only `easy` can play a card that has code of its own.
    level = "easy" if any(card.has_own_code for card in rules.kinds) else "normal"
    return Player("You"), Player("Computer", make_bot(level, Random()))


def _guess_hand_and_deck(view: View, rng: Random) -> tuple[list[Card], list[Card]]:
    """Deal the opponent's unseen cards at random between their hand and their deck."""
    them = view.opponent
    hidden = them.hand_size - len(them.known)
    while True:
        unseen = rng.sample(them.unseen, len(them.unseen))
        hand = [*them.known, *unseen[:hidden]]
        # Somebody has a legal card, or the game would be over.
        if view.legal or any(card.type != them.banned for card in hand):
            return hand, unseen[hidden:]
