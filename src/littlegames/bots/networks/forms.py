"""The two forms of network: how facts become its inputs, and its outputs a number a card."""

from collections.abc import Callable
from typing import NamedTuple

from ..facts import HAS_CLASSIC_CARDS, SLOTS, Rows, filled
from . import classic, general
from .layers import Layers, forward


class Form(NamedTuple):
    prefix: str  # of the names of its weights
    inputs: int
    outputs: int
    encode: Callable[..., None]
    score_cards: Callable[..., None]
    score_choices: Callable[..., None]
    pool: Callable[..., None]

    def encoded(self, facts: Rows) -> Rows:
        return filled(facts, self.encode, self.inputs)

    def scores(self, facts: Rows, outputs: Rows) -> Rows:
        return filled(facts, self.score_cards, SLOTS, outputs)

    def logits(self, facts: Rows, outputs: Rows) -> Rows:
        return filled(facts, self.score_choices, SLOTS, outputs)

    def pooled(self, facts: Rows, weights: Rows) -> Rows:
        """`scores` backwards, for training: from a weight for each card to one for each output."""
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


def form_for(facts: Rows) -> Form:
    """`hard` and the coach each have a network for the classic cards and one for all others."""
    if isinstance(facts, list):
        return CLASSIC_FORM if facts[HAS_CLASSIC_CARDS] else GENERAL_FORM
    return CLASSIC_FORM if facts[..., HAS_CLASSIC_CARDS].all() else GENERAL_FORM


def logits_of(layers: Layers, facts: Rows) -> Rows:
    """How much a player's network, of either form, likes each card."""
    form = CLASSIC_FORM if len(layers[0][0]) == CLASSIC_FORM.inputs else GENERAL_FORM
    return form.logits(facts, forward(layers, form.encoded(facts)))
