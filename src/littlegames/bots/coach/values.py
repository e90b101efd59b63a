"""What the coach's network makes of one row of facts, or many: from -1 (a loss) to 1 (a win)."""

import numpy as np

from ..arrays import FactRows, Floats
from ..facts import SLOTS, SURE_WINS
from ..networks.forms import Form, form_for
from ..networks.layers import forward, shipped

DOUBT, POSITION = -2, -1  # the outputs after those of its form


def values_of(facts: FactRows, mix: Floats) -> tuple[Floats, Floats]:
    """The position's and each card's, by the shipped coach."""
    form = form_for(facts)
    outputs = forward(shipped(form.prefix + "coach"), form.encoded(facts))
    return position_value(facts, outputs), card_values(form, facts, outputs, mix)


def position_value(facts: FactRows, outputs: Floats) -> Floats:
    return np.where(_sure_wins(facts).any(axis=-1), 1, np.tanh(outputs[..., POSITION]))


def card_values(form: Form, facts: FactRows, outputs: Floats, mix: Floats) -> Floats:
    """`mix` is `hard`'s, which has far more games behind it, so a card that it shuns is suspect."""
    scores = form.scores(facts, np.ascontiguousarray(outputs[..., :DOUBT]))
    doubts = outputs[..., DOUBT, None] * rarity(mix)
    return np.where(_sure_wins(facts), 1, np.tanh(scores - doubts))


def rarity(mix: Floats) -> Floats:
    return np.asarray(-np.log(np.asarray(mix, np.float32) + 1e-4) / 10, np.float32)


def _sure_wins(facts: FactRows) -> Floats:
    return np.asarray(facts)[..., SURE_WINS : SURE_WINS + SLOTS]
