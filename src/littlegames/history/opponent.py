"""`psychic` for a sitting at the console: it begins each game from the player's earlier ones.

It is made when it is first needed, so that neither NumPy nor the past delays the first prompt.
"""

from __future__ import annotations

from random import Random
from typing import TYPE_CHECKING

from littlegames.mindreader import Card, Game, View
from littlegames.records import Record, record_of
from littlegames.records.mindreader import reads_in

from .autosave import Autosave

if TYPE_CHECKING:
    from littlegames.bots.levels.psychic import Psychic

    from .psychic_guesses import Guess


class RememberingPsychic:
    _game: Game  # `follow` is called before anything else

    def __init__(
        self, autosave: Autosave, person: int, rng: Random, resumed: Record | None, *, watched: bool
    ) -> None:
        """`person` is the other seat."""
        self._autosave, self._person, self._rng, self._watched = autosave, person, rng, watched
        self._psychic: Psychic | None = None
        self._guesses: list[Guess] = []
        self.reads = reads_in(resumed or {})  # for the record of the game in play

    def follow(self, game: Game) -> None:
        """See a game after its deal or a turn. If watched, guess before anybody is asked."""
        self._game = game
        if self._watched:
            from .psychic_guesses import guess

            if made := guess(self._ready(), game.views(), self._person):
                self._guesses.append(made)

    def choose(self, view: View) -> Card:
        return self._ready().choose_and_note(view, self.reads)

    def game_over(self, view: View) -> None:
        self._psychic, self.reads = None, []

    def comment(self) -> list[str]:
        if not self._watched:
            return []
        from .psychic_guesses import tell_guess

        return tell_guess(self._guesses, self._game.view(self._person))

    def report(self) -> list[str]:
        from .wording import tell_read

        return tell_read(self._autosave.summaries(self._name(), self._person))

    def _ready(self) -> Psychic:
        if self._psychic is None:
            from .psychic_guesses import catch_up

            self._psychic = self._from_memory()
            self._guesses = catch_up(self._psychic, record_of(self._game), self._person)
        return self._psychic

    def _from_memory(self) -> Psychic:
        from .psychic_memory import psychic_for

        return psychic_for(self._autosave.records(self._name(), self._person), self._rng)

    def _name(self) -> str:
        return self._game.players[self._person].name
