"""`psychic`'s tallies for many lanes at once, with the very code of `bots.reading`."""

import numpy as np

from littlegames.bots import reading, situations
from littlegames.bots.facts import NO_CARD

from . import networks
from .jit import Array, inline, kernel

for _function in (
    *(situations.start_game, situations.look, situations.remember),
    *(reading.expect, reading.describe, reading.confidence, reading.learn),
    *(reading.places_of, reading._against, reading._gain),
):
    inline(_function)


class Readers:
    def __init__(self, lanes: int) -> None:
        self.memories = np.zeros((lanes, reading.MEMORY))
        situations.start_game(fresh := [0] * situations.GAME)
        self.games = np.array([fresh] * lanes)

    def inputs(self, lanes: Array, facts: Array) -> tuple[Array, Array]:
        """The network's inputs, and as a column how far its answer counts."""
        inputs = networks.encoded(facts, reading.INPUTS)
        confidence = np.empty((len(lanes), 1), np.float32)
        _read(self.memories, self.games, lanes, facts, inputs, confidence)
        return inputs, confidence

    def see(self, lanes: Array, mine: Array, theirs: Array, ended: Array) -> None:
        _see(self.memories, self.games, lanes, mine, theirs, ended)


@kernel
def _read(
    memories: Array, games: Array, lanes: Array, facts: Array, inputs: Array, confidence: Array
) -> None:
    for row in range(len(lanes)):
        memory, game = memories[lanes[row]], games[lanes[row]]
        reading.expect(memory, game, facts[row])
        reading.describe(memory, game, inputs[row])
        confidence[row, 0] = reading.confidence(memory)


@kernel
def _see(
    memories: Array, games: Array, lanes: Array, mine: Array, theirs: Array, ended: Array
) -> None:
    for row in range(len(lanes)):
        memory, game = memories[lanes[row]], games[lanes[row]]
        if mine[row] != NO_CARD:  # A bot is not shown a turn in which it has no choice.
            reading.learn(memory, game, theirs[row])
        situations.remember(game, mine[row], theirs[row])
        if ended[row]:
            situations.start_game(game)
