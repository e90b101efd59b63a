"""Who plays whom, and what is learned, for each network."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

import numpy as np

from littlegames.bots.facts import FACTS, KINDS
from littlegames.bots.networks.features import FEATURES
from littlegames.bots.networks.layers import Layers
from littlegames.bots.reading.tallies import CONFIDENCE, INPUTS, READS
from littlegames.lab.kernels import networks
from littlegames.lab.kernels.jit import Array
from littlegames.lab.kernels.readers import Readers
from littlegames.lab.playing.batched_levels import Batched
from littlegames.mindreader import Rules

from . import losses
from .gym import LANES, Batch, Gym, Moves, Seats
from .learner import Learner, new_layers
from .sparring import Partners

PULL, FIRST_ENTROPY, LAST_ENTROPY = 0.2, 0.012, 0.002
MATCH = 10  # games against one sparring partner, on average


def fading(first: float, last: float, done: Array) -> Array:
    return first * (last / first) ** done


def new_critic(rng: np.random.Generator) -> Layers:
    return new_layers(rng, losses.SECRETS + FEATURES, losses.CRITIC_OUTPUTS)


class Lesson(Seats):
    learner: Learner

    def prepare(self) -> None:
        """Take up the learner's latest weights."""
        self.network = networks.Network(self.learner.network)
        self.average = networks.Network(self.learner.average)

    def teach(self, games: int, rules: Sequence[Rules], rng: Random) -> Iterator[int]:
        """Train until the learner has had that many games, yielding how many each step played."""
        gym = Gym(rules, rng)
        self.prepare()
        while self.learner.games < games:
            before = gym.games
            # JAX learns from one batch while the next is played, so the players are a step behind.
            batch = gym.play(self)
            self.prepare()
            self.learner.learn(batch, self.learner.games / games)
            self.learner.games += gym.games - before
            yield gym.games - before


class SelfPlay(Lesson):
    """`hard`: both seats learn, pulled towards their own moving average, which damps cycles."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.learner = Learner(new_layers(rng, FEATURES, KINDS), new_critic(rng), self._loss)

    def moves(self, lanes: Array, facts: Array) -> Moves:
        rows = facts.reshape(-1, FACTS)
        inputs = networks.encoded(rows)
        mixes = networks.mixes_of(rows, self.network(inputs))
        parts = mixes, inputs, self.average(inputs)
        return Moves(*(part.reshape(2, len(lanes), -1) for part in parts))

    @staticmethod
    def _loss(network: Any, batch: Batch, verdict: losses.Verdict, done: Array) -> Array:
        logits = losses.forward(network, batch.inputs)
        entropy = fading(FIRST_ENTROPY, LAST_ENTROPY, done)
        return losses.policy_loss(logits, batch, verdict, entropy, PULL)


class Polishing(SelfPlay):
    """`hard`'s last games, in small steps, so that new rules do not undo what it knows."""

    def __init__(self, trained: Learner) -> None:
        self.learner = Learner(trained.average, trained.critic, self._loss, rate=0.15)

    @staticmethod
    def _loss(network: Any, batch: Batch, verdict: losses.Verdict, done: Array) -> Array:
        return SelfPlay._loss(network, batch, verdict, 1.0)


class Coaching(Lesson):
    """The coach: watches `hard` play itself, and learns to value a view and each card in it."""

    def __init__(self, rng: np.random.Generator, hard: Layers, critic: Layers) -> None:
        self._hard = networks.Network(hard)
        coach = [*hard[:-1], new_layers(rng, FEATURES, KINDS + 1)[-1]]
        self.learner = Learner(coach, critic, self._loss)

    def moves(self, lanes: Array, facts: Array) -> Moves:
        rows = facts.reshape(-1, FACTS)
        inputs = networks.encoded(rows)
        logits = self._hard(inputs)
        parts = networks.mixes_of(rows, logits), inputs, logits
        return Moves(*(part.reshape(2, len(lanes), -1) for part in parts))

    @staticmethod
    def _loss(network: Any, batch: Batch, verdict: losses.Verdict, done: Array) -> Array:
        return losses.coach_loss(losses.forward(network, batch.inputs), batch, verdict)


class MindReading(Lesson):
    """`psychic`: learns what to add to `hard`'s logits, and to add little against sound play."""

    def __init__(self, rng: np.random.Generator, hard: Layers, critic: Layers) -> None:
        self._rng, self._hard = rng, networks.Network(hard)
        self._readers, self._partners = Readers(LANES), Partners(rng, hard)
        reader = [*hard[:-1], new_layers(rng, INPUTS, KINDS)[-1]]
        self.learner = Learner(self._widened(reader), self._widened(critic), self._loss)

    def moves(self, lanes: Array, facts: Array) -> Moves:
        partners, (inputs, confidence) = self._partners, self._readers.inputs(lanes, facts[0])
        sound = self._hard(inputs)
        mine = networks.mixes_of(facts[0], sound + confidence * self.network(inputs))
        theirs = partners.mix(facts[1], self._readers.games)
        tells = partners.sound * (1 - partners.devotion)
        return Moves(np.stack([mine, theirs]), inputs[None], sound[None], tells)

    def see(self, lanes: Array, facts: Array, cards: Array, ended: Array) -> None:
        self._readers.see(lanes, cards[0], cards[1], ended)
        leaving = lanes[ended & (self._rng.random(len(lanes)) < 1 / MATCH)]
        self._readers.memories[leaving] = 0
        self._partners.replace(leaving)
        self._partners.between_games(lanes[ended])

    def _widened(self, layers: Layers) -> Layers:
        (weights, biases), *rest = layers
        reads = self._rng.normal(0, 0.03, (READS, len(biases))).astype(np.float32)
        return [(np.vstack([weights, reads]), biases), *rest]

    @staticmethod
    def _loss(network: Any, batch: Batch, verdict: losses.Verdict, done: Array) -> Array:
        confidence = batch.inputs[..., CONFIDENCE, None]
        logits = batch.anchors + confidence * losses.forward(network, batch.inputs)
        sound = batch.secrets[:, None, :, -1:]
        entropy = fading(0.005, 0.0002, done) * (1 - sound)
        return losses.policy_loss(logits, batch, verdict, entropy, 0.0001 + 0.01 * sound)


class Exploiting(Lesson):
    """A best response to a player that stays as it is."""

    def __init__(self, rng: np.random.Generator, victim: Batched, start: Layers | None) -> None:
        self._victim, self._entropy = victim, 0.002 if start else 0.012
        network = start or new_layers(rng, FEATURES, KINDS)
        self.learner = Learner(network, new_critic(rng), self._loss)

    def moves(self, lanes: Array, facts: Array) -> Moves:
        inputs = networks.encoded(facts[0])
        logits = self.network(inputs)
        mixes = networks.mixes_of(facts[0], logits), self._victim.mix(lanes, facts[1])
        return Moves(np.stack(mixes), inputs[None], logits[None])

    def _loss(self, network: Any, batch: Batch, verdict: losses.Verdict, done: Array) -> Array:
        logits = losses.forward(network, batch.inputs)
        return losses.policy_loss(logits, batch, verdict, fading(self._entropy, 0.0002, done), 0)
