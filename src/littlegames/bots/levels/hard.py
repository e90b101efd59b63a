"""`hard`: a mixed strategy learned by self-play, which no habit of yours changes."""

from random import Random

from littlegames.bots.facts import Row, facts_of, pick
from littlegames.bots.networks.layers import features_of, forward, mix_of, shipped
from littlegames.mindreader import Card, View

from .computer import Computer


class Hard(Computer):
    def __init__(self, rng: Random) -> None:
        super().__init__(rng)
        shipped("hard")  # Load now, so that the first move is as quick as the rest.

    def choose(self, view: View) -> Card:
        return pick(self._rng, hard_mix(facts_of(view)))


def hard_mix(facts: Row) -> list[float]:
    return mix_of(facts, forward(shipped("hard"), features_of(facts)))
