"""What is learned from a batch. Values run from -1 (seat 0 loses) to 1 (it wins).

The critic sees both hands and values every pair of cards. Averaging over the pairs that might have
been played takes the luck of the reveal out of the returns, and gives each legal card a gradient.
"""

from typing import Any, NamedTuple

import jax
import jax.numpy as jnp
import numpy as np

from littlegames.bots.facts import KINDS
from littlegames.lab.kernels.jit import Array
from littlegames.mindreader import CARDS

from .gym import Batch

SECRETS = KINDS + 7
LAMBDA = 0.8
CHOICES = (*CARDS, None)
WINS = np.array([[bool(a and a.beats(b)) for b in CHOICES] for a in CHOICES], int)
# A pair's value is a sum of three outputs: one for the position, and one for each seat's card as
# it wins, ties or loses.
CRITIC_OUTPUTS = 1 + 6 * len(CHOICES)
FIRST_PART = 1 + 3 * np.arange(len(CHOICES))[:, None] + (1 + WINS - WINS.T)
SECOND_PART = FIRST_PART.T + 3 * len(CHOICES)


class Verdict(NamedTuple):
    loss: Array  # the critic's own
    values: Array  # [turn, seat, lane, card], each from that seat's side
    surprise: Array  # [turn, seat, lane]: how much better things went than the critic thought


def forward(layers: Any, inputs: Array) -> Array:
    values = inputs.reshape(-1, inputs.shape[-1])
    for weights, biases in layers[:-1]:
        values = jax.nn.relu(values @ weights + biases)
    return (values @ layers[-1][0] + layers[-1][1]).reshape(*inputs.shape[:-1], -1)


def judge(critic: Any, batch: Batch) -> Verdict:
    outputs = forward(critic, jnp.concatenate([batch.secrets, batch.inputs[:, 0]], axis=-1))
    # Cards go in front of turns and lanes here, so that the long axes are the vectorised ones.
    outputs = jnp.moveaxis(outputs, -1, 0)
    mixes, (first_card, second_card) = batch.mixes.transpose(1, 3, 0, 2), batch.cards.swapaxes(0, 1)
    fixed = jax.lax.stop_gradient(outputs)
    pairs = jnp.tanh(fixed[0] + fixed[FIRST_PART] + fixed[SECOND_PART])
    first = sum(pairs[:, card] * mixes[1, card] for card in range(len(CHOICES)))
    second = sum(pairs[card] * mixes[0, card] for card in range(len(CHOICES)))
    value = (first * mixes[0]).sum(0)

    used = [jnp.asarray(part)[first_card, second_card] for part in (FIRST_PART, SECOND_PART)]
    places = jnp.arange(CRITIC_OUTPUTS)[:, None, None]
    played = (outputs * ((places == 0) | (places == used[0]) | (places == used[1]))).sum(0)
    expected = jnp.tanh(jax.lax.stop_gradient(played))

    def earlier(later: Array, turn: tuple[Array, ...]) -> tuple[Array, Array]:
        value, expected, ended, payoff = turn
        surprise = jnp.where(ended, payoff, later) - expected
        return value + LAMBDA * surprise, surprise

    turns = (value, expected, batch.ended, batch.payoffs)
    _, surprise = jax.lax.scan(earlier, expected[-1], turns, reverse=True)
    values = jnp.stack([first, -second]).transpose(2, 0, 3, 1)[..., :KINDS]
    return Verdict(-(surprise * played).mean(), values, jnp.stack([surprise, -surprise], axis=1))


def _log_mix(logits: Array, legal: Array) -> Array:
    return jax.nn.log_softmax(jnp.where(legal, logits, -1e4))


def policy_loss(
    logits: Array, batch: Batch, verdict: Verdict, entropy: Array, pull: Array
) -> Array:
    """The policy gradient, with an entropy bonus and a KL pull towards the anchors."""
    seats = slice(logits.shape[1])
    legal = batch.legal[:, seats]
    log_mix, anchor = _log_mix(logits, legal), _log_mix(batch.anchors, legal)
    worth = verdict.values[:, seats] - entropy * log_mix - pull * (log_mix - anchor)
    mix = jnp.exp(log_mix) * legal
    chosen = jax.nn.one_hot(batch.cards[:, seats], KINDS)
    ascent = mix * (worth - (mix * worth).sum(-1, keepdims=True))
    ascent += verdict.surprise[:, seats, :, None] * (chosen - mix)
    return -(jax.lax.stop_gradient(ascent) * logits).sum(-1).mean()


def coach_loss(outputs: Array, batch: Batch, verdict: Verdict) -> Array:
    """The critic's value of each card, then of the position, as far as one view can tell."""
    values = jnp.tanh(jax.lax.stop_gradient(outputs))
    mixes = batch.mixes[..., :KINDS]
    # A seat with no legal card has no values of its own, but the other seat's tell the same story.
    own = (verdict.values * mixes).sum(-1)
    whole = jnp.where(batch.legal.any(-1), own, -own[:, ::-1]) + verdict.surprise
    errors = jnp.concatenate(
        [
            (verdict.values - values[..., :KINDS]) * batch.legal,
            (whole - values[..., KINDS])[..., None],
        ],
        axis=-1,
    )
    return -(errors * outputs).sum(-1).mean()
