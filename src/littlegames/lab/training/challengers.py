"""Networks that the benchmarks train, only to measure a level against them."""

import numpy as np

from littlegames.bots.arrays import Floats, Ints
from littlegames.bots.mixes import mix_of
from littlegames.bots.networks.forms import CLASSIC_FORM, GENERAL_FORM
from littlegames.bots.networks.layers import Layers, forward

from ..playing.batched_levels import Batched
from .batches import Batch, Moves
from .evaluation import Evaluation, policy_gradient
from .learner import Learner, Rates, new_layers
from .trainers import NO_OPPONENT_KINDS, BothSeats, Trainer, annealed, new_critic


class Specialising(BothSeats):
    """`hard`, trained further on one set, to show how much it still had to learn.

    It learns from the games' results, so it can also find what `hard`'s own critic misjudged.
    """

    entropy, kl_weight = (0.002, 0.001), 0.2

    def __init__(self, rng: np.random.Generator, hard: Layers) -> None:
        self.learner = Learner(hard, new_critic(rng, GENERAL_FORM.inputs), Rates(rate=3.5e-3))


class Exploiting(Trainer):
    """A best response, with the classic cards, to a player that stays as it is."""

    def __init__(self, rng: np.random.Generator, victim: Batched, start: Layers | None) -> None:
        self._victim, self._entropy = victim, 0.002 if start else 0.012
        network = start or new_layers(rng, CLASSIC_FORM.inputs, CLASSIC_FORM.outputs)
        self.learner = Learner(network, new_critic(rng, CLASSIC_FORM.inputs), Rates())

    def moves(self, lanes: Ints, facts: Ints) -> Moves:
        inputs = CLASSIC_FORM.encoded(facts[0])
        mine = mix_of(facts[0], CLASSIC_FORM.logits(facts[0], forward(self.network, inputs)))
        mixes = np.stack([mine, self._victim.mix(lanes, facts[1])])
        return Moves(mixes, inputs[None], mine[None], NO_OPPONENT_KINDS)

    def output_gradient(self, batch: Batch, evaluation: Evaluation, done: float) -> Floats:
        by_card = policy_gradient(batch, evaluation, annealed(self._entropy, 0.0002, done), 0)
        return CLASSIC_FORM.pooled(batch.facts[0], by_card)
