"""Who plays whom, and what is learned, for each network."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from littlegames.bots.arrays import Flags, Floats, Ints
from littlegames.bots.levels.psychic import corrected_mix
from littlegames.bots.mixes import mix_of
from littlegames.bots.networks.forms import CLASSIC_FORM, GENERAL_FORM
from littlegames.bots.networks.layers import Layers, forward
from littlegames.bots.reading.inputs import CONFIDENCE, INPUTS
from littlegames.mindreader import Rules

from ..kernels.batch import Duels
from ..kernels.readers import Readers
from . import critic, lookahead
from .batches import LANES, Batch, BatchMaker, Moves, Seats
from .evaluation import Evaluation, as_rows, policy_gradient
from .learner import Correction, Learner, Rates, new_layers
from .sparring import Partners, SoundPlay

HARD_LAYERS, LOOKAHEAD_LAYERS = (192, 128, 128), (192, 64, 64)
MATCH = 10  # games against one sparring partner, on average
NO_OPPONENT_KINDS = np.zeros(LANES, np.float32)


def annealed(first: float, last: float, done: float) -> float:
    """A setting that moves geometrically from `first` to `last` as `done` goes from 0 to 1."""
    return float(first * (last / first) ** done)


def gently(rates: Rates) -> Rates:
    """Gentler rates, for a network that already plays well.

    Large steps, or steps guided by an untrained critic, would spoil it.
    """
    first_share, last_share = rates.averaging
    averaging = (first_share, max(last_share, 0.003))
    return rates._replace(rate=rates.rate / 5, decay=0.0, averaging=averaging, wait=0.12)


def scaled(network: Layers, factor: float) -> Layers:
    """The network with all its outputs multiplied."""
    *hidden, (weights, biases) = network
    return [*hidden, (factor * weights, factor * biases)]


def new_critic(rng: np.random.Generator, inputs: int) -> Layers:
    """An untrained critic, for a player whose network has that many inputs."""
    return new_layers(rng, critic.SECRETS + inputs, critic.OUTPUTS)


class Trainer(Seats):
    learner: Learner
    form = GENERAL_FORM
    # What the outputs are multiplied by once training is over. The entropy bonus and the KL penalty
    # leave a player more random than is best.
    sharpening = 1.0

    def output_gradient(self, batch: Batch, evaluation: Evaluation, done: float) -> Floats:
        """The gradient of the objective for the network's outputs, for each row of its inputs."""
        raise NotImplementedError

    def judge(self, batch: Batch, starts: Sequence[Duels]) -> Evaluation:
        return critic.judge(self.critic, batch)

    def corrections(self, batch: Batch, starts: Sequence[Duels], done: float) -> list[Correction]:
        evaluation = self.judge(batch, starts)
        for_network = Correction(
            as_rows(batch.inputs), self.output_gradient(batch, evaluation, done)
        )
        return [for_network, Correction(evaluation.inputs, evaluation.output_gradient)]

    def weights(self) -> Layers:
        """The network as it is to be played."""
        return scaled(self.learner.average, self.sharpening)

    def prepare(self) -> None:
        """Take up the learner's latest weights."""
        self.network, self.average = self.learner.network, self.learner.average
        self.critic = self.learner.critic

    def train(self, games: int, rules: Sequence[Rules], rng: Random) -> Iterator[int]:
        """Train until the learner has had that many games, yielding how many each step played."""
        maker = BatchMaker(rules, rng)
        self.prepare()
        while self.learner.games < games:
            before, done = maker.games, self.learner.games / games
            # JAX learns from one batch while the next is played, so the players are a step behind.
            corrections = self.corrections(*maker.play(self), done)
            self.prepare()
            self.learner.learn(corrections, done)
            self.learner.games += maker.games - before
            yield maker.games - before


