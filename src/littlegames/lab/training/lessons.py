"""Who plays whom, and what is learned, for each network."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.networks.layers import Layers
from littlegames.bots.reading.inputs import CONFIDENCE, INPUTS
from littlegames.mindreader import Rules

from ..kernels.forms import CLASSIC, GENERAL, Form, mixes_of, scored
from ..kernels.jit import Array
from ..kernels.networks import Network
from ..kernels.readers import Readers
from ..playing.batched_levels import Batched, sound_logits
from . import critic
from .critic import Verdict
from .gym import LANES, Batch, Gym, Moves, Seats
from .learner import Correction, Learner, new_layers
from .sparring import Partners, playable

PULL, FIRST_ENTROPY, LAST_ENTROPY = 0.2, 0.012, 0.001
MATCH = 10  # games against one sparring partner, on average
NO_TELLS = np.zeros(LANES, np.float32)


def fading(first: float, last: float, done: float) -> float:
    return float(first * (last / first) ** done)


def new_critic(rng: np.random.Generator, form: Form = GENERAL) -> Layers:
    return new_layers(rng, critic.SECRETS + form.inputs, critic.OUTPUTS)


def as_rows(by_seat: Array) -> Array:
    return by_seat.reshape(-1, by_seat.shape[-1])


def policy_ascent(batch: Batch, verdict: Verdict, entropy: Array, pull: Array) -> Array:
    """The policy gradient for each logit, with an entropy bonus and a KL pull to the anchors."""
    seats = slice(len(batch.inputs))
    mix = batch.mixes[seats]
    log_mix, log_anchor = np.log(mix + 1e-5), np.log(batch.anchors + 1e-5)
    worth = verdict.values[seats] - entropy * log_mix - pull * (log_mix - log_anchor)
    ascent = mix * (worth - (mix * worth).sum(-1, keepdims=True))
    chosen = batch.cards[seats, :, None] == np.arange(f.SLOTS)
    return as_rows(ascent + verdict.surprise[seats, :, None] * (chosen - mix))


class Lesson(Seats):
    learner: Learner
    sharpening = 1.0  # The entropy bonus and the pull leave a player vaguer than pays.

    def ascent(self, batch: Batch, verdict: Verdict, done: float) -> Array:
        """Which way the network's outputs should move, for each row of its inputs."""
        raise NotImplementedError

    def weights(self) -> Layers:
        """The network as it is to be played."""
        *hidden, (weights, biases) = self.learner.average
        return [*hidden, (self.sharpening * weights, self.sharpening * biases)]

    def prepare(self) -> None:
        """Take up the learner's latest weights."""
        self.network, self.average = Network(self.learner.network), Network(self.learner.average)
        self.critic = Network(self.learner.critic)

    def teach(self, games: int, rules: Sequence[Rules], rng: Random) -> Iterator[int]:
        """Train until the learner has had that many games, yielding how many each step played."""
        gym = Gym(rules, rng)
        self.prepare()
        while self.learner.games < games:
            before, done = gym.games, self.learner.games / games
            # JAX learns from one batch while the next is played, so the players are a step behind.
            batch = gym.play(self)
            verdict = critic.judge(self.critic, batch)
            correction = Correction(as_rows(batch.inputs), self.ascent(batch, verdict, done))
            self.prepare()
            self.learner.learn(correction, Correction(verdict.inputs, verdict.ascent), done)
            self.learner.games += gym.games - before
            yield gym.games - before


class SelfPlay(Lesson):
    """`hard`: both seats learn, pulled towards their own moving average, which damps cycles.

    With the classic cards they are pulled towards the classic network instead.
    """

    first_entropy = FIRST_ENTROPY

    def __init__(self, rng: np.random.Generator) -> None:
        self.learner = Learner(new_layers(rng, GENERAL.inputs, GENERAL.outputs), new_critic(rng))

    def moves(self, lanes: Array, facts: Array) -> Moves:
        rows = as_rows(facts)
        inputs = GENERAL.encoded(rows)
        mixes = mixes_of(rows, GENERAL.logits(rows, self.network(inputs)))
        anchors = mixes_of(rows, sound_logits(rows, self.average, inputs))
        mixes, inputs, anchors = (part.reshape(2, LANES, -1) for part in (mixes, inputs, anchors))
        return Moves(mixes, inputs, anchors, NO_TELLS)

    def ascent(self, batch: Batch, verdict: Verdict, done: float) -> Array:
        entropy = fading(self.first_entropy, LAST_ENTROPY, done)
        return GENERAL.pooled(as_rows(batch.facts), policy_ascent(batch, verdict, entropy, PULL))


class Specialising(SelfPlay):
    """`hard`, going on in smaller steps with one set, to show how much it still had to learn."""

    first_entropy = 2 * LAST_ENTROPY

    def __init__(self, rng: np.random.Generator, hard: Layers) -> None:
        self.learner = Learner(hard, new_critic(rng), rate=0.5)


