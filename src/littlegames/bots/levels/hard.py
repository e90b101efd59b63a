"""`hard`: a mixed strategy learned by self-play, which no habit of yours changes."""

from littlegames.mindreader import Card, View

from ..facts import SLOTS, Row, facts_of, pick
from ..mixes import fill_mix
from ..networks.asking import inputs_for, sound_logits
from .computer import Computer


class Hard(Computer):
    def choose(self, view: View) -> Card:
        return pick(self._rng, view, hard_mix(facts_of(view)))


def hard_mix(facts: Row, inputs: list[float] | None = None) -> list[float]:
    """The chance of playing each card; all zero when none is legal."""
    fill_mix(facts, sound_logits(facts, inputs or inputs_for(facts)), mix := [0.0] * SLOTS)
    return mix
