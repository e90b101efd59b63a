"""Winning chances, and what each choice costs."""

from collections.abc import Sequence
from math import tanh
from typing import Any, NamedTuple

from littlegames.bots import facts as f
from littlegames.bots.levels.hard import hard_mix
from littlegames.bots.networks.asking import values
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
    position, after = values(facts)
    mix, places = hard_mix(facts), f.places_in(view.rules)
    legal = sorted(dict.fromkeys(view.legal), key=lambda card: -mix[places[card.id]])
    return Appraisal(
        _chance(position),
        {card: _chance(after[places[card.id]]) for card in legal},
        {card: mix[places[card.id]] for card in legal},
    )


def _chance(value: float) -> float:
    return (1 + tanh(value)) / 2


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
