"""Mind Reading Card Game: the rules of a game, and main."""

from __future__ import annotations

from . import ai, prompt
from .card import Block, Card
from .deck import MindProbe
from .player import Player
from .screen import QuitError, count_lives, private_screen, say

# Two Pickpockets can pass one attack back and forth without end.
MAX_TURNS = 200


class Game:
    """Two players, their cards, and the rules between them."""

    def __init__(self) -> None:
        """Get ready. The menu settles who plays, and by which rules."""
        self._players: list[Player] = []
        self._two_people = False
        self._tie_effects = False

    def run(self) -> None:
        """Play games until the user quits, ends the input or hits Ctrl-C."""
        try:
            prompt.welcome()
            while True:  # Each way to stop is an exception from a question.
                self._set_up(prompt.ask_mode())
                self._play_game()
        except (QuitError, EOFError, KeyboardInterrupt):
            say()
        say("Thanks for playing. Goodbye!")

    def _set_up(self, mode: prompt.Mode) -> None:
        """Seat two players, who each take a deck and a starting hand.

        Args:
            mode: The kind of game that was chosen from the menu.
        """
        self._two_people = mode.two_people
        self._tie_effects = mode.tie_effects
        if mode.two_people:
            opponent = Player("Player 2")
        else:
            opponent = Player("Computer", is_computer=True)
        self._players = [Player("Player 1"), opponent]

    def _play_game(self) -> None:
        """Play turns until the game ends, and announce the result."""
        first, second = self._players
        for turn in range(1, MAX_TURNS + 1):
            first.draw()
            second.draw()
            if not first.legal_cards() and not second.legal_cards():
                self._finish("Neither player has a card to play.")
                return

            say(f"\n--- Turn {turn} ---")
            prompt.show_table(first, second)
            try:
                first_card = self._choose(first, second)
                second_card = self._choose(second, first)
            except prompt.ResignError as resignation:
                say(f"\n{resignation}")
                return

            self._exchange(first_card, second_card)
            if first.lives <= 0 or second.lives <= 0:
                self._finish("Knockout!")
                return
        self._finish(f"That was turn {MAX_TURNS}, the last.")

    def _choose(self, player: Player, opponent: Player) -> Card | None:
        """Have one player choose a card in secret.

        Args:
            player: Who chooses.
            opponent: The other player.

        Returns:
            The card, or None if they have no legal one.

        Raises:
            ResignError: If they give up instead.
        """
        legal = player.legal_cards()
        if not legal:
            return None
        if player.is_computer:
            replies = ai.likely_replies(
                opponent.discards, opponent.shown, opponent.banned
            )
            return ai.choose_card(legal, len(player.hand), replies)
        if self._two_people:
            with private_screen(player.name):
                prompt.show_table(player, opponent)
                return prompt.ask_card(player, opponent)
        return prompt.ask_card(player, opponent)

    def _exchange(
        self, first_card: Card | None, second_card: Card | None
    ) -> None:
        """Reveal both cards, let the winner take effect, and discard.

        Args:
            first_card: The first player's choice.
            second_card: The second player's choice.
        """
        first, second = self._players
        say()
        first.reveal(first_card)
        second.reveal(second_card)
        if first_card is not None and first_card.beats(second_card):
            self._land(first, second)
        elif second_card is not None and second_card.beats(first_card):
            self._land(second, first)
        else:
            self._tie(first, second)
        first.discard_played_card()
        second.discard_played_card()

    def _tie(self, first: Player, second: Player) -> None:
        """Settle an exchange between two cards of one type.

        Args:
            first: The first player.
            second: The second player.
        """
        # Even with tie effects, two blocks have nothing to stop.
        if not self._tie_effects or isinstance(first.played, Block):
            say("A tie: neither card lands.")
            return
        say("A tie: both cards land.")
        if isinstance(first.played, MindProbe):
            # It goes last, to see any card that the other throw draws.
            first, second = second, first
        self._land(first, second)
        self._land(second, first)

    def _land(self, player: Player, opponent: Player) -> None:
        """Let a player's card take effect.

        Args:
            player: Whose card lands.
            opponent: The other player.
        """
        card = player.played
        assert card is not None  # Only a card that was played can land.
        say(f"{player.name}'s {card.name} lands.")
        card.play_card(player, opponent)

    def _finish(self, reason: str) -> None:
        """Announce the result. Whoever has more lives wins.

        Args:
            reason: A sentence that says why the game is over.
        """
        first, second = self._players
        say(f"\n{reason}")
        for player in self._players:
            say(f"{player.name} ends with {count_lives(max(player.lives, 0))}.")
        if first.lives <= 0 and second.lives <= 0:
            say(f"Excess damage counts: {first.lives} against {second.lives}.")
        if first.lives == second.lives:
            say("The game is a draw.")
        else:
            winner = first if first.lives > second.lives else second
            say(f"{winner.name} wins the game!")


def main() -> None:
    """Build a game and run it."""
    Game().run()
