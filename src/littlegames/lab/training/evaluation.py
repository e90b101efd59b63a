"""What a critic makes of a batch, and how that moves a player's logits."""

from typing import NamedTuple

import numpy as np

from ..kernels.jit import Array
from .batches import Batch

SIDES = np.array([[1], [-1]], np.float32)  # turns seat 0's values into each seat's


class Evaluation(NamedTuple):
    """Values run from -1 (a loss) to 1 (a win), each from its seat's side."""

    inputs: Array
    ascent: Array  # how the critic's own outputs should move
    values: Array  # [seat, row, card]
    gradient: Array  # [seat, row, card]: of the value, for each logit
    position: Array  # [seat, row], in the light of the turns that followed


def gradient_of(mix: Array, worth: Array) -> Array:
    """How the mean worth of a mix's cards changes with each logit."""
    return mix * (worth - (mix * worth).sum(-1, keepdims=True))


def as_rows(by_seat: Array) -> Array:
    return by_seat.reshape(-1, by_seat.shape[-1])


def policy_ascent(batch: Batch, evaluation: Evaluation, entropy: Array, pull: Array) -> Array:
    """The gradient for each logit, with an entropy bonus and a KL pull to the anchors."""
    seats = slice(len(batch.inputs))
    mix = batch.mixes[seats]
    log_mix, log_anchor = np.log(mix + 1e-5), np.log(batch.anchors + 1e-5)
    bonus = -entropy * log_mix - pull * (log_mix - log_anchor)
    return as_rows(evaluation.gradient[seats] + gradient_of(mix, bonus))
