"""The arrays that hold many games, each in a lane of its own."""

from typing import NamedTuple

import numpy as np

from littlegames.bots.arrays import Ints
from littlegames.bots.facts import SLOTS

from . import duel as d
from .duel import Duel
from .jit import inline
from .luck import Luck
from .rule_arrays import RuleArrays

DEALING, CHOOSING = range(2)  # a lane's two streams of luck


class State(NamedTuple):
    """Each array has a row for each lane. `Duel` says what most of them hold."""

    which: Ints  # the index of the lane's rules
    decks: Ints  # what the next deal begins with: copies, by seat and kind
    piles: Ints
    known: Ints
    sides: Ints
    progress: Ints
    luck: Luck
    logs: Ints


def new_state(arrays: RuleArrays, logs: Ints) -> State:
    """A lane for each log, all with the first of the rules."""
    lanes = len(logs)
    most_cards = int(arrays.decks.sum(axis=(1, 2)).max())  # One pile may come to hold them all.
    return State(
        which=np.zeros(lanes, np.int64),
        decks=arrays.decks[[0] * lanes],
        piles=np.zeros((lanes, 2, d.PILES, most_cards), np.uint8),
        known=np.zeros((lanes, 2, SLOTS), np.int16),
        sides=np.zeros((lanes, 2, d.SIDE_NUMBERS), np.int64),
        progress=np.zeros((lanes, d.PROGRESS), np.int64),
        luck=np.zeros((lanes, 2, 1), np.uint64),
        logs=logs,
    )


@inline
def duel_in(state: State, arrays: RuleArrays, lane: int) -> Duel:
    return Duel(
        state.piles[lane],
        state.known[lane],
        state.sides[lane],
        state.progress[lane],
        state.luck[lane, DEALING],
        arrays.blank_facts[state.which[lane]],
        state.logs[lane],
    )
