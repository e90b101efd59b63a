"""All that is shown of a player's games, as plain JSON."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from typing import Any

from .habits import proven_habits, recent
from .strength import MOST_STRETCHES, strength
from .summaries import OPPONENTS, RESULTS, RIVAL, PastGame, Summary
from .wording import tell_gain, tell_habit, tell_read, tell_strength


def overview(summaries: Sequence[Summary]) -> dict[str, Any]:
    """`summaries` are one player's, oldest first."""
    read, estimate = recent(summaries), strength(summaries)
    habits = [
        {
            "text": tell_habit(habit, len(read)),
            "chances": habit.chances,
            "followed": habit.followed,
            "games": habit.games,
        }
        for habit in proven_habits(read)
    ]
    return {
        "games": len(summaries),
        "unfinished": sum(not summary["result"] for summary in summaries),
        "scores": scores(summaries),
        "strength": estimate,
        "standing": tell_strength(estimate, summaries),
        "costs": costs(summaries),
        "habits": habits,
        "read": tell_read(read),
    }


def listed(game: PastGame) -> dict[str, Any]:
    """What a list of games says of one."""
    summary = game.summary
    return {
        "seat": game.seat,
        "against": summary["against"],
        "opponent": summary["opponent"],
        "result": summary["result"],
        "turns": summary["turns"],
        "decks": summary["decks"],
        "gain": summary.get("gain"),
        "gain_text": tell_gain(summary),
        "cost": mean_cost([summary]),
    }


def scores(summaries: Sequence[Summary]) -> dict[str, dict[str, int]]:
    """Games won, lost and drawn against each kind of opponent that was met."""
    counts = Counter((summary["opponent"], summary["result"]) for summary in summaries)
    return {
        opponent: {result: counts[opponent, result] for result in RESULTS}
        for opponent in OPPONENTS
        if any(counts[opponent, result] for result in RESULTS)
    }


def costs(summaries: Sequence[Summary]) -> list[dict[str, Any]]:
    """The cost of a choice in each stretch of games. `first` and `last` count games from 1."""
    judged = [
        (place, game)
        for place, game in enumerate(summaries, 1)
        if game["decisions"] and game["opponent"] != RIVAL  # The coach knows no tell.
    ]
    length = ceil(len(judged) / MOST_STRETCHES) or 1
    stretches = []
    for start in range(0, len(judged), length):
        places, games = zip(*judged[start : start + length], strict=True)
        stretches.append({"first": places[0], "last": places[-1], "cost": mean_cost(games)})
    return stretches


def mean_cost(summaries: Sequence[Summary]) -> float | None:
    """What the average choice took from the chance of winning; None if none was judged."""
    decisions = sum(summary["decisions"] for summary in summaries)
    cost = sum(summary["cost"] for summary in summaries)
    return round(cost / decisions, 5) if decisions else None
