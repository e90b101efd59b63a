"""The two forms of network: how facts become inputs, and outputs become a number for each card."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ..arrays import FactRows, Floats, filled
from ..facts import HAS_CLASSIC_CARDS, SLOTS
from . import classic, general
from .layers import Layers, forward, forward_with_used_inputs


class Form(NamedTuple):
    prefix: str  # how the names of its weight files begin
    inputs: int
    outputs: int
    encode: Callable[..., None]
    score_cards: Callable[..., None]
    score_choices: Callable[..., None]
    pool: Callable[..., None]

    def encoded(self, facts: FactRows) -> Floats:
        return filled(facts, self.encode, self.inputs)

    def scores(self, facts: FactRows, outputs: Floats) -> Floats:
        return filled(facts, self.score_cards, SLOTS, outputs)

    def logits(self, facts: FactRows, outputs: Floats) -> Floats:
        return filled(facts, self.score_choices, SLOTS, outputs)

    def pooled(self, facts: FactRows, weights: Floats) -> Floats:
        """The reverse of `scores`, for training: turn a weight per card into one per output."""
        return filled(facts, self.pool, self.outputs, weights)


GENERAL_FORM = Form(
    "",
    general.INPUTS,
    general.OUTPUTS,
    general.encode,
    general.score_cards,
    general.score_choices,
    general.pool,
)
CLASSIC_FORM = Form(
    "classic-",
    classic.INPUTS,
    classic.OUTPUTS,
    classic.encode,
    score_cards=classic.copy,
    score_choices=classic.copy,  # These networks have already allowed for the copies in hand.
    pool=classic.copy,
)


def form_for(facts: FactRows) -> Form:
    """The form for these cards. `hard` and the coach each have a network in both forms."""
    if isinstance(facts, np.ndarray):
        return CLASSIC_FORM if facts[..., HAS_CLASSIC_CARDS].all() else GENERAL_FORM
    return CLASSIC_FORM if facts[HAS_CLASSIC_CARDS] else GENERAL_FORM


def logits_of(layers: Layers, facts: FactRows) -> Floats:
    """How much a player's network, of either form, likes each card."""
    if len(layers[0][0]) == CLASSIC_FORM.inputs:
        return CLASSIC_FORM.logits(facts, forward(layers, CLASSIC_FORM.encoded(facts)))
    return GENERAL_FORM.logits(facts, forward_with_used_inputs(layers, GENERAL_FORM.encoded(facts)))
