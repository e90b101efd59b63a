"""A steady supply of games for training, cut into batches of a few turns each."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from littlegames.bots.arrays import Flags, Floats, Ints
from littlegames.mindreader import Rules

from ..kernels.batch import Duels
from ..statistics.tally import WINNER

LANES, TURNS = 256, 16
PAYOFFS = np.array([1, -1, 0], np.float32)  # for seat 0, by winner


def payoffs_of(duels: Duels, ended: Flags) -> Floats:
    """Seat 0's payoff in each lane: 1, -1 or 0 if the game has just ended, and otherwise 0."""
    return PAYOFFS[duels.outcomes[:, WINNER]] * ended


class Moves(NamedTuple):
    """Indexed by seat, then by lane. `inputs` and `anchors` have only the seats that learn."""

    mixes: Floats
    inputs: Floats
    anchors: Floats  # mixes that those seats are pulled towards
    opponent_kinds: Floats  # what kind of player seat 1 is, which only the critic is told


class Batch(NamedTuple):
    """Indexed by seat where there are two, then by turn and lane as one row."""

    mixes: Floats
    inputs: Floats
    anchors: Floats
    opponent_kinds: Floats
    facts: Ints
    cards: Ints
    ended: Flags
    payoffs: Floats


class Seats:
    """Both players of every lane."""

    def moves(self, lanes: Ints, facts: Ints) -> Moves:
        raise NotImplementedError

    def see(self, lanes: Ints, facts: Ints, cards: Ints, ended: Flags) -> None:
        """Learn from the exchange that followed `facts`."""


class BatchMaker:
    def __init__(self, rules: Sequence[Rules], rng: Random) -> None:
        self.games = 0
        self._rule_count = len(rules)
        self._rng = np.random.default_rng(rng.getrandbits(64))
        self._duels = Duels(rules, LANES, rng.getrandbits(64))
        self._deal(self._duels.lanes, 0)

    def play(self, seats: Seats) -> tuple[Batch, list[Duels]]:
        """A batch, and the games as they stood at the start of each of its turns."""
        starts, turns = [], []
        for _ in range(TURNS):
            starts.append(self._duels.copy(self._duels.lanes))
            turns.append(self._turn(seats))
        fields = zip(*turns, strict=True)
        # Join the turns along the lanes' axis, which is the second where a field has seats first.
        joined = (np.concatenate(parts, axis=min(1, parts[0].ndim - 1)) for parts in fields)
        return Batch(*joined), starts

    def _turn(self, seats: Seats) -> Batch:
        duels, lanes = self._duels, self._duels.lanes
        facts = duels.observe(lanes)
        moves = seats.moves(lanes, facts)
        cards = duels.choose(lanes, moves.mixes)
        ended = duels.step(lanes, cards)
        seats.see(lanes, facts, cards, ended)
        payoffs = payoffs_of(duels, ended)
        self._deal(lanes[ended], LANES + self.games)
        self.games += int(ended.sum())
        mixes = moves.mixes / np.maximum(moves.mixes.sum(axis=2, keepdims=True), 1e-30)
        return Batch(*moves._replace(mixes=mixes), facts, cards, ended, payoffs)

    def _deal(self, lanes: Ints, first_game: int) -> None:
        self._duels.use_rules(lanes, self._rng.integers(self._rule_count, size=len(lanes)))
        self._duels.reset(lanes, first_game + np.arange(len(lanes)))
