"""`psychic`'s sparring partners: `hard`, and players with habits made up at random."""

import numpy as np

from littlegames.bots.facts import HAND, KINDS, MY_BAN
from littlegames.bots.networks.layers import Layers
from littlegames.bots.reading.situations import CELLS, PATTERNS, UNKNOWN
from littlegames.lab.kernels.jit import Array
from littlegames.lab.playing.batched_levels import Hard

from .gym import LANES, TYPE_OF

SOUND, SOUND_WITH_HABIT, NO_HABIT, CARD_TASTES, SWITCHES = 0.22, 0.12, 0.06, 0.15, 0.05
CUES = np.array(PATTERNS)
# Simple patterns come first, and are likelier.
PATTERN_ODDS = np.array([3, 2, 2, 1, 1, 1, 2, *[1] * 4, *[0.5] * (len(PATTERNS) - 11)])


class Partners:
    """Seat 1 in every lane. A habit is a favourite type for each cell of some pattern."""

    def __init__(self, rng: np.random.Generator, hard: Layers) -> None:
        self._rng, self._hard = rng, Hard(LANES, hard)
        self.sound = np.zeros(LANES, bool)  # plays as `hard` when not following a habit
        self.devotion = np.zeros(LANES, np.float32)  # how often it follows its habit
        self._patterns, self._favourites = np.zeros(LANES, int), np.zeros((LANES, CELLS), int)
        self._tastes = np.ones((LANES, KINDS), np.float32)
        self.replace(np.arange(LANES))

    def replace(self, lanes: Array) -> None:
        rng, count = self._rng, len(lanes)
        kind = rng.random(count)
        self.sound[lanes] = kind < SOUND + SOUND_WITH_HABIT
        devotion = np.minimum(1, rng.uniform(0.3, 2.5, count))
        self.devotion[lanes] = devotion * (kind > SOUND) * (kind < 1 - NO_HABIT)
        tastes = np.exp(rng.normal(0, 1.5, (count, KINDS)) * (rng.random((count, 1)) < CARD_TASTES))
        self._tastes[lanes] = tastes
        self._patterns[lanes] = rng.choice(len(CUES), count, p=PATTERN_ODDS / PATTERN_ODDS.sum())
        self._favourites[lanes] = rng.integers(0, 3, (count, CELLS))

    def between_games(self, lanes: Array) -> None:
        """Now and then a partner turns to the counter of its habit's counter."""
        self._favourites[lanes[self._rng.random(len(lanes)) < SWITCHES]] += 2

    def mix(self, facts: Array, cues: Array) -> Array:
        held = facts[:, HAND : HAND + KINDS] * (facts[:, MY_BAN, None] != TYPE_OF)
        usual = _shares(held * self._tastes)
        usual[self.sound] = self._hard.mix(np.flatnonzero(self.sound), facts[self.sound])
        first, second, pivot = present = np.take_along_axis(cues, CUES[self._patterns], 1).T
        favourite = (self._favourites[np.arange(LANES), first + 3 * second] + pivot) % 3
        habitual = _shares(usual * (favourite[:, None] == TYPE_OF))
        follows = self.devotion * (present != UNKNOWN).all(axis=0) * habitual.any(axis=1)
        return usual + follows[:, None] * (habitual - usual)


def _shares(weights: Array) -> Array:
    return weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
