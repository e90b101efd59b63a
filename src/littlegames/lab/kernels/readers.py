"""`psychic`'s tallies for many lanes at once, compiled from the code in `bots.reading`."""

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.arrays import Flags, Floats, Ints
from littlegames.bots.networks import general
from littlegames.bots.reading import inputs, situations, tallies

from . import rows  # noqa: F401 (It lets kernels call `bots`.)
from .jit import kernel


class Readers:
    def __init__(self, lanes: int) -> None:
        self.memories = np.zeros((lanes, tallies.MEMORY))
        fresh = [0] * situations.GAME
        situations.start_game(fresh)
        self.games = np.array([fresh] * lanes)

    def inputs(self, lanes: Ints, facts: Ints) -> Floats:
        """Predict each lane's opponent, and return the network's inputs."""
        out = np.zeros((len(facts), inputs.INPUTS), np.float32)
        _read(self.memories, self.games, lanes, facts, out)
        return out

    def see(self, lanes: Ints, facts: Ints, mine: Ints, theirs: Ints, ended: Flags) -> None:
        _see(self.memories, self.games, lanes, facts, mine, theirs, ended)


@kernel
def _read(memories: Floats, games: Ints, lanes: Ints, facts: Ints, out: Floats) -> None:
    for row, lane in enumerate(lanes):
        if f.can_play(facts[row]):
            tallies.expect(memories[lane], games[lane], facts[row])
            inputs.describe(memories[lane], games[lane], facts[row], out[row])
        else:  # The critic in training still needs the position.
            general.encode_position(facts[row], out[row], False)


@kernel
def _see(
    memories: Floats,
    games: Ints,
    lanes: Ints,
    facts: Ints,
    mine: Ints,
    theirs: Ints,
    ended: Flags,
) -> None:
    for row, lane in enumerate(lanes):
        my_type, their_type = f.type_of(facts[row], mine[row]), f.type_of(facts[row], theirs[row])
        damage = 0 if their_type == f.NO_TYPE else facts[row, f.DAMAGE + theirs[row]]
        # Like `psychic` at the console, learn only from turns in which both sides played a card.
        if my_type != f.NO_TYPE and their_type != f.NO_TYPE:
            tallies.learn(memories[lane], games[lane], their_type, damage)
        situations.remember(games[lane], my_type, their_type, damage)
        if ended[row]:
            situations.start_game(games[lane])
