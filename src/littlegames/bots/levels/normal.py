"""`normal`: counts cards, weighs outcomes one turn ahead, and mixes its good choices."""

from math import exp

from littlegames.mindreader import Card, View
from littlegames.mindreader.cards.resolve import LOSES, UNOPPOSED, WINS, Stats, poison_cost

from .. import facts as f
from ..facts import SLOTS, Facts, Numbers
from ..outcomes import meeting, my_stats, outcome_of, speed_of, their_stats
from .computer import Computer

# What things are worth, in lives.
CARD, BAN, LOOK, KNOCKOUT = 0.6, 0.5, 0.1, 3.0
TAKEN_CARD, BURNED_CARD, COUNTER = 1.5 * CARD, 0.2, 0.8
SHARPNESS = 6.0  # A choice one life better is e**6 times as likely.


class Normal(Computer):
    def choose(self, view: View) -> Card:
        mix = [0.0] * SLOTS
        normal_mix(f.facts_of(view), mix)
        return f.pick(self._rng, view, mix)


def worth(facts: Facts, card: int, met: int, player: Stats, victim: Stats) -> float:
    """What a card brings its player, in lives, if it meets the opposing card in this way."""
    outcome = outcome_of(facts, card, met, player, victim)
    if not outcome.acted:
        return 0.0
    lives = min(outcome.damage, victim.life) + outcome.heal - outcome.lives_lost
    counters = outcome.shield + outcome.power + outcome.poison
    counters += outcome.absorbed - outcome.power_spent
    cards = outcome.draws + outcome.recovers + outcome.returns + outcome.disarms - outcome.discards
    value = lives + COUNTER * counters + CARD * cards + BURNED_CARD * outcome.burns
    value += TAKEN_CARD * (outcome.steals + outcome.robs) + LOOK * outcome.probes
    if outcome.ban != f.NO_TYPE:
        value += BAN
    if outcome.damage and outcome.damage + poison_cost(victim) >= victim.life:
        value += KNOCKOUT
    if (
        outcome.lives_lost
        and outcome.lives_lost + poison_cost(player) >= player.life + outcome.heal
    ):
        value -= KNOCKOUT
    return value


def prospects(facts: Facts, card: int, me: Stats, them: Stats) -> tuple[float, float, float, float]:
    """A card's chances to win, tie and lose, and the mean worth of the opponent's reply."""
    share = f.hidden_share(facts)
    wins = ties = losses = risk = 0.0
    for other in range(facts[f.KINDS]):
        copies = f.likely_playable(facts, other, share)
        if copies > 0:
            met = meeting(facts, other, card)
            risk += copies * worth(facts, other, met, them, me)
            if met == LOSES:
                wins += copies
            elif met == WINS:
                losses += copies
            else:
                ties += copies
    cards = max(wins + ties + losses, 1e-6)
    return wins / cards, ties / cards, losses / cards, risk / cards


def normal_mix(facts: Facts, mix: Numbers) -> None:
    """Fill `mix` with a weight for each card, expecting the opponent to play any that they hold."""
    me, them, best = my_stats(facts), their_stats(facts), -1e9
    wins = ties = losses = risk = 0.0
    # The last card whose prospects were worked out. Cards of one type and speed share them.
    weighed = f.NO_CARD
    for card in range(facts[f.KINDS]):
        if f.playable(facts, card):
            is_same_type = f.type_of(facts, card) == f.type_of(facts, weighed)
            if not (is_same_type and speed_of(facts, card) == speed_of(facts, weighed)):
                wins, ties, losses, risk = prospects(facts, card, me, them)
                weighed = card
            if wins + ties + losses == 0:
                value = worth(facts, card, UNOPPOSED, me, them)
            else:
                value = wins * worth(facts, card, WINS, me, them) - risk
                value += ties * worth(facts, card, meeting(facts, card, card), me, them)
                value += losses * worth(facts, card, LOSES, me, them)
            mix[card], best = value, max(best, value)
    for card in range(facts[f.KINDS]):
        mix[card] = exp(SHARPNESS * (mix[card] - best)) if f.playable(facts, card) else 0.0
