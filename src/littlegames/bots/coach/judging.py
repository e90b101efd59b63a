"""Winning chances, and what each choice costs."""

from collections.abc import Sequence
from math import tanh
from typing import Any, NamedTuple

from littlegames.mindreader import Card, View

from .. import facts as f
from ..levels.hard import hard_mix
from ..networks.forms import form_for
from ..networks.layers import forward, shipped
from ..outlook import Outlook
from .mistakes import reason_against
from .phrases import percents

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
    facts = (outlook := Outlook(view)).facts
    form, mix, places = form_for(facts), hard_mix(facts), f.places_in(view.rules)
    *outputs, position = forward(shipped(form.prefix + "coach"), form.encoded(facts)).tolist()
    after = form.scores(facts, outputs)  # like `position`, on the scale of atanh
    legal = sorted(dict.fromkeys(view.legal), key=lambda card: -mix[places[card.id]])
    bounds = {card: _bounds(outlook, card) for card in legal}
    least, most = map(max, zip(*bounds.values(), strict=True)) if legal else _bounds(outlook, None)
    chances = {card: _chance(after[places[card.id]], *bounds[card]) for card in legal}
    if outlook.last_turn:  # A card that ends no worse than another, ever, is worth as much.
        chances = {
            card: max(chances[other] for other in legal if _no_worse(outlook, card, other))
            for card in legal
        }
    shares = {card: mix[places[card.id]] for card in legal}
    return Appraisal(_chance(position, least, most), chances, shares)


def _no_worse(outlook: Outlook, card: Card, other: Card) -> bool:
    endings = ((outlook.ending(card, r), outlook.ending(other, r)) for r in outlook.replies)
    return all(mine and its and POINTS[mine] >= POINTS[its] for mine, its in endings)


def _bounds(outlook: Outlook, card: Card | None) -> tuple[float, float]:
    """The least and the most that a card can be worth, given the replies that end the game."""
    if card and outlook.wins_for_sure(card):
        return 1.0, 1.0
    endings = {outlook.ending(card, reply) for reply in outlook.replies}
    points = [POINTS[ending] for ending in endings if ending]
    return (0.0, 1.0) if None in endings else (min(points), max(points))


def _chance(value: float, least: float, most: float) -> float:
    """The network's estimate, kept within what is certain."""
    return min(max((1 + tanh(value)) / 2, least), most)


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
    mistakes = [turn for turn in costliest if turn["cost"] >= NOTABLE]
    resigned = len(views) > len(turns) + 1
    return {
        "start": round(appraisals[0].chance, 4),
        "turns": turns,
        "mistakes": [turn["turn"] for turn in mistakes],
        "costly": [
            _explain(turn, views[turn["turn"] - 1], appraisals[turn["turn"] - 1])
            for turn in mistakes
        ],
        "resigned": len(turns) + 1 if resigned else None,
    }


def _explain(turn: dict[str, Any], view: View, appraisal: Appraisal) -> dict[str, Any]:
    """A costly turn's position, and the part of the mix that is worth more than its card."""
    _, after, mix = appraisal
    played = next(card for card in after if card.id == turn["played"])
    better = percents({card: share for card, share in mix.items() if after[card] > after[played]})
    return {
        **{key: turn[key] for key in ("turn", "played", "cost")},
        "hand": [card.id for card in view.hand],
        "life": [view.me.life, view.opponent.life],
        "banned": [view.me.banned, view.opponent.banned],
        "reason": reason_against(Outlook(view), played, next(iter(better))),
        "better": {card.id: percent / 100 for card, percent in better.items()},
    }
