"""Games that never stop, cut into batches to learn from."""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

import numpy as np

from littlegames.bots.facts import HAND, KINDS, MY_BAN, PER_TYPE
from littlegames.lab.kernels.batch import Duels, rules_row
from littlegames.lab.kernels.jit import Array
from littlegames.lab.statistics.tally import WINNER
from littlegames.mindreader import Rules

LANES, TURNS = 256, 16
PAYOFFS = np.array([1, -1, 0], np.float32)  # for seat 0, by winner
TYPE_OF = np.arange(KINDS) // PER_TYPE


class Batch(NamedTuple):
    """Indexed by turn, then by seat where there are two, then by lane."""

    inputs: Array  # of the seats that learn
    anchors: Array  # logits that those seats are pulled towards
    secrets: Array  # what the critic alone is told
    legal: Array
    mixes: Array  # with a place for playing nothing
    cards: Array
    ended: Array
    payoffs: Array


class Moves(NamedTuple):
    mixes: Array
    inputs: Array
    anchors: Array
    tells: Array | float = 0.0  # one more secret: what kind of player seat 1 is


class Seats:
    """Both players of every lane."""

    def moves(self, lanes: Array, facts: Array) -> Moves:
        raise NotImplementedError

    def see(self, lanes: Array, facts: Array, cards: Array, ended: Array) -> None:
        """Learn from the exchange that followed `facts`."""


def mixed_rules(rng: Random, count: int = 2_000) -> list[Rules]:
    """Half the standard game; the rest mostly near it, and now and then far."""
    near_and_far = {
        "lives": [5, 5, 5, 20, 20, 20, 1, 2, 3, 7, 15, 30, 60],
        "hand": [0, 1, 1, 2, 2, 4, 5, 5, 7, 10, 16],
        "basics": [0, 1, 1, 2, 2, 4, 5, 6, 6, 12],
        "specials": [0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 2, 4, 5, 6, 10],
    }
    rules = [Rules()] * (count // 2)
    while len(rules) < count:
        changed = {
            key: rng.choice(values) for key, values in near_and_far.items() if rng.random() < 0.35
        }
        limit = rng.randint(1, 40) if rng.random() < 0.06 else 200
        with suppress(ValueError):  # The deck may be too small for the hand.
            rules.append(Rules(**changed, tie_effects=rng.random() < 0.35, max_turns=limit))
    return rules


def plain_rules() -> list[Rules]:
    """Decks with no special cards. Their games are so short that `mixed_rules` gives too little."""
    return [Rules(specials=0, basics=basics) for basics in (2, 3, 3, 3, 4, 6)] * 120


class Gym:
    def __init__(self, rules: Sequence[Rules], rng: Random) -> None:
        self.games = 0
        self._rules = np.array([rules_row(each) for each in rules])
        self._rng = np.random.default_rng(rng.getrandbits(64))
        longest = max(rules, key=lambda each: each.max_turns)
        self._duels, self._lanes = Duels([longest] * LANES, rng.getrandbits(64)), np.arange(LANES)
        self._deal(self._lanes, 0)

    def play(self, seats: Seats) -> Batch:
        turns = [self._turn(seats) for _ in range(TURNS)]
        return Batch(*map(np.stack, zip(*turns, strict=True)))

    def _turn(self, seats: Seats) -> Batch:
        duels, lanes = self._duels, self._lanes
        facts = duels.observe(lanes)
        moves = seats.moves(lanes, facts)
        cards = duels.choose(lanes, moves.mixes)
        ended = duels.step(lanes, cards)
        seats.see(lanes, facts, cards, ended)
        payoffs = PAYOFFS[duels.outcomes[:, WINNER]] * ended
        self._deal(lanes[ended], LANES + self.games)
        self.games += int(ended.sum())

        hands = facts[:, :, HAND : HAND + KINDS]
        legal = (hands > 0) & (facts[:, :, MY_BAN, None] != TYPE_OF)
        weights = moves.mixes.sum(axis=2, keepdims=True)
        mixes = np.concatenate([moves.mixes / np.maximum(weights, 1e-30), weights == 0], axis=2)
        by_type = np.eye(3, dtype=np.float32)[TYPE_OF]
        secrets = np.column_stack(
            [
                np.sqrt(hands[1], dtype=np.float32),
                legal[1] @ by_type > 0,
                2 * mixes[1, :, :KINDS] @ by_type,
                np.full(LANES, moves.tells, np.float32),
            ]
        )
        return Batch(moves.inputs, moves.anchors, secrets, legal, mixes, cards, ended, payoffs)

    def _deal(self, lanes: Array, first_game: int) -> None:
        self._duels.rules[lanes] = self._rng.choice(self._rules, len(lanes))
        self._duels.reset(lanes, first_game + np.arange(len(lanes)))
