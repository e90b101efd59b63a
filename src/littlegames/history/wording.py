"""Strength, habits and what a game's choices cost, in a player's words."""

from collections.abc import Sequence
from typing import Any

from littlegames.bots.levels import LEVELS
from littlegames.mindreader.cards import TYPES
from littlegames.mindreader.wording import count, listed
from littlegames.support.names import isolated

from .choices import LOW_LIFE, ONE_CARD
from .habits import Habit, proven_habits, recent
from .strength import FEWEST_GAMES
from .summaries import Summary

# What a player did, each time that they followed a way of playing.
WAYS = {
    "attack": "attacked",
    "block": "blocked",
    "throw": "threw",
    "no attack": "avoided attacking",
    "no block": "avoided blocking",
    "no throw": "avoided throwing",
    "repeat": "repeated your last type of card",
    "no repeat": "switched to another type of card",
    "repeat 2": "went back to the type that you played two turns before",
    "step up": "played the type that beats your own last card",
    "step down": "played the type that loses to your own last card",
    "copy": "copied the type of your opponent's last card",
    "copy 2": "copied the type that your opponent played two turns before",
    "copy 3": "copied the type that your opponent played three turns before",
    "beat": "played the type that beats your opponent's last card",
    "yield": "played the type that loses to your opponent's last card",
    "hardest": "played the card with the most damage printed on it",
    "first": "played your first playable card",
    "last": "played your last playable card",
    "most held": "played the type of which you had the most playable cards",
}
SITUATIONS = {
    "won": "after winning an exchange",
    "lost": "after losing an exchange",
    "tied": "after a tie",
    **{f"own {each}": f"after you {WAYS[each]}" for each in TYPES},
    **{f"their {each}": f"after your opponent {WAYS[each]}" for each in TYPES},
    "level": "when you had as many lives as your opponent",
    "ahead": "when you had more lives than your opponent",
    "behind": "when you had fewer lives than your opponent",
    "low": f"when you had {LOW_LIFE} lives or fewer",
    "they low": f"when your opponent had {LOW_LIFE} lives or fewer",
    "1 of 2": "on odd turns",
    "0 of 2": "on even turns",
    "1 of 3": "on turns 1, 4, 7 and so on",
    "2 of 3": "on turns 2, 5, 8 and so on",
    "0 of 3": "on turns 3, 6, 9 and so on",
}
NOT_COUNTED = (
    "A game does not count if it was on the ladder, if it was resigned while still close, if one "
    "side was far ahead from the deal, or if you never had a choice."
)


def tell_gain(summary: Summary) -> str | None:
    """What a game's choices came to, in the whole points of its review; None if not judged."""
    if "gain" not in summary:
        return None
    points = round(100 * summary["gain"])
    return f"choices {'gained' if points > 0 else 'cost'} {count(abs(points), 'point')}"


def tell_strength(strength: dict[str, Any] | None, summaries: Sequence[Summary]) -> list[str]:
    """The `strength` that these games show, in sentences, or what it will take to measure it."""
    if not strength:
        return _tell_too_few(summaries)
    low, high = strength["ci95"]
    estimate = (
        f"Judging by your choices in {strength['games']} games, you would win about "
        f"{strength['score']:.0%} of your games against the computer's Hard level, counting a "
        f"draw as half a win. The true figure is very likely between {low:.0%} and {high:.0%}."
    )
    if other := strength["other_rules"]:
        return [
            estimate,
            f"Of those games, {other} had house rules or other decks. The levels were measured "
            "in the usual game, so your figure cannot be compared with theirs.",
        ]
    return [estimate, *_tell_place(strength["levels"], low, high)]


def _tell_too_few(summaries: Sequence[Summary]) -> list[str]:
    counted = sum(game["counts"] for game in summaries)
    finished = sum(bool(game["result"]) for game in summaries)
    lines = [f"Too early to tell. Finish {count(FEWEST_GAMES - counted, 'more game')}."]
    return [*lines, NOT_COUNTED] if counted < finished else lines


def _tell_place(levels: dict[str, float], low: float, high: float) -> list[str]:
    """A player is called better or worse than a level only if it lies outside their range."""
    weaker = [level for level, score in levels.items() if score < low]
    close = [level for level, score in levels.items() if low <= score <= high]
    stronger = [level for level, score in levels.items() if score > high]
    lines = []
    if weaker:
        lines.append(f"You play better than {_the_levels(weaker)}.")
    if stronger:
        lines.append(f"You do not yet play as well as {_the_levels(stronger)}.")
    if len(close) == 1:
        lines.append(f"You may be about as strong as {_the_levels(close)}.")
    elif close:
        lines.append(
            f"It is too early to tell how you compare with {_the_levels(close)}. "
            f"Play {FEWEST_GAMES} more games: those against Hard or Psychic tell the most."
        )
    return [" ".join(lines)]


def _the_levels(names: Sequence[str]) -> str:
    return listed([LEVELS[name].title for name in names])


def tell_read(summaries: Sequence[Summary]) -> list[str]:
    """What `psychic` says of a player whose games these are, oldest first."""
    games = recent(summaries)
    if not games:
        return ["I cannot read you yet. Finish a game, and give me something to go on."]
    if habits := proven_habits(games):
        told = [tell_habit(habit, len(games)) for habit in habits]
        if habits[0].games < len(games):  # Then each says which games it covers.
            return ["You have changed your play. Did you think I would not notice?", *told]
        return [f"I have been watching you. In {_last(len(games))} you gave this away:", *told]
    played = {each: sum(game["played"][each] for game in games) for each in TYPES}
    attacks, blocks, throws = (count(played[each], each) for each in TYPES)
    total = sum(played.values())
    cards = f"{count(total, 'card')}: {attacks}, {blocks} and {throws}" if total else "no cards"
    return [
        "I cannot read you yet, but I am counting.",
        f"In {_last(len(games))} you played {cards}.",
    ]


def tell_habit(habit: Habit, games: int) -> str:
    """`games` is how many were read. After a change, a habit says what it covers."""
    card = isolated(habit.way.removeprefix(ONE_CARD))
    did = WAYS.get(habit.way, f"played {card}")
    share = "all" if habit.followed == habit.chances else f"{habit.followed} of the"
    clauses = [f"in {_last(habit.games)}"] if habit.games < games else []
    clauses += [SITUATIONS[habit.when]] if habit.when else []
    clauses += [f"you {did} on {share} {count(habit.chances, 'turn')} when you had the choice."]
    sentence = ", ".join(clauses)
    return sentence[0].upper() + sentence[1:]


def _last(games: int) -> str:
    return "your last game" if games == 1 else f"your last {games} games"
