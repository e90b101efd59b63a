"""A critic's evaluation of a batch, and the gradient that it gives a player's logits."""

from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from littlegames.bots.arrays import Floats

from .batches import Batch

Number = TypeVar("Number", bound=np.number)
SIDES = np.array([[1], [-1]], np.float32)  # turns seat 0's values into each seat's


class Evaluation(NamedTuple):
    """Values run from -1 (a loss) to 1 (a win), each from its seat's side."""

    inputs: Floats
    output_gradient: Floats  # for the critic's own outputs
    values: Floats  # [seat, row, card]
    logit_gradient: Floats  # [seat, row, card]: the value's gradient for each logit
    position: Floats  # [seat, row], in the light of the turns that followed


def softmax_gradient(mix: Floats, worth: Floats) -> Floats:
    """How the mean worth of a mix's cards changes with each logit."""
    advantage: Floats = worth - (mix * worth).sum(-1, keepdims=True)
    return mix * advantage


def as_rows(by_seat: NDArray[Number]) -> NDArray[Number]:
    """Both seats' rows in one array, seat 0's first."""
    return by_seat.reshape(-1, by_seat.shape[-1])


def policy_gradient(
    batch: Batch, evaluation: Evaluation, entropy: float | Floats, kl_weight: float | Floats
) -> Floats:
    """The gradient for each logit, with an entropy bonus and a KL penalty towards the anchors."""
    seats = slice(len(batch.inputs))
    mix = batch.mixes[seats]
    log_mix, log_anchor = np.log(mix + 1e-5), np.log(batch.anchors + 1e-5)
    bonus = -entropy * log_mix - kl_weight * (log_mix - log_anchor)
    return as_rows(evaluation.logit_gradient[seats] + softmax_gradient(mix, bonus))
