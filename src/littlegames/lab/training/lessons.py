"""Who plays whom, and what is learned, for each network."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from littlegames.bots.networks.layers import Layers
from littlegames.bots.reading.inputs import CONFIDENCE, INPUTS
from littlegames.mindreader import Rules

from ..kernels.batch import Duels
from ..kernels.forms import GENERAL, mixes_of, scored
from ..kernels.jit import Array
from ..kernels.networks import Network
from ..kernels.readers import Readers
from ..playing.batched_levels import sound_logits
from . import critic, lookahead
from .gym import LANES, Batch, Gym, Moves, Seats
from .learner import Correction, Learner, Pace, new_layers
from .sparring import Partners, playable
from .verdict import Verdict, as_rows, policy_ascent

HARD_LAYERS, LOOKAHEAD_LAYERS = (192, 128, 128), (192, 64, 64)
MATCH = 10  # games against one sparring partner, on average
NO_TELLS = np.zeros(LANES, np.float32)


def fading(first: float, last: float, done: float) -> float:
    return float(first * (last / first) ** done)


def new_critic(rng: np.random.Generator, inputs: int) -> Layers:
    """For a player that has that many inputs."""
    return new_layers(rng, critic.SECRETS + inputs, critic.OUTPUTS)


class Lesson(Seats):
    learner: Learner
    sharpening = 1.0  # The entropy bonus and the pull leave a player vaguer than pays.

    def ascent(self, batch: Batch, verdict: Verdict, done: float) -> Array:
        """Which way the network's outputs should move, for each row of its inputs."""
        raise NotImplementedError

    def judge(self, batch: Batch, starts: Sequence[Duels]) -> Verdict:
        return critic.judge(self.critic, batch)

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
            batch, starts = gym.play(self)
            verdict = self.judge(batch, starts)
            correction = Correction(as_rows(batch.inputs), self.ascent(batch, verdict, done))
            self.prepare()
            self.learner.learn(correction, Correction(verdict.inputs, verdict.ascent), done)
            self.learner.games += gym.games - before
            yield gym.games - before


class BothSeats(Lesson):
    """Both seats learn, pulled towards their own moving average, which damps cycles."""

    entropy: tuple[float, float]  # the bonus for it, first and last
    pull: float

    def moves(self, lanes: Array, facts: Array) -> Moves:
        rows = as_rows(facts)
        inputs = GENERAL.encoded(rows)
        mixes = mixes_of(rows, GENERAL.logits(rows, self.network(inputs)))
        anchors = mixes_of(rows, GENERAL.logits(rows, self.average(inputs)))
        mixes, inputs, anchors = (part.reshape(2, LANES, -1) for part in (mixes, inputs, anchors))
        return Moves(mixes, inputs, anchors, NO_TELLS)

    def ascent(self, batch: Batch, verdict: Verdict, done: float) -> Array:
        by_card = policy_ascent(batch, verdict, fading(*self.entropy, done), self.pull)
        return GENERAL.pooled(as_rows(batch.facts), by_card)


class SelfPlay(BothSeats):
    """`hard`. More momentum, with so light a pull, would set the seats chasing each other."""

    entropy, pull = (0.004, 0.0003), 0.05
    pace = Pace(rate=4e-3, critic_rate=4e-3, momentum=0.5, decay=0.03, averaging=(0.02, 0.0004))

    def __init__(self, rng: np.random.Generator) -> None:
        self._rng = rng
        hard = new_layers(rng, GENERAL.inputs, GENERAL.outputs, HARD_LAYERS)
        judge = new_layers(rng, lookahead.INPUTS, 1, LOOKAHEAD_LAYERS)
        self.learner = Learner(hard, judge, self.pace)

    def judge(self, batch: Batch, starts: Sequence[Duels]) -> Verdict:
        tried = lookahead.sampled(batch.mixes, self._rng)
        return lookahead.judge(self.critic, batch, starts, tried)


class Coaching(Lesson):
    """The coach: watches `hard` play itself, and learns to value a view and each card in it."""

    def __init__(self, rng: np.random.Generator, hard: Layers, hards_critic: Layers) -> None:
        self._hard = Network(hard)
        coach = [*hard[:-1], new_layers(rng, GENERAL.inputs, GENERAL.outputs + 1, HARD_LAYERS)[-1]]
        self.learner = Learner(coach, hards_critic, Pace(rate=4e-3, critic_rate=4e-4))

    def moves(self, lanes: Array, facts: Array) -> Moves:
        rows = as_rows(facts)
        inputs = GENERAL.encoded(rows)
        mixes = mixes_of(rows, GENERAL.logits(rows, self._hard(inputs))).reshape(2, LANES, -1)
        return Moves(mixes, inputs.reshape(2, LANES, -1), mixes, NO_TELLS)

    def judge(self, batch: Batch, starts: Sequence[Duels]) -> Verdict:
        """A review needs the worth of bad cards too, so every legal one is tried."""
        legal = playable(as_rows(batch.facts)).reshape(batch.mixes.shape) > 0
        return lookahead.judge(self.critic, batch, starts, batch.mixes + np.float32(1e-6) * legal)

    def ascent(self, batch: Batch, verdict: Verdict, done: float) -> Array:
        """Towards the critic's value of each card, then of the position, as one view can tell."""
        facts, outputs = as_rows(batch.facts), self.network(as_rows(batch.inputs))
        card_errors = as_rows(verdict.values) - np.tanh(scored(facts, outputs[:, :-1]))
        position_error = verdict.position.ravel() - np.tanh(outputs[:, -1])
        by_price = GENERAL.pooled(facts, card_errors * (playable(facts) > 0))
        return np.column_stack([by_price, position_error])


class MindReading(Lesson):
    """`psychic`: learns what to add to `hard`'s logits, and to add little against sound play."""

    sharpening = 1.5

    def __init__(self, rng: np.random.Generator, hard: Layers) -> None:
        self._rng, self._hard = rng, Network(hard)
        self._readers, self._partners = Readers(LANES), Partners(rng, self._hard)
        self.learner = Learner(
            new_layers(rng, INPUTS, GENERAL.outputs), new_critic(rng, INPUTS), Pace()
        )

    def moves(self, lanes: Array, facts: Array) -> Moves:
        partners, (inputs, confidence) = self._partners, self._readers.inputs(lanes, facts[0])
        sound = sound_logits(facts[0], self._hard)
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
