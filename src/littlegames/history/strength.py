"""The score that a player can expect against `hard`, from their choices and not their results.

Against `hard`, what a player's choices gain and lose on its mix adds up, on average, to their score
less a half. benchmarks/placing.py measures how far that can be trusted.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import sqrt
from statistics import fmean, stdev
from typing import Any

from .mistake_kinds import KINDS
from .summaries import JUDGED, Summary

FEWEST_GAMES, MOST_STRETCHES = 5, 10
LEVEL_SCORES = {"easy": 0.21, "normal": 0.42, "hard": 0.5}  # against `hard`, in the usual game
COACH_ERROR = 0.03  # how far the sum can lie from the real score, however many games there are
OTHER_RULES_ERROR = 0.06  # how much further with house rules or other decks
# A weaker opponent keeps a weak player's games open, with more to lose, and a strong player's
# lopsided, with less. The sum moves by up to this share of what that opponent gave away.
OPPONENT_ERROR = 0.35


def strength(summaries: Sequence[Summary]) -> dict[str, Any] | None:
    """A player's estimated strength from their games, oldest first. None if too few count."""
    counted = [(place, game) for place, game in enumerate(summaries, 1) if game["counts"]]
    if len(counted) < FEWEST_GAMES:
        return None
    parts = min(MOST_STRETCHES, len(counted) // FEWEST_GAMES)
    over_time = []
    for start, end in pairwise(len(counted) * part // parts for part in range(parts + 1)):
        places, games = zip(*counted[start:end], strict=True)
        over_time.append({"first": places[0], "last": places[-1], **_estimate(games)})
    latest = counted[-JUDGED:]
    return {
        **_estimate([game for _, game in latest]),
        "other_rules": sum(game["other_rules"] for _, game in latest),
        "levels": LEVEL_SCORES,
        "over_time": over_time,
        "mistakes": _mistakes(latest),
    }


def _gain_in(game: Summary) -> float:
    """What the cards chosen gained on `hard`'s mix, less what they lost. Resigning is left out."""
    return -sum(cost for _, cost in game["mistakes"].values())


def _estimate(games: Sequence[Summary]) -> dict[str, Any]:
    gains = [_gain_in(game) for game in games]
    t_value = 2 + 3 / (len(games) - 1)  # near enough to Student's t for 95%
    error = (
        t_value * stdev(gains) / sqrt(len(games))
        + COACH_ERROR
        + OTHER_RULES_ERROR * fmean(game["other_rules"] for game in games)
        + OPPONENT_ERROR * abs(fmean(game["their_gain"] for game in games))
    )
    middle = 0.5 + fmean(gains)
    low, score, high = (round(min(max(middle + by, 0), 1), 4) for by in (-error, 0, error))
    return {"score": score, "ci95": [low, high], "games": len(games)}


def _mistakes(games: Sequence[tuple[int, Summary]]) -> list[dict[str, Any]]:
    """What each kind cost in the average game, dearest first, and the game where it cost most."""
    totals: list[dict[str, Any]] = []
    for kind, text in KINDS.items():
        made = {place: game["mistakes"][kind] for place, game in games if kind in game["mistakes"]}
        if made:
            choices, cost = map(sum, zip(*made.values(), strict=True))
            figures = {"choices": choices, "cost": round(cost / len(games), 4)}
            worst = max(made, key=lambda place: made[place][1])
            totals.append({"kind": kind, "text": text, **figures, "worst": worst})
    return sorted(totals, key=lambda total: -total["cost"])
