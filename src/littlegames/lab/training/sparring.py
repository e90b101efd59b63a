"""`psychic`'s sparring partners: `hard`, and players with habits made up at random."""

from typing import NamedTuple

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.arrays import Floats, Ints
from littlegames.bots.mixes import mix_of
from littlegames.bots.networks.forms import GENERAL_FORM, logits_of
from littlegames.bots.networks.layers import Layers
from littlegames.bots.networks.traits import CommonTraits
from littlegames.bots.reading.situations import CELLS, PATTERNS, THEIR_MOST_HELD, UNKNOWN

from .batches import LANES

# Shares of all partners: `hard` itself, `hard` with a habit, and weak players with no habit.
# The rest are weak players with a habit.
SOUND, SOUND_WITH_HABIT, NO_HABIT = 0.14, 0.06, 0.24
# The share that like or dislike some traits of cards. Of the NO_HABIT partners, most do.
TASTES = 0.06
SWITCHES = 0.05  # the chance that a partner changes its habit after a game
CUES = np.array(PATTERNS)
# How likely each pattern is to be a partner's habit. The simple ones, which come first, are
# likelier. So is playing the type that one holds most of, which is the hardest habit to read.
PATTERN_ODDS = np.array([4, 2, 2, 1, 1, 1, 2, *[1] * 4, *[0.5] * (len(PATTERNS) - 11)])
PATTERN_ODDS[CUES[:, -1] == THEIR_MOST_HELD] = 5


def types_in(facts: Ints) -> Ints:
    return facts[:, f.TYPE : f.TYPE + f.SLOTS]


def playable(facts: Ints) -> Ints:
    """How many copies of each card may be played."""
    is_banned = facts[:, f.MY_BAN, None] == types_in(facts)
    return np.where(is_banned, 0, facts[:, f.HAND : f.HAND + f.SLOTS])


class SoundPlay(NamedTuple):
    """`hard`'s two networks, for lanes that differ in their cards."""

    general: Layers
    classic: Layers

    def logits(self, facts: Ints) -> Floats:
        logits = np.zeros((len(facts), f.SLOTS), np.float32)
        is_classic = facts[:, f.HAS_CLASSIC_CARDS] > 0
        for layers, rows in ((self.general, ~is_classic), (self.classic, is_classic)):
            logits[rows] = logits_of(layers, facts[rows])
        return logits


class Partners:
    """Seat 1 in every lane. A habit is a favourite type for each cell of some pattern."""

    def __init__(self, rng: np.random.Generator, hard: SoundPlay) -> None:
        self._rng, self._hard = rng, hard
        self.sound = np.zeros(LANES, bool)  # plays as `hard` when not following a habit
        self.devotion = np.zeros(LANES, np.float32)  # how often it follows its habit
        self._patterns, self._favourites = np.zeros(LANES, int), np.zeros((LANES, CELLS), int)
        self._tastes = np.zeros((LANES, GENERAL_FORM.outputs), np.float32)  # a price for each trait
        self.replace(np.arange(LANES))

    def replace(self, lanes: Ints) -> None:
        rng, count = self._rng, len(lanes)
        kind = rng.random(count)
        self.sound[lanes] = kind < SOUND + SOUND_WITH_HABIT
        devotion = np.minimum(1, rng.uniform(0.3, 2.5, count))
        has_habit = (kind > SOUND) & (kind < 1 - NO_HABIT)
        self.devotion[lanes] = np.where(has_habit, devotion, 0)
        has_tastes = rng.random(count) < np.where(kind > 1 - NO_HABIT, 0.8, TASTES)
        self._tastes[lanes] = np.where(has_tastes[:, None], self._new_tastes(count), 0)
        self._patterns[lanes] = rng.choice(len(CUES), count, p=PATTERN_ODDS / PATTERN_ODDS.sum())
        self._favourites[lanes] = rng.integers(0, 3, (count, CELLS))

    def between_games(self, lanes: Ints) -> None:
        """Now and then a partner switches to the type that beats the answer to its
        old favourite.
        """
        self._favourites[lanes[self._rng.random(len(lanes)) < SWITCHES]] += 2

    def mix(self, facts: Ints, cues: Ints) -> Floats:
        held, types = playable(facts), types_in(facts)
        liking = np.where(held, GENERAL_FORM.scores(facts, self._tastes), -1e9)
        usual = _shares(held * np.exp(liking - liking.max(axis=1, keepdims=True)))
        sound = facts[self.sound]
        usual[self.sound] = mix_of(sound, self._hard.logits(sound))
        # `psychic` can only guess which type a partner holds most of, but the partner knows.
        cues = cues.copy()
        by_type = [held.sum(axis=1, where=types == card_type) for card_type in range(3)]
        cues[:, THEIR_MOST_HELD] = np.argmax(by_type + self._rng.random((3, LANES)), axis=0)
        present = np.take_along_axis(cues, CUES[self._patterns], 1).T
        first, second, pivot = present
        favourite = (self._favourites[np.arange(LANES), first + 3 * second] + pivot) % 3
        habitual = _shares(np.where(favourite[:, None] == types, usual, 0))
        can_follow = (present != UNKNOWN).all(axis=0) & habitual.any(axis=1)
        follows = np.where(can_follow, self.devotion, 0)
        return np.asarray(usual + follows[:, None] * (habitual - usual), np.float32)

    def _new_tastes(self, count: int) -> Floats:
        """Random likes and dislikes for a few traits, the same in all types, mild to absolute."""
        rng, traits = self._rng, GENERAL_FORM.outputs // 3
        cares = rng.random((count, traits)) < 0.06
        cares[:, CommonTraits._fields.index("damage")] = rng.random(count) < 0.7
        strength = rng.choice([2, 5, 20], (count, 1))
        return np.tile(strength * cares * rng.normal(0.4, 1, (count, traits)), 3)


def _shares(weights: Floats) -> Floats:
    totals: Floats = np.maximum(weights.sum(axis=1, keepdims=True), 1e-30)
    return weights / totals
