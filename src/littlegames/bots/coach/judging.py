"""Winning chances, and what each choice costs."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.levels.hard import hard_mix
from littlegames.bots.networks.layers import features_of, forward, shipped
from littlegames.mindreader import Card, View

POINTS = {"won": 1.0, "drawn": 0.5, "lost": 0.0}
NOTABLE = 0.02  # A smaller loss is within the coach's own error.
MOST_MISTAKES = 3


class Appraisal(NamedTuple):
    """Chances are expected scores: a draw counts half."""

    chance: float
    after: dict[Card, float]  # the chance with each legal card
    mix: dict[Card, float]  # how often `hard` plays each, likeliest first


def appraise(view: View) -> Appraisal:
    if view.result:
        return Appraisal(POINTS[view.result], {}, {})
    facts = f.facts_of(view)
    *after, chance = map(float, (1 + np.tanh(forward(shipped("coach"), features_of(facts)))) / 2)
    mix = hard_mix(facts)
    legal = sorted(dict.fromkeys(view.legal), key=lambda card: -mix[card.order])
    return Appraisal(chance, {c: after[c.order] for c in legal}, {c: mix[c.order] for c in legal})


def cost_of(card: Card, after: dict[Card, float], mix: dict[Card, float]) -> float:
    """Measured against the whole mix, since in a guessing game no one card is the answer."""
    return max(0.0, sum(mix[each] * after[each] for each in mix) - after[card])


def review(views: Sequence[View]) -> dict[str, Any]:
    """Judge one seat's game from its view at the deal and after each turn."""
    appraisals = [appraise(view) for view in views]
    turns: list[dict[str, Any]] = []
    for number, exchange in enumerate(views[-1].history, 1):
        (_, after, mix), played = appraisals[number - 1], exchange.mine
        turns.append(
            {
                "turn": number,
                "played": played and played.id,
                "against": exchange.theirs and exchange.theirs.id,
                "mix": {card.id: round(share, 4) for card, share in mix.items()},
                "cost": round(cost_of(played, after, mix), 4) if played else 0.0,
                "chance": round(appraisals[number].chance, 4),
            }
        )
    costliest = sorted(turns, key=lambda turn: -turn["cost"])[:MOST_MISTAKES]
    mistakes = [turn["turn"] for turn in costliest if turn["cost"] >= NOTABLE]
    return {"start": round(appraisals[0].chance, 4), "turns": turns, "mistakes": mistakes}
