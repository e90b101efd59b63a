"""`psychic`: `hard`, plus a second network that answers the habits that it has read."""

from collections.abc import Sequence
from random import Random

import numpy as np

from littlegames.bots.facts import NO_CARD, facts_of, pick
from littlegames.bots.networks.layers import features_of, forward, mix_of, shipped
from littlegames.bots.reading import situations, tallies
from littlegames.bots.reading.habits import tell_habits
from littlegames.mindreader import Card, View

from .computer import Computer


class Psychic(Computer):
    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._hard, self._reader = shipped("hard"), shipped("psychic")
        self._memory = [0.0] * tallies.MEMORY
        self._game = [0] * situations.GAME
        self._expecting = False
        situations.start_game(self._game)

    def choose(self, view: View) -> Card:
        return pick(self._rng, self.mix(view))

    def game_over(self, view: View) -> None:
        self._catch_up(view)
        situations.start_game(self._game)

    def recall(self, views: Sequence[View]) -> None:
        *earlier, last = views
        for view in earlier:
            self.watch(view)
        if last.result:
            self.game_over(last)

    def watch(self, view: View) -> list[int]:
        """Follow a turn, and return its facts."""
        self._catch_up(view)
        facts, self._expecting = facts_of(view), bool(view.legal)
        if self._expecting:
            tallies.expect(self._memory, self._game, facts)
        return facts

    def mix(self, view: View) -> list[float]:
        """The chance of playing each card."""
        features = features_of(facts := self.watch(view))
        tallies.describe(self._memory, self._game, reads := features + [0.0] * tallies.READS)
        inputs = np.array(reads, np.float32)
        answer = tallies.confidence(self._memory) * forward(self._reader, inputs)
        return mix_of(facts, forward(self._hard, inputs[: len(features)]) + answer)

    def report(self) -> list[str]:
        return tell_habits(self._memory)

    def _catch_up(self, view: View) -> None:
        if len(view.history) < self._game[situations.TURNS]:  # The last game was abandoned.
            situations.start_game(self._game)
            self._expecting = False
        for exchange in view.history[self._game[situations.TURNS] :]:
            mine, theirs = (card.order if card else NO_CARD for card in exchange[:2])
            if self._expecting:
                tallies.learn(self._memory, self._game, theirs)
            situations.remember(self._game, mine, theirs)
            self._expecting = False
