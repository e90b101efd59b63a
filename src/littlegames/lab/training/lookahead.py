"""`hard`'s critic, which values a pair of cards by playing it and judging the position after it.

Every pair in a turn meets the same draws, and no later luck enters a card's value. That leaves far
less noise than a game's result has.
"""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.arrays import Flags, Floats, Ints
from littlegames.bots.facts import Facts, Numbers
from littlegames.bots.networks import general, standing, threats, traits
from littlegames.bots.networks.layers import Layers, forward

from ..kernels.batch import Duels
from ..kernels.jit import inline, kernel
from .batches import TURNS, Batch, payoffs_of
from .evaluation import SIDES, Evaluation, softmax_gradient

# The critic's inputs for each seat, then for the game.
HAND, DECK, THREATS = range(0, 3 * general.PILE, general.PILE)
BY_SEAT = THREATS + threats.THEIR_HAND
COUNTERS = 2 * BY_SEAT
STANDING = COUNTERS + general.COUNTER_INPUTS
LIVES = STANDING + standing.INPUTS
INPUTS = LIVES + threats.FOR_LIVES

SAMPLES, LAMBDA = 4, 0.7
THREADS = 2


class Prospects(NamedTuple):
    values: Floats  # [seat, lane, card], each from that seat's side; zero for a card not tried
    position: Floats  # [lane], for seat 0


def sampled(mixes: Floats, rng: np.random.Generator) -> Floats:
    """Round mixes at random to multiples of 1 / SAMPLES, which leaves few pairs to try.

    The rounding is unbiased: on average, each card keeps its share.
    """
    offsets = rng.uniform(1e-4, 1 - 1e-4, (*mixes.shape[:-1], 1)).astype(np.float32)
    taken = np.floor(SAMPLES * mixes.cumsum(axis=-1) + offsets)
    times_taken: Floats = np.diff(taken, axis=-1, prepend=np.float32(0))
    return times_taken / SAMPLES


def judge(critic: Layers, batch: Batch, starts: Sequence[Duels], tried: Floats) -> Evaluation:
    """Evaluate a batch. `tried` holds its mixes as `sampled` has rounded them."""

    def worth(facts: Ints) -> Floats:
        return np.tanh(forward(critic, encoded(facts))[:, 0])

    with ThreadPoolExecutor(THREADS) as pool:
        by_turn = np.split(tried, TURNS, axis=1)
        values, foreseen = joined(list(pool.map(partial(look_ahead, worth), starts, by_turn)))
    inputs = encoded(batch.facts)
    judged = np.tanh(forward(critic, inputs)[:, 0])
    td_error = td_errors(judged, foreseen, ~batch.ended)
    position = SIDES * (judged + td_error)
    return Evaluation(inputs, td_error[:, None], values, softmax_gradient(tried, values), position)


def joined(turns: Sequence[Prospects]) -> Prospects:
    values, positions = zip(*turns, strict=True)
    return Prospects(np.concatenate(values, axis=1), np.concatenate(positions))


def look_ahead(worth_of: Callable[[Ints], Floats], duels: Duels, tried: Floats) -> Prospects:
    """Play out each pair of cards that the [seat, lane] mixes in `tried` might play.

    `worth_of` gives the value of a position to seat 0.
    """
    passing = ~tried.any(axis=-1, keepdims=True)  # NO_CARD follows the last slot.
    shares: Floats = np.concatenate([tried, passing], axis=-1)
    pairs = (shares[0, :, :, None] > 0) & (shares[1, :, None, :] > 0)
    lanes, first, second = np.unravel_index(np.flatnonzero(pairs), pairs.shape)
    after = duels.copy(lanes)
    ended = after.step(after.lanes, np.stack([first, second]))
    worth = payoffs_of(after, ended)
    worth[~ended] = worth_of(after.observe(after.lanes[~ended]))

    values = np.zeros_like(shares)
    np.add.at(values[0], (lanes, first), shares[1, lanes, second] * worth)
    np.add.at(values[1], (lanes, second), shares[0, lanes, first] * -worth)
    return Prospects(values[..., : f.SLOTS], (shares[0] * values[0]).sum(axis=-1))


def td_errors(judged: Floats, foreseen: Floats, going_on: Flags | Floats) -> Floats:
    """TD(lambda) errors: how much better each row looked, then and later, than it was judged."""
    td_error, going_on = (foreseen - judged).reshape(TURNS, -1), going_on.reshape(TURNS, -1)
    for turn in reversed(range(TURNS - 1)):
        td_error[turn] += LAMBDA * going_on[turn] * td_error[turn + 1]
    return td_error.ravel()


def encoded(facts: Ints) -> Floats:
    """The critic's inputs, from both seats' [seat, row] facts."""
    inputs = np.zeros((facts.shape[1], INPUTS), np.float32)
    _encode(facts, inputs)
    return inputs


@inline
def _encode_seat(facts: Facts, out: Numbers) -> None:
    me, share = traits.me_as_holder(facts), f.my_hidden_share(facts)
    per_hand, per_deck = general.weight_in(me.stats.hand + 1), general.weight_in(me.deck)
    for card in range(facts[f.KINDS]):
        held, undrawn = facts[f.HAND + card] * per_hand, facts[f.DECK + card] * per_deck
        if held or undrawn:
            won = traits.if_it_wins(facts, card, me)
            start = traits.TRAITS * facts[f.TYPE + card]
            for pile, weight in ((HAND, held), (DECK, undrawn)):
                if weight:
                    traits.add_traits(facts, card, me, won, weight, out, pile + start)
            threats.add_mine(facts, card, threats.threats_of(won, me), share, out, THREATS)


@kernel
def _encode(both: Ints, inputs: Floats) -> None:
    for row in range(len(inputs)):
        for seat in range(2):
            _encode_seat(both[seat, row], inputs[row][seat * BY_SEAT :])
        general.encode_counters(both[0, row], inputs[row], COUNTERS)
        standing.encode(both[0, row], inputs[row], STANDING)
        threats.encode_lives(both[0, row], inputs[row], LIVES)
