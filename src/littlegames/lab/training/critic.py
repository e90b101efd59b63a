"""A critic that goes by the games' results, so that it suits any opponent, even one with habits.

It sees both hands and values every pair of cards for seat 0. Averaging over the pairs that might
have been played takes the luck of the reveal out of the returns, and gives each legal card a
gradient. A pair's value is the position's, plus for each seat its card's traits at one set of
prices for playing it and at another for landing it.
"""

from math import tanh
from typing import NamedTuple

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.arrays import Floats, Ints
from littlegames.bots.facts import NO_CARD, SLOTS, Facts
from littlegames.bots.networks.forms import GENERAL_FORM
from littlegames.bots.networks.layers import Layers, forward
from littlegames.bots.outcomes import meeting
from littlegames.mindreader.cards.resolve import lands

from ..kernels.jit import inline, kernel
from .batches import TURNS, Batch
from .evaluation import SIDES, Evaluation, softmax_gradient

PRICES = GENERAL_FORM.outputs
SECRETS = 2 * PRICES + 1  # seat 1's hand, its mix, and what kind of player it is
PLAYING, LANDING = range(2)
# Prices for each seat, first for PLAYING and then for LANDING. The last output is the position's
# value.
OUTPUTS = 2 * 2 * PRICES + 1
LAMBDA = 0.8


def judge(critic: Layers, batch: Batch) -> Evaluation:
    facts, rows = batch.facts, len(batch.ended)
    hand = facts[1, :, f.HAND : f.HAND + SLOTS]
    secrets = [
        GENERAL_FORM.pooled(facts[1], 3 * hand / np.maximum(hand.sum(axis=1, keepdims=True), 4)),
        GENERAL_FORM.pooled(facts[1], 2 * batch.mixes[1]),
        batch.opponent_kinds[:, None],
    ]
    inputs = np.hstack([*secrets, batch.inputs[0]], dtype=np.float32)
    outputs = forward(critic, inputs)
    prices = outputs[:, :-1].reshape(rows, 2, 2, PRICES)
    parts = np.array(
        [
            [GENERAL_FORM.scores(facts[seat], prices[:, seat, part]) for part in range(2)]
            for seat in range(2)
        ]
    )
    values, weights = np.zeros((2, rows, SLOTS), np.float32), np.zeros_like(parts)
    position, expected = np.zeros((2, rows), np.float32)
    seen = Seen(facts, batch.mixes, batch.cards, np.ascontiguousarray(outputs[:, -1]), parts)
    _value_pairs(seen, values, position, expected, weights)

    td_error = _td_errors(position, expected, batch)
    slopes = [
        GENERAL_FORM.pooled(facts[s], weights[s, part]) for s in range(2) for part in range(2)
    ]
    output_gradient = td_error[:, None] * np.hstack([*slopes, np.ones((rows, 1), np.float32)])
    chosen = batch.cards[:, :, None] == np.arange(SLOTS)
    by_luck = (SIDES * td_error)[:, :, None] * (chosen - batch.mixes)
    gradient = softmax_gradient(batch.mixes, values) + by_luck
    return Evaluation(inputs, output_gradient, values, gradient, SIDES * (position + td_error))


def _td_errors(position: Floats, expected: Floats, batch: Batch) -> Floats:
    """TD(lambda) errors: how much better things went than the critic expected."""
    position, expected = position.reshape(TURNS, -1), expected.reshape(TURNS, -1)
    ended, payoffs = batch.ended.reshape(TURNS, -1), batch.payoffs.reshape(TURNS, -1)
    td_error, later = np.empty_like(expected), expected[-1]
    for turn in reversed(range(TURNS)):
        td_error[turn] = np.where(ended[turn], payoffs[turn], later) - expected[turn]
        later = position[turn] + LAMBDA * td_error[turn]
    return td_error.ravel()


class Seen(NamedTuple):
    facts: Ints
    mixes: Floats
    cards: Ints
    position: Floats
    parts: Floats  # [seat, PLAYING or LANDING, row, card]


@inline
def _lands(facts: Facts, card: int, other: int) -> bool:
    return lands(meeting(facts, card, other))


@inline
def _card_value(seen: Seen, row: int, seat: int, card: int, other: int) -> float:
    """What one card adds to a pair's value: its price for playing, and for landing if it does."""
    if card == NO_CARD:
        return 0.0
    part: float = seen.parts[seat, PLAYING, row, card]
    if _lands(seen.facts[seat, row], card, other):
        part += seen.parts[seat, LANDING, row, card]
    return part


@inline
def _pair_value(seen: Seen, row: int, seat: int, card: int, other: int) -> float:
    """The value of a pair of cards to the seat that plays the first."""
    position = -seen.position[row] if seat else seen.position[row]
    return tanh(
        position
        + _card_value(seen, row, seat, card, other)
        - _card_value(seen, row, 1 - seat, other, card)
    )


@kernel
def _value_pairs(
    seen: Seen, values: Floats, position: Floats, expected: Floats, weights: Floats
) -> None:
    """Fill the four arrays that follow `seen`.

    `values` gets each card's value against the other seat's mix, `position` the value of both
    mixes, and `expected` that of the pair which was played. `weights` tells which of `seen.parts`
    went into that pair, and with what sign.
    """
    for row in range(len(position)):
        for seat in range(2):
            facts, sign = seen.facts[seat, row], 1 - 2 * seat
            played, answer = seen.cards[seat, row], seen.cards[1 - seat, row]
            if played == NO_CARD:
                continue
            weights[seat, PLAYING, row, played] = sign
            weights[seat, LANDING, row, played] = sign if _lands(facts, played, answer) else 0
            mean = 0.0
            for card in range(facts[f.KINDS]):
                if f.playable(facts, card):
                    value = _pair_value(seen, row, seat, card, answer) if answer == NO_CARD else 0.0
                    for other in range(facts[f.KINDS]):
                        share = seen.mixes[1 - seat, row, other]
                        if share:
                            value += share * _pair_value(seen, row, seat, card, other)
                    values[seat, row, card] = value
                    mean += seen.mixes[seat, row, card] * value
            position[row] = sign * mean
        expected[row] = _pair_value(seen, row, 0, seen.cards[0, row], seen.cards[1, row])
