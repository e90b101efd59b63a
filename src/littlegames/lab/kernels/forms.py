"""The two forms of network, and mixes, for many rows at once with the very code of `bots`."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots import mixes, sure_wins
from littlegames.bots.networks import classic, general, standing, threats
from littlegames.mindreader.cards import all_in_bonus

from .jit import Array, inline, kernel

for _function in (
    *(all_in_bonus, f.total, f.of_type, f.type_of, f.lands, f.damage, f.playable),
    *(f.can_play, f.hidden_share, f.my_hidden_share, f.likely_playable, f.chance_of_any),
    *(mixes.fill_mix, sure_wins.wins_for_sure, sure_wins.wins_against, sure_wins.acts),
    *(sure_wins.leaves_no_plays, sure_wins.is_stranded),
    *(standing.encode, standing.encode_types, standing.encode_side, standing.within),
    *(classic.encode, classic.encode_cards),
    *(threats.encode, threats.encode_mine, threats.encode_theirs, threats.encode_lives),
    *(threats.threats_of, threats.in_hand, threats.add),
    *(general.encode, general.encode_up_to_threats, general.encode_mine, general.encode_theirs),
    *(general.traits_of, general.my_traits, general.their_traits, general.weight_in),
    *(general.score_cards, general.score_choices),
):
    inline(_function)


class Form(NamedTuple):
    """Each function takes rows of facts first."""

    inputs: int
    outputs: int
    encoded: Callable[..., Array]
    logits: Callable[[Array, Array], Array]  # from a network's outputs
    pooled: Callable[[Array, Array], Array]  # from a weight for each card, back to the outputs


def by_card(rows: Array) -> Array:
    return np.zeros((len(rows), f.SLOTS), np.float32)


def mixes_of(facts: Array, logits: Array) -> Array:
    _fill_mixes(facts, logits, filled := by_card(facts))
    return filled


def scored(facts: Array, prices: Array) -> Array:
    """Each playable card's traits at these prices."""
    _score_cards(facts, np.ascontiguousarray(prices), scores := by_card(facts))
    return scores


def _general_inputs(facts: Array) -> Array:
    _encode_general(facts, inputs := np.zeros((len(facts), general.INPUTS), np.float32))
    return inputs


def _general_logits(facts: Array, prices: Array) -> Array:
    _score_choices(facts, prices, logits := by_card(facts))
    return logits


def _general_pooled(facts: Array, weights: Array) -> Array:
    sums = np.zeros((len(facts), general.OUTPUTS), np.float32)
    _pool(facts, np.ascontiguousarray(weights, np.float32), sums)
    return sums


def _classic_inputs(facts: Array) -> Array:
    _encode_classic(facts, inputs := np.empty((len(facts), classic.INPUTS), np.float32))
    return inputs


def _classic_logits(facts: Array, outputs: Array) -> Array:
    logits = by_card(facts)
    logits[:, : classic.OUTPUTS] = outputs[:, : classic.OUTPUTS]
    return logits


def _classic_pooled(facts: Array, weights: Array) -> Array:
    return weights[:, : classic.OUTPUTS]


GENERAL = Form(general.INPUTS, general.OUTPUTS, _general_inputs, _general_logits, _general_pooled)
CLASSIC = Form(classic.INPUTS, classic.OUTPUTS, _classic_inputs, _classic_logits, _classic_pooled)


@kernel
def _fill_mixes(facts: Array, logits: Array, filled: Array) -> None:
    for row in range(len(facts)):
        mixes.fill_mix(facts[row], logits[row], filled[row])


@kernel
def _encode_classic(facts: Array, inputs: Array) -> None:
    for row in range(len(facts)):
        classic.encode(facts[row], inputs[row])


@kernel
def _encode_general(facts: Array, inputs: Array) -> None:
    for row in range(len(facts)):
        general.encode(facts[row], inputs[row])


@kernel
def _score_cards(facts: Array, prices: Array, scores: Array) -> None:
    for row in range(len(facts)):
        general.score_cards(facts[row], prices[row], scores[row])


@kernel
def _score_choices(facts: Array, prices: Array, logits: Array) -> None:
    for row in range(len(facts)):
        general.score_choices(facts[row], prices[row], logits[row])


@kernel
def _pool(rows: Array, weights: Array, sums: Array) -> None:
    for row in range(len(rows)):
        facts = rows[row]
        hand, deck = f.total(facts, f.HAND), f.total(facts, f.DECK)
        for card in range(facts[f.KINDS]):
            if weights[row, card]:
                traits = general.my_traits(facts, card, hand, deck)
                for at, trait in enumerate(traits, general.TRAITS * facts[f.TYPE + card]):
                    sums[row, at] += weights[row, card] * trait
