"""A finished game, judged turn by turn."""

from collections.abc import Sequence
from typing import Any

from littlegames.mindreader import View

from ..outlook import Outlook
from .judging import NOTABLE, Appraisal, appraise, cost_of
from .mistakes import reason_against
from .phrases import percents

MOST_MISTAKES = 3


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
