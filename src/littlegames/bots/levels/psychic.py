"""`psychic`: `hard`, plus a second network that answers the habits that it has read."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from littlegames.mindreader import Card, View
from littlegames.mindreader.cards import BEATS, TYPES

from .. import facts as f
from ..arrays import FactRows, Floats
from ..mixes import mix_of
from ..networks.forms import GENERAL_FORM
from ..networks.layers import Layers, forward, shipped
from ..outlook import Outlook
from ..reading import situations, tallies
from ..reading.inputs import CONFIDENCE, INPUTS, describe
from .computer import Computer
from .hard import hard_logits, hard_mix

LEAN = 0.1  # A choice counts as a read if its type's share is at least this much above `hard`'s.


def corrected_mix(facts: FactRows, sound: Floats, layers: Layers, inputs: Floats) -> Floats:
    """The mix from `hard`'s `sound` logits plus the correction of `psychic`'s network.

    The correction is scaled by CONFIDENCE, which grows as the opponent is watched.
    """
    inputs = np.asarray(inputs, np.float32)
    prices = inputs[..., CONFIDENCE, None] * forward(layers, inputs)
    return mix_of(facts, np.add(sound, GENERAL_FORM.scores(facts, prices)))


def psychic_mix(facts: FactRows, inputs: Floats) -> Floats:
    return corrected_mix(facts, hard_logits(facts), shipped("psychic"), inputs)


class Psychic(Computer):
    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        self._memory = [0.0] * tallies.MEMORY
        self._game = [0] * situations.GAME
        self._expecting = False
        situations.start_game(self._game)

    def choose(self, view: View) -> Card:
        return f.pick(self._rng, view, self.mix(view))

    def choose_and_note(self, view: View, reads: list[dict[str, Any]]) -> Card:
        """Choose a card, and add a note to `reads` if the choice was a read.

        A read is a card that beats the expected type, when its own type is played clearly more
        often than `hard` would. `psychic`'s memory is not in the record, so a review could not work
        that out afterwards.
        """
        mix = self.mix(view)
        chances = self._memory[tallies.GUESS : tallies.GUESS + len(TYPES)]
        expected, card = TYPES[chances.index(max(chances))], f.pick(self._rng, view, mix)
        if BEATS[card.type] != expected:
            return card
        alike = [slot for slot, kind in enumerate(view.rules.kinds) if kind.type == card.type]
        share, hard = (
            round(float(sum(each[slot] for slot in alike)), 2)
            for each in (mix, hard_mix(Outlook(view).facts))
        )
        if share - hard >= LEAN:
            reads.append({"turn": view.turn, "expected": expected, "share": share, "hard": hard})
        return card

    def game_over(self, view: View) -> None:
        self._catch_up(view)
        situations.start_game(self._game)

    def recall(self, views: Sequence[View]) -> None:
        *earlier, last = views
        for view in earlier:
            self.watch(view)
        if last.result:
            self.game_over(last)

    def watch(self, view: View) -> None:
        """Follow a turn."""
        self._follow(view, f.facts_of(view))

    def expect(self, view: View) -> list[float]:
        """The chance of the opponent playing each type. Being asked changes none of its moves."""
        self._catch_up(view)
        memory = self._memory.copy()
        tallies.expect(memory, self._game.copy(), f.facts_of(view))
        return memory[tallies.GUESS : tallies.GUESS + len(TYPES)]

    def mix(self, view: View) -> Floats:
        """The chance of playing each card."""
        facts = Outlook(view).facts
        self._follow(view, facts)
        inputs = [0.0] * INPUTS
        describe(self._memory, self._game, facts, inputs)
        return psychic_mix(facts, np.array(inputs))

    def _follow(self, view: View, facts: list[int]) -> None:
        self._catch_up(view)
        self._expecting = bool(view.legal)
        if self._expecting:
            tallies.expect(self._memory, self._game, facts)

    def _catch_up(self, view: View) -> None:
        """Take in each exchange of the view's history that has not been seen yet."""
        if len(view.history) < self._game[situations.TURNS]:  # The last game was abandoned.
            situations.start_game(self._game)
            self._expecting = False
        for exchange in view.history[self._game[situations.TURNS] :]:
            mine, theirs = (f.type_number(card.type if card else None) for card in exchange[:2])
            damage = exchange.theirs.figures.damage if exchange.theirs else 0
            if self._expecting and exchange.theirs:
                tallies.learn(self._memory, self._game, theirs, damage)
            situations.remember(self._game, mine, theirs, damage)
            self._expecting = False
