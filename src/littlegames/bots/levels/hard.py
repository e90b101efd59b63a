"""`hard`: a mixed strategy learned by self-play, which no habit of yours changes."""

from littlegames.mindreader import Card, View

from ..arrays import FactRows, Floats
from ..facts import pick
from ..mixes import mix_of
from ..networks.forms import form_for, logits_of
from ..networks.layers import shipped
from ..outlook import Outlook
from .computer import Computer


class Hard(Computer):
    def choose(self, view: View) -> Card:
        return pick(self._rng, view, hard_mix(Outlook(view).facts))


def hard_logits(facts: FactRows) -> Floats:
    return logits_of(shipped(form_for(facts).prefix + "hard"), facts)


def hard_mix(facts: FactRows) -> Floats:
    return mix_of(facts, hard_logits(facts))
