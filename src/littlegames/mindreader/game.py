"""Mind Reading Card Game: the rules of a game, one exchange at a time."""

from __future__ import annotations

import copy
from collections.abc import Callable
from dataclasses import replace
from random import Random

from .cards import Card
from .chance import Chance, RandomChance
from .console import Console
from .console.collecting import cards_from
from .console.prompt import ResignError
from .events import Event, Result, Turn
from .opponent import SimpleOpponent
from .play import Play
from .player import Player
from .rules import Rules
from .view import Exchange, Side, View

# By the winning seat, each seat's word for an exchange and for a game.
OUTCOMES = {0: ("won", "lost"), 1: ("lost", "won"), None: ("tied", "tied")}
RESULTS = OUTCOMES | {None: ("drawn", "drawn")}


class IllegalMoveError(ValueError):
    """A move that the rules forbid. The game is as it was."""


class Game:
    """Two players, their cards and the rules between them.

    Between steps the game is either over or waiting for both choices,
    with the turn's cards already drawn.
    """

    def __init__(
        self,
        rules: Rules | None = None,
        players: tuple[Player, Player] | None = None,
        chance: Chance | None = None,
    ) -> None:
        """Deal a game.

        Args:
            rules: The house rules; None for the assignment's.
            players: Seats 0 and 1; None for you and a simple opponent.
            chance: What picks the cards; None for a fresh random source.
        """
        self._rules = rules or Rules()
        self._players = players or _you_and_the_computer()
        self._chance = chance or RandomChance()
        self.deal()

    @property
    def rules(self) -> Rules:
        """Returns: The house rules."""
        return self._rules

    @property
    def players(self) -> tuple[Player, Player]:
        """Returns: The players, in seat order."""
        return self._players

    @property
    def turns(self) -> tuple[Turn, ...]:
        """Returns: The exchanges played, oldest first."""
        return self._turns

    @property
    def result(self) -> Result | None:
        """Returns: How the game ended, or None while it goes on."""
        return self._result

    def run(
        self,
        console: Console | None = None,
        on_change: Callable[[Game], None] | None = None,
        *,
        menu: bool = False,
    ) -> None:
        """Play at the console until the players stop.

        Args:
            console: Where people see and choose; None for a plain one.
            on_change: Called after each deal, turn and resignation.
            menu: Begin by asking who plays, and whether ties have effects.
        """
        console = console or Console()
        on_change = on_change or (lambda game: None)
        with console.sitting(self._players):
            if menu:
                self._set_up(console)
            self._play_out(console, on_change)
            while console.play_again():
                self.deal()
                self._play_out(console, on_change)

    def deal(self) -> None:
        """Start afresh with the same players, and begin the first turn."""
        self._turns: tuple[Turn, ...] = ()
        self._histories: list[tuple[Exchange, ...]] = [(), ()]
        self._result: Result | None = None
        self._players[0].start(self._rules)
        self._players[1].start(self._rules.swapped())
        for _ in range(self._rules.hand):
            self._both_draw()
        self._begin_turn()

    def view(self, seat: int) -> View:
        """Gather what one player may see.

        Args:
            seat: 0 or 1.

        Returns:
            A snapshot that leads back to nothing in the game.
        """
        return self._view(seat, self._players[seat].side(), self._players[1 - seat].side())

    def views(self) -> tuple[View, View]:
        """Gather what each player may see.

        Returns:
            Seat 0's view and seat 1's.
        """
        first, second = self._players[0].side(), self._players[1].side()
        return self._view(0, first, second), self._view(1, second, first)

    def check(self, seat: int, card: Card | None) -> None:
        """Make sure that a choice is allowed.

        Args:
            seat: Who chooses.
            card: Their card, or None for no card.

        Raises:
            IllegalMoveError: If it is not; the message says why.
        """
        player = self._players[seat]
        if self._result:
            raise IllegalMoveError("the game is over")
        legal = player.legal
        if card in legal or (card is None and not legal):
            return
        if card is None:
            raise IllegalMoveError("a player who has a legal card must play one")
        if not isinstance(card, Card):
            raise IllegalMoveError(f"{card!r:.60} is not a card")
        if card not in player.hand:
            raise IllegalMoveError(f"{card.name} is not in the hand")
        raise IllegalMoveError(f"{card.name} is banned: no {card.type}s this turn")

    def step(self, first: Card | None, second: Card | None) -> Turn:
        """Play one exchange, and begin the next turn or end the game.

        Args:
            first: Seat 0's card, or None if it has no legal one.
            second: The same for seat 1.

        Returns:
            What happened.

        Raises:
            IllegalMoveError: If either choice is not allowed.
        """
        self.check(0, first)
        self.check(1, second)
        turn = self._exchange(first, second)
        self._remember(turn)
        if min(turn.life) <= 0:
            self._end("knockout")
        elif len(self._turns) == self._rules.max_turns:
            self._end("turn-limit")
        else:
            self._begin_turn()
        return turn

    def resign(self, seat: int | None) -> None:
        """Give the game up.

        Args:
            seat: Who loses; None if both give up at once, which draws.

        Raises:
            IllegalMoveError: If the game is already over.
        """
        if self._result:
            raise IllegalMoveError("the game is over")
        self._result = Result(None if seat is None else 1 - seat, "resigned")

    def copy(self, chance: Chance) -> Game:
        """Make a game that goes on from here without touching this one.

        Args:
            chance: What picks the copy's cards.

        Returns:
            The copy.
        """
        twin = copy.copy(self)
        twin._players = (self._players[0].copy(), self._players[1].copy())
        twin._chance = chance
        return twin

    def _set_up(self, console: Console) -> None:
        """Deal the kind of game that is chosen from the menu.

        Args:
            console: Where people see and choose.
        """
        mode = console.ask_mode()
        self._rules = replace(self._rules, tie_effects=mode.tie_effects)
        if mode.two_players:
            self._players = (Player("Player 1"), Player("Player 2"))
        else:
            self._players = _you_and_the_computer()
        console.seat_players(self._players)
        self.deal()

    def _play_out(self, console: Console, on_change: Callable[[Game], None]) -> None:
        """Play the game that is dealt to its end.

        Args:
            console: Where people see and choose.
            on_change: Told of each change before it is shown.
        """
        on_change(self)
        console.show_start(self._rules, self._turns)
        while self._result is None:
            self._play_turn(console, on_change)
        self._tell_bots_the_result()
        console.show_result(self._result, list(self.views()))

    def _play_turn(self, console: Console, on_change: Callable[[Game], None]) -> None:
        """Play the cards that are chosen, unless somebody resigns.

        Args:
            console: Where people see and choose.
            on_change: Told of the change before it is shown.
        """
        try:
            first, second = cards_from(console, list(self.views()))
        except ResignError as resignation:
            self.resign(resignation.seat)
            on_change(self)
        else:
            turn = self.step(first, second)
            on_change(self)
            console.show_turn(turn)

    def _tell_bots_the_result(self) -> None:
        """Show the last view to each bot that has a `game_over` method."""
        for player, view in zip(self._players, self.views(), strict=True):
            if game_over := getattr(player.bot, "game_over", None):
                game_over(view)

    def _view(self, seat: int, me: Side, opponent: Side) -> View:
        """Add one player's secrets to what both know.

        Args:
            seat: Whose view.
            me: Their side.
            opponent: The other.

        Returns:
            The view.
        """
        player, result = self._players[seat], self._result
        return View(
            len(self._turns) + (result is None),
            self._rules,
            tuple(player.hand),
            () if result else player.legal,
            tuple(player.deck),
            self._histories[seat],
            result and RESULTS[result.winner][seat],
            me,
            opponent,
        )

    def _both_draw(self) -> None:
        """Give each player a card, unless their deck is empty."""
        for seat, player in enumerate(self._players):
            if deck := player.deck:
                player.draw(self._chance.draw(seat, deck))

    def _begin_turn(self) -> None:
        """Draw, and end the game if neither player can play."""
        self._both_draw()
        if not (self._players[0].legal or self._players[1].legal):
            self._end("no-plays")

    def _exchange(self, first: Card | None, second: Card | None) -> Turn:
        """Show both cards and let them take effect.

        Args:
            first: Seat 0's card.
            second: Seat 1's card.

        Returns:
            What happened.
        """
        events: list[Event] = []
        table = [first, second]
        plays = []
        for seat, card in enumerate(table):
            self._players[seat].banned = None
            if card is not None:
                play = Play(seat, self._players, table, self._chance, events)
                self._players[seat].lay_down(card)
                card.show_card(play)
                plays.append((seat, card, play))
        winner = _winner(first, second)
        for seat, card, play in plays:
            other = first if seat else second
            if card.lands(other, self._rules.tie_effects) if winner is None else seat == winner:
                card.play_card(play)
        # Disarms wait for both cards, and looks for both disarms, so that going first is no gain.
        for _, _, play in plays:
            play.settle_disarms()
        for _, _, play in plays:
            play.finish()
        life = (self._players[0].life, self._players[1].life)
        return Turn((first, second), winner, tuple(events), life)

    def _remember(self, turn: Turn) -> None:
        """Add an exchange to the history, as each seat saw it.

        Args:
            turn: The exchange just played.
        """
        (first, second), winner, _, life = turn
        self._turns += (turn,)
        outcome, other_outcome = OUTCOMES[winner]
        self._histories = [
            (*self._histories[0], Exchange(first, second, outcome, life)),
            (*self._histories[1], Exchange(second, first, other_outcome, life[::-1])),
        ]

    def _end(self, reason: str) -> None:
        """End the game in favour of whoever has more lives.

        Args:
            reason: Why it ends.
        """
        first, second = (player.life for player in self._players)
        self._result = Result(None if first == second else int(second > first), reason)


def _you_and_the_computer() -> tuple[Player, Player]:
    """Seat a person against the package's own AI.

    Returns:
        The two players.
    """
    return Player("You"), Player("Computer", SimpleOpponent(Random()))


def _winner(first: Card | None, second: Card | None) -> int | None:
    """Judge an exchange.

    Args:
        first: Seat 0's card.
        second: Seat 1's card.

    Returns:
        The winning seat, or None for a tie.
    """
    if first is not None and first.beats(second):
        return 0
    if second is not None and second.beats(first):
        return 1
    return None