class Coaching(Lesson):
    """The coach: watches `hard` play itself, and learns to value a view and each card in it."""

    def __init__(self, rng: np.random.Generator, hard: Layers, hards_critic: Layers) -> None:
        self._hard = Network(hard)
        coach = [*hard[:-1], new_layers(rng, GENERAL.inputs, GENERAL.outputs + 1)[-1]]
        self.learner = Learner(coach, hards_critic)

    def moves(self, lanes: Array, facts: Array) -> Moves:
        rows = as_rows(facts)
        inputs = GENERAL.encoded(rows)
        mixes = mixes_of(rows, sound_logits(rows, self._hard, inputs)).reshape(2, LANES, -1)
        return Moves(mixes, inputs.reshape(2, LANES, -1), mixes, NO_TELLS)

    def ascent(self, batch: Batch, verdict: Verdict, done: float) -> Array:
        """Towards the critic's value of each card, then of the position, as one view can tell."""
        facts, outputs = as_rows(batch.facts), self.network(as_rows(batch.inputs))
        card_errors = as_rows(verdict.values) - np.tanh(scored(facts, outputs[:, :-1]))
        position_error = (verdict.position + verdict.surprise).ravel() - np.tanh(outputs[:, -1])
        by_price = GENERAL.pooled(facts, card_errors * (playable(facts) > 0))
        return np.column_stack([by_price, position_error])


class MindReading(Lesson):
    """`psychic`: learns what to add to `hard`'s logits, and to add little against sound play."""

    sharpening = 1.5

    def __init__(self, rng: np.random.Generator, hard: Layers, hards_critic: Layers) -> None:
        self._rng, self._hard = rng, Network(hard)
        self._readers, self._partners = Readers(LANES), Partners(rng, self._hard)
        reader = [*hard[:-1], new_layers(rng, INPUTS, GENERAL.outputs)[-1]]
        self.learner = Learner(self._widened(reader), self._widened(hards_critic))

    def moves(self, lanes: Array, facts: Array) -> Moves:
        partners, (inputs, confidence) = self._partners, self._readers.inputs(lanes, facts[0])
        sound = sound_logits(facts[0], self._hard, inputs)
        mine = mixes_of(facts[0], sound + scored(facts[0], confidence * self.network(inputs)))
        theirs = partners.mix(facts[1], self._readers.games)
        tells = partners.sound * (1 - partners.devotion)
        return Moves(np.stack([mine, theirs]), inputs[None], mixes_of(facts[0], sound)[None], tells)

    def see(self, lanes: Array, facts: Array, cards: Array, ended: Array) -> None:
        self._readers.see(lanes, facts[0], cards[0], cards[1], ended)
        leaving = lanes[ended & (self._rng.random(len(lanes)) < 1 / MATCH)]
        self._readers.memories[leaving] = 0
        self._partners.replace(leaving)
        self._partners.between_games(lanes[ended])

    def ascent(self, batch: Batch, verdict: Verdict, done: float) -> Array:
        sound, confidence = batch.tells[:, None], batch.inputs[0, :, CONFIDENCE, None]
        entropy = fading(0.005, 0.0002, done) * (1 - sound)
        by_card = policy_ascent(batch, verdict, entropy, 0.0001 + 0.01 * sound)
        return confidence * GENERAL.pooled(batch.facts[0], by_card)

    def _widened(self, layers: Layers) -> Layers:
        (weights, biases), *rest = layers
        reads = self._rng.normal(0, 0.03, (INPUTS - GENERAL.inputs, len(biases)))
        return [(np.vstack([weights, reads], dtype=np.float32), biases), *rest]


class Exploiting(Lesson):
    """A best response, with the classic cards, to a player that stays as it is."""

    def __init__(self, rng: np.random.Generator, victim: Batched, start: Layers | None) -> None:
        self._victim, self._entropy = victim, 0.002 if start else 0.012
        network = start or new_layers(rng, CLASSIC.inputs, CLASSIC.outputs)
        self.learner = Learner(network, new_critic(rng, CLASSIC))

    def moves(self, lanes: Array, facts: Array) -> Moves:
        inputs = CLASSIC.encoded(facts[0])
        mine = mixes_of(facts[0], CLASSIC.logits(facts[0], self.network(inputs)))
        mixes = np.stack([mine, self._victim.mix(lanes, facts[1])])
        return Moves(mixes, inputs[None], mine[None], NO_TELLS)

    def ascent(self, batch: Batch, verdict: Verdict, done: float) -> Array:
        by_card = policy_ascent(batch, verdict, fading(self._entropy, 0.0002, done), 0)
        return CLASSIC.pooled(batch.facts[0], by_card)
