"""Mind Reading Card Game: the opponent that `Game` brings by itself."""

from random import Random

from .cards import Card
from .view import View


class SimpleOpponent:
    """Guesses one card that you might hold, and tries to beat it."""

    def __init__(self, rng: Random) -> None:
        """Take a generator.

        Args:
            rng: The source of its guesses.
        """
        self._rng = rng

    def choose(self, view: View) -> Card:
        """Choose a card.

        Args:
            view: What the computer sees.

        Returns:
            A legal card; one that beats the guess, if it has any.
        """
        you = view.opponent
        hidden = self._rng.sample(you.unseen, you.hand_size - len(you.known))
        guesses = [card for card in (*you.known, *hidden) if card.type != you.banned]
        guess = self._rng.choice(guesses) if guesses else None
        return self._rng.choice([card for card in view.legal if card.beats(guess)] or view.legal)
