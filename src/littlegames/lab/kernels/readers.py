"""`psychic`'s tallies for many lanes at once, with the very code of `bots.reading`."""

import numpy as np

from littlegames.bots.facts import NO_CARD
from littlegames.bots.reading import situations, tallies

from . import networks
from .jit import Array, inline, kernel

for _function in (
    *(situations.start_game, situations.look, situations.remember),
    *(tallies.expect, tallies.describe, tallies.confidence, tallies.learn),
    *(tallies.places_of, tallies._against, tallies._gain),
):
    inline(_function)


class Readers:
    def __init__(self, lanes: int) -> None:
        self.memories = np.zeros((lanes, tallies.MEMORY))
        situations.start_game(fresh := [0] * situations.GAME)
        self.games = np.array([fresh] * lanes)

    def inputs(self, lanes: Array, facts: Array) -> tuple[Array, Array]:
        """The network's inputs, and as a column how far its answer counts."""
        inputs = networks.encoded(facts, tallies.INPUTS)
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
        tallies.expect(memory, game, facts[row])
        tallies.describe(memory, game, inputs[row])
        confidence[row, 0] = tallies.confidence(memory)


@kernel
def _see(
    memories: Array, games: Array, lanes: Array, mine: Array, theirs: Array, ended: Array
) -> None:
    for row in range(len(lanes)):
        memory, game = memories[lanes[row]], games[lanes[row]]
        if mine[row] != NO_CARD:  # A bot is not shown a turn in which it has no choice.
            tallies.learn(memory, game, theirs[row])
        situations.remember(game, mine[row], theirs[row])
        if ended[row]:
            situations.start_game(game)
