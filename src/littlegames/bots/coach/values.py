"""What the coach's network makes of one row of facts, or many: from -1 (a loss) to 1 (a win)."""

import numpy as np

from ..arrays import FactRows, Floats
from ..facts import SLOTS, SURE_WINS
from ..networks.forms import Form, form_for
from ..networks.layers import forward, shipped

DOUBT, POSITION = -2, -1  # the last two outputs, which follow those of the network's form


def values_of(facts: FactRows, mix: Floats) -> tuple[Floats, Floats]:
    """The value of the position and of each card, by the shipped coach."""
    form = form_for(facts)
    outputs = forward(shipped(form.prefix + "coach"), form.encoded(facts))
    return position_value(facts, outputs), card_values(form, facts, outputs, mix)


def position_value(facts: FactRows, outputs: Floats) -> Floats:
    return np.where(_sure_wins(facts).any(axis=-1), 1, np.tanh(outputs[..., POSITION]))


def card_values(form: Form, facts: FactRows, outputs: Floats, mix: Floats) -> Floats:
    """Each card's value, marked down by how seldom `hard` plays it in `mix`.

    `hard` was trained on far more games than the coach, so a card that it avoids is probably bad.
    """
    scores = form.scores(facts, np.ascontiguousarray(outputs[..., :DOUBT]))
    doubts = outputs[..., DOUBT, None] * rarity(mix)
    return np.where(_sure_wins(facts), 1, np.tanh(scores - doubts))


def rarity(mix: Floats) -> Floats:
    return np.asarray(-np.log(np.asarray(mix, np.float32) + 1e-4) / 10, np.float32)


def _sure_wins(facts: FactRows) -> Floats:
    return np.asarray(facts)[..., SURE_WINS : SURE_WINS + SLOTS]
