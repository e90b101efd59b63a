"""Networks that the benchmarks train, only to measure a level against them."""

import numpy as np

from littlegames.bots.networks.layers import Layers

from ..kernels.forms import CLASSIC, GENERAL, mixes_of
from ..kernels.jit import Array
from ..playing.batched_levels import Batched
from .gym import Batch, Moves
from .learner import Learner, Pace, new_layers
from .lessons import NO_TELLS, BothSeats, Lesson, fading, new_critic
from .verdict import Verdict, policy_ascent


class Specialising(BothSeats):
    """`hard`, going on with one set, to show how much it still had to learn.

    It learns from the games' results, so it can also find what `hard`'s own critic misjudged.
    """

    entropy, pull = (0.002, 0.001), 0.2

    def __init__(self, rng: np.random.Generator, hard: Layers) -> None:
        self.learner = Learner(hard, new_critic(rng, GENERAL.inputs), Pace(rate=3.5e-3))


class Exploiting(Lesson):
    """A best response, with the classic cards, to a player that stays as it is."""

    def __init__(self, rng: np.random.Generator, victim: Batched, start: Layers | None) -> None:
        self._victim, self._entropy = victim, 0.002 if start else 0.012
        network = start or new_layers(rng, CLASSIC.inputs, CLASSIC.outputs)
        self.learner = Learner(network, new_critic(rng, CLASSIC.inputs), Pace())

    def moves(self, lanes: Array, facts: Array) -> Moves:
        inputs = CLASSIC.encoded(facts[0])
        mine = mixes_of(facts[0], CLASSIC.logits(facts[0], self.network(inputs)))
        mixes = np.stack([mine, self._victim.mix(lanes, facts[1])])
        return Moves(mixes, inputs[None], mine[None], NO_TELLS)

    def ascent(self, batch: Batch, verdict: Verdict, done: float) -> Array:
        by_card = policy_ascent(batch, verdict, fading(self._entropy, 0.0002, done), 0)
        return CLASSIC.pooled(batch.facts[0], by_card)
