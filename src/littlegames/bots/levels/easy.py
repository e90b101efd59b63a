"""`easy`, also called `random`: any legal card, copies counted."""

from littlegames.bots.facts import SLOTS, Row, playable
from littlegames.mindreader import Card, View

from .computer import Computer


class Easy(Computer):
    def choose(self, view: View) -> Card:
        return self._rng.choice(view.legal)


def easy_mix(facts: Row, mix: Row) -> None:
    """Fill `mix` with a weight for each card."""
    for card in range(SLOTS):
        mix[card] = playable(facts, card)