class BothSeats(Trainer):
    """Both seats learn, pulled towards their own moving average, which damps cycles."""

    entropy: tuple[float, float]  # the entropy bonus at the start of training, and at its end
    kl_weight: float  # the weight of the penalty for leaving the moving average

    def moves(self, lanes: Ints, facts: Ints) -> Moves:
        rows = as_rows(facts)
        inputs = self.form.encoded(rows)
        mixes = mix_of(rows, self.form.logits(rows, forward(self.network, inputs)))
        anchors = mix_of(rows, self.form.logits(rows, forward(self.average, inputs)))
        mixes, inputs, anchors = (part.reshape(2, LANES, -1) for part in (mixes, inputs, anchors))
        return Moves(mixes, inputs, anchors, NO_OPPONENT_KINDS)

    def output_gradient(self, batch: Batch, evaluation: Evaluation, done: float) -> Floats:
        by_card = policy_gradient(batch, evaluation, annealed(*self.entropy, done), self.kl_weight)
        return self.form.pooled(as_rows(batch.facts), by_card)


class SelfPlay(BothSeats):
    """Trains `hard`. Momentum is low, since with so light a KL penalty the seats would cycle."""

    entropy, kl_weight = (0.004, 0.0003), 0.05
    rates = Rates(rate=4e-3, critic_rate=4e-3, momentum=0.5, decay=0.03, averaging=(0.02, 0.0004))

    def __init__(self, rng: np.random.Generator, start: Layers | None = None) -> None:
        self._rng = rng
        hard = start or new_layers(rng, GENERAL_FORM.inputs, GENERAL_FORM.outputs, HARD_LAYERS)
        judge = new_layers(rng, lookahead.INPUTS, 1, LOOKAHEAD_LAYERS)
        self.learner = Learner(hard, judge, gently(self.rates) if start else self.rates)
        if start:
            self.entropy = (0.0008, self.entropy[1])

    def judge(self, batch: Batch, starts: Sequence[Duels]) -> Evaluation:
        tried = lookahead.sampled(batch.mixes, self._rng)
        return lookahead.judge(self.critic, batch, starts, tried)


class ClassicSelfPlay(BothSeats):
    """`hard` for the classic cards, which learns from the games' results."""

    form, entropy, kl_weight = CLASSIC_FORM, (0.012, 0.002), 0.2

    def __init__(self, rng: np.random.Generator, start: Layers | None = None) -> None:
        hard = start or new_layers(rng, self.form.inputs, self.form.outputs)
        rates = gently(Rates()) if start else Rates()
        self.learner = Learner(hard, new_critic(rng, self.form.inputs), rates)


class MindReading(Trainer):
    """`psychic`: learns what to add to `hard`'s logits, and to add little against sound play."""

    sharpening = 1.5

    def __init__(
        self, rng: np.random.Generator, hard: SoundPlay, start: Layers | None = None
    ) -> None:
        self._rng, self._hard = rng, hard
        self._readers, self._partners = Readers(LANES), Partners(rng, hard)
        if start:  # It was sharpened when it was written, and will be again.
            network, rates = scaled(start, 1 / self.sharpening), gently(Rates())
        else:
            network, rates = new_layers(rng, INPUTS, GENERAL_FORM.outputs), Rates()
        self.learner = Learner(network, new_critic(rng, INPUTS), rates)

    def moves(self, lanes: Ints, facts: Ints) -> Moves:
        partners, inputs = self._partners, self._readers.inputs(lanes, facts[0])
        sound = self._hard.logits(facts[0])
        mine = corrected_mix(facts[0], sound, self.network, inputs)
        theirs = partners.mix(facts[1], self._readers.games)
        opponent_kinds = partners.sound * (1 - partners.devotion)
        return Moves(
            np.stack([mine, theirs]), inputs[None], mix_of(facts[0], sound)[None], opponent_kinds
        )

    def see(self, lanes: Ints, facts: Ints, cards: Ints, ended: Flags) -> None:
        self._readers.see(lanes, facts[0], cards[0], cards[1], ended)
        leaving = lanes[ended & (self._rng.random(len(lanes)) < 1 / MATCH)]
        self._readers.memories[leaving] = 0
        self._partners.replace(leaving)
        self._partners.between_games(lanes[ended])

    def output_gradient(self, batch: Batch, evaluation: Evaluation, done: float) -> Floats:
        sound, confidence = batch.opponent_kinds[:, None], batch.inputs[0, :, CONFIDENCE, None]
        entropy = annealed(0.005, 0.0002, done) * (1 - sound)
        by_card = policy_gradient(batch, evaluation, entropy, 0.0001 + 0.01 * sound)
        return confidence * GENERAL_FORM.pooled(batch.facts[0], by_card)
