"""A coach: what a view and each card in it are worth, if both sides play like `hard` from then on.

Seat 1 is `hard`, and seat 0 a spread of weaker players, whose positions are those that it will be
asked about. It needs no critic: it plays each legal card out, and judges what follows itself.
"""

from collections.abc import Sequence

import numpy as np

from littlegames.bots.arrays import Flags, Floats, Ints, filled
from littlegames.bots.coach.values import card_values, position_value, rarity
from littlegames.bots.facts import SLOTS
from littlegames.bots.levels.easy import easy_mix
from littlegames.bots.levels.normal import normal_mix
from littlegames.bots.mixes import mix_of
from littlegames.bots.networks.forms import GENERAL_FORM, Form
from littlegames.bots.networks.layers import Layers, forward

from ..kernels.batch import Duels
from . import lookahead
from .batches import LANES, TURNS, Batch, Moves
from .evaluation import as_rows
from .learner import Correction, Learner, Rates, new_layers
from .sparring import playable
from .trainers import NO_OPPONENT_KINDS, Trainer, gently

STYLES = (0.5, 0.15, 0.15, 0.3)  # how much a player is hard, easy, normal, or led by its tastes
# The weight of errors in the differences between cards, against errors in the chance of winning. A
# move's cost is such a difference, so they count for more.
DIFFERENCES = 2


class Coaching(Trainer):
    rates = Rates(averaging=(0.1, 0.02))

    def __init__(
        self, rng: np.random.Generator, form: Form, hard: Layers, start: Layers | None = None
    ) -> None:
        self._rng, self.form, self._hard = rng, form, hard
        self._styles = np.zeros((LANES, len(STYLES)), np.float32)
        self._tastes = np.zeros((LANES, GENERAL_FORM.outputs), np.float32)
        self._seat_players(np.arange(LANES))
        last_layer = new_layers(rng, form.inputs, form.outputs + 2, [len(hard[-1][0])])[-1]
        rates = gently(self.rates)._replace(wait=0.0) if start else self.rates
        self.learner = Learner(start or [*hard[:-1], last_layer], [], rates)

    def _seat_players(self, lanes: Ints) -> None:
        self._styles[lanes] = self._rng.dirichlet(STYLES, len(lanes))
        self._tastes[lanes] = self._rng.normal(size=self._tastes[lanes].shape)

    def see(self, lanes: Ints, facts: Ints, cards: Ints, ended: Flags) -> None:
        self._seat_players(lanes[ended])

    def moves(self, lanes: Ints, facts: Ints) -> Moves:
        rows, mine = as_rows(facts), facts[0]
        inputs = self.form.encoded(rows)
        logits = self.form.logits(rows, forward(self._hard, inputs))
        sound, theirs = np.split(mix_of(rows, logits), 2)
        by_taste = mix_of(mine, GENERAL_FORM.logits(mine, self._tastes))
        mixes = np.stack(
            [sound, filled(mine, easy_mix, SLOTS), filled(mine, normal_mix, SLOTS), by_taste]
        )
        mixes /= np.maximum(mixes.sum(axis=-1, keepdims=True), 1e-30)
        played = np.einsum("ls,slc->lc", self._styles, mixes)
        return Moves(
            np.stack([played, theirs]), inputs[None, :LANES], sound[None], NO_OPPONENT_KINDS
        )

    def corrections(self, batch: Batch, starts: Sequence[Duels], done: float) -> list[Correction]:
        facts, inputs, sound = batch.facts[0], batch.inputs[0], batch.anchors[0]
        legal, outputs = playable(facts) > 0, forward(self.network, inputs)
        tried = [sound + np.float32(1e-6) * legal, lookahead.sampled(batch.mixes[1], self._rng)]
        by_turn = zip(starts, np.split(np.stack(tried), TURNS, axis=1), strict=True)
        ahead = lookahead.joined([lookahead.look_ahead(self._worth, *turn) for turn in by_turn])
        judged = position_value(facts, outputs)
        td_error = lookahead.td_errors(
            judged, ahead.position, ~batch.ended * _importance_ratios(batch)
        )

        errors = ahead.values[0] - card_values(self.form, facts, outputs, sound)
        of_mix = (sound * errors).sum(axis=-1, keepdims=True)
        of_costs = legal * (errors - of_mix)
        of_chance = of_mix + (judged + td_error - ahead.position)[:, None]
        by_card = DIFFERENCES * (of_costs - sound * of_costs.sum(axis=-1, keepdims=True))
        by_card += sound * of_chance
        by_doubt = -(by_card * rarity(sound)).sum(axis=-1)
        output_gradient = np.column_stack([self.form.pooled(facts, by_card), by_doubt, td_error])
        return [Correction(inputs, output_gradient)]

    def _worth(self, facts: Ints) -> Floats:
        return position_value(facts[0], forward(self.network, self.form.encoded(facts[0])))


def _importance_ratios(batch: Batch) -> Floats:
    """Importance ratios, capped at 1: what follows a card that `hard` never plays counts for 0."""
    chosen = batch.cards[0, :, None] == np.arange(SLOTS)
    sound, own = ((mix * chosen).sum(axis=-1) for mix in (batch.anchors[0], batch.mixes[0]))
    ratio: Floats = np.divide(sound, own, out=np.ones_like(own), where=own > sound)
    return ratio
