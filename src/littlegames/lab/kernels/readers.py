"""`psychic`'s tallies for many lanes at once, with the very code of `bots.reading`."""

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.networks import general
from littlegames.bots.reading import inputs, situations, tallies

from . import forms  # noqa: F401 (It lets kernels call `general`.)
from .jit import Array, inline, kernel

for _function in (
    *(situations.start_game, situations.look, situations.remember),
    *(situations.guess_their_hand, situations.commonest, situations.taste_of),
    *(tallies.expect, tallies.weigh_hand, tallies.learn),
    *(tallies.places_of, tallies._gain),
    *(inputs.describe, inputs.confidence),
):
    inline(_function)


class Readers:
    def __init__(self, lanes: int) -> None:
        self.memories = np.zeros((lanes, tallies.MEMORY))
        situations.start_game(fresh := [0] * situations.GAME)
        self.games = np.array([fresh] * lanes)

    def inputs(self, lanes: Array, facts: Array) -> tuple[Array, Array]:
        """The network's inputs, and as a column how far its answer counts."""
        rows = np.zeros((len(facts), inputs.INPUTS), np.float32)
        _read(self.memories, self.games, lanes, facts, rows)
        return rows, rows[:, inputs.CONFIDENCE, None]

    def see(self, lanes: Array, facts: Array, mine: Array, theirs: Array, ended: Array) -> None:
        _see(self.memories, self.games, lanes, facts, mine, theirs, ended)


@kernel
def _read(memories: Array, games: Array, lanes: Array, facts: Array, rows: Array) -> None:
    for row, lane in enumerate(lanes):
        general.encode_up_to_threats(facts[row], rows[row])
        if f.can_play(facts[row]):
            tallies.expect(memories[lane], games[lane], facts[row])
            inputs.describe(memories[lane], games[lane], rows[row])


@kernel
def _see(
    memories: Array,
    games: Array,
    lanes: Array,
    facts: Array,
    mine: Array,
    theirs: Array,
    ended: Array,
) -> None:
    for row, lane in enumerate(lanes):
        my_type, their_type = f.type_of(facts[row], mine[row]), f.type_of(facts[row], theirs[row])
        damage = 0 if their_type == f.NO_TYPE else facts[row, f.DAMAGE + theirs[row]]
        # A bot is not shown a turn in which it has no choice.
        if my_type != f.NO_TYPE and their_type != f.NO_TYPE:
            tallies.learn(memories[lane], games[lane], their_type, damage)
        situations.remember(games[lane], my_type, their_type, damage)
        if ended[row]:
            situations.start_game(games[lane])
