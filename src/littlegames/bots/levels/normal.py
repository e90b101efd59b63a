"""`normal`: counts cards, weighs effects one turn ahead, and mixes its good choices."""

from math import exp

from littlegames.bots import facts as f
from littlegames.bots.facts import KINDS, Row
from littlegames.mindreader import CARDS, Block, Card, View

from .computer import Computer

# What things are worth, in lives.
CARD, BAN, LOOK, KNOCKOUT = 0.6, 0.5, 0.1, 3.0
SHARPNESS = 6.0  # A choice one life better is e**6 times as likely.


def _side_effects(card: Card) -> float:
    cards = card.draws + card.disarms + 1.5 * card.steals + isinstance(card, Block)
    return card.heals + CARD * cards + BAN * bool(card.bans) + LOOK * card.probes


SIDE_EFFECTS = tuple(_side_effects(card) for card in CARDS)
DAMAGE = tuple(card.damage for card in CARDS)
DISCARDS_PER_DAMAGE = tuple(card.discards_per_damage for card in CARDS)


class Normal(Computer):
    def choose(self, view: View) -> Card:
        mix = [0.0] * KINDS
        normal_mix(f.facts_of(view), mix)
        return f.pick(self._rng, mix)


def worth(card: int, hand_size: int, victim_life: int) -> float:
    """What a card brings if it lands."""
    damage = DAMAGE[card]
    if DISCARDS_PER_DAMAGE[card]:
        damage += (hand_size - 1) // DISCARDS_PER_DAMAGE[card]
    return min(damage, victim_life) + SIDE_EFFECTS[card] + KNOCKOUT * (damage >= victim_life)


def lands(facts: Row, mine: int, theirs: int) -> bool:
    """Whether a card of type `mine` takes effect against one of type `theirs`."""
    if mine == theirs:
        return bool(facts[f.TIE_EFFECTS]) and mine != f.BLOCK
    return (mine - theirs) % 3 == 1


def normal_mix(facts: Row, mix: Row) -> None:
    """Fill `mix` with a weight for each card, expecting the opponent to play any that they hold."""
    share, hand_size = f.hidden_share(facts), f.total(facts, f.HAND)
    best = -1e9
    for card in range(KINDS):
        mix[card] = -1e9
        if f.playable(facts, card):
            gain = worth(card, hand_size, facts[f.THEIR_LIFE])
            swing, cards = 1e-6 * gain, 1e-6  # Against an empty hand, every card lands.
            for other in range(KINDS):
                copies = f.likely_playable(facts, other, share)
                cards += copies
                if lands(facts, card // f.PER_TYPE, other // f.PER_TYPE):
                    swing += copies * gain
                if lands(facts, other // f.PER_TYPE, card // f.PER_TYPE):
                    swing -= copies * worth(other, facts[f.THEIR_HAND], facts[f.MY_LIFE])
            cost = CARD * (hand_size - 1) if DISCARDS_PER_DAMAGE[card] else 0.0
            mix[card] = swing / cards - cost
            best = max(best, mix[card])
    for card in range(KINDS):
        mix[card] = exp(SHARPNESS * (mix[card] - best)) if f.playable(facts, card) else 0.0
