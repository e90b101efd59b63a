"""`normal`: counts cards, weighs effects one turn ahead, and mixes its good choices."""

from math import exp

from littlegames.mindreader import Card, View

from .. import facts as f
from ..facts import SLOTS, Row
from .computer import Computer

# What things are worth, in lives.
CARD, BAN, LOOK, KNOCKOUT = 0.6, 0.5, 0.1, 3.0
SHARPNESS = 6.0  # A choice one life better is e**6 times as likely.


class Normal(Computer):
    def choose(self, view: View) -> Card:
        return f.pick(self._rng, view, f.filled(f.facts_of(view), normal_mix, SLOTS))


def worth(facts: Row, card: int, hand_size: int, victim_life: int) -> float:
    """What a card brings if it lands."""
    damage = f.damage(facts, card, hand_size)
    cards = (
        facts[f.COLUMN.draw + card]
        + facts[f.COLUMN.disarm + card]
        + 1.5 * facts[f.COLUMN.steal + card]
    )
    cards += facts[f.TYPE + card] == f.BLOCK
    lives = min(damage, victim_life) + facts[f.COLUMN.heal + card] + CARD * cards
    lives += BAN * (facts[f.COLUMN.ban + card] != f.NO_TYPE) + LOOK * facts[f.COLUMN.probe + card]
    return float(lives + KNOCKOUT * (damage >= victim_life))


def prospects(facts: Row, card_type: int) -> tuple[float, float]:
    """A type's chance of landing, and the worth of what can be expected to land on it."""
    share, risk = f.hidden_share(facts), 0.0
    landing = cards = 1e-6  # Against an empty hand, every card lands.
    for other in range(facts[f.KINDS]):
        copies, other_type = f.likely_playable(facts, other, share), facts[f.TYPE + other]
        cards += copies
        if f.lands(facts, card_type, other_type):
            landing += copies
        if f.lands(facts, other_type, card_type):
            risk += copies * worth(facts, other, facts[f.THEIR_HAND], facts[f.MY_LIFE])
    return landing / cards, risk / cards


def normal_mix(facts: Row, mix: Row) -> None:
    """Fill `mix` with a weight for each card, expecting the opponent to play any that they hold."""
    hand_size, best = f.total(facts, f.HAND), -1e9
    by_type = prospects(facts, f.ATTACK), prospects(facts, f.BLOCK), prospects(facts, f.THROW)
    for card in range(facts[f.KINDS]):
        if f.playable(facts, card):
            chance, risk = by_type[facts[f.TYPE + card]]
            cost = CARD * (hand_size - 1) if facts[f.COLUMN.all_in + card] else 0.0
            mix[card] = chance * worth(facts, card, hand_size, facts[f.THEIR_LIFE]) - risk - cost
            best = max(best, mix[card])
    for card in range(facts[f.KINDS]):
        mix[card] = exp(SHARPNESS * (mix[card] - best)) if f.playable(facts, card) else 0.0
