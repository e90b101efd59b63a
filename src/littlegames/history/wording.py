"""Strength and habits in a player's words. A habit's figures are counts of real turns."""

from collections.abc import Sequence
from typing import Any

from littlegames.bots.coach.phrases import listed
from littlegames.mindreader.cards import TYPES
from littlegames.mindreader.wording import count
from littlegames.support.names import isolated

from .choices import LOW_LIFE, ONE_CARD
from .habits import Habit, proven_habits, recent
from .strength import FEWEST_GAMES
from .summaries import Summary

# For each way: what they could do, and what they did.
WAYS = {
    "attack": ("attacking", "attacked"),
    "block": ("blocking", "blocked"),
    "throw": ("throwing", "threw"),
    "no attack": ("attacking", "chose not to"),
    "no block": ("blocking", "chose not to"),
    "no throw": ("throwing", "chose not to"),
    "repeat": ("repeating your last type of card", "repeated it"),
    "no repeat": ("switching to another type of card", "switched"),
    "repeat 2": ("going back to your type of two turns before", "went back"),
    "step up": ("playing the type that beats your own last card", "did so"),
    "step down": ("playing the type that loses to your own last card", "did so"),
    "copy": ("copying the type of your opponent's last card", "copied it"),
    "copy 2": ("copying your opponent's type of two turns before", "copied it"),
    "copy 3": ("copying your opponent's type of three turns before", "copied it"),
    "beat": ("playing the type that beats your opponent's last card", "did so"),
    "yield": ("playing the type that loses to your opponent's last card", "did so"),
    "hardest": ("playing the card with the most printed damage for a win", "played it"),
    "first": ("playing the first card on offer", "played it"),
    "last": ("playing the last card on offer", "played it"),
    "most held": ("playing the type that you had most of to play", "played it"),
}
SITUATIONS = {
    "won": "after winning an exchange",
    "lost": "after losing an exchange",
    "tied": "after a tie",
    **{f"own {each}": f"after you {WAYS[each][1]}" for each in TYPES},
    **{f"their {each}": f"after your opponent {WAYS[each][1]}" for each in TYPES},
    "level": "when level on lives",
    "ahead": "when ahead on lives",
    "behind": "when behind on lives",
    "low": f"on {LOW_LIFE} lives or fewer",
    "they low": f"with your opponent on {LOW_LIFE} lives or fewer",
    "1 of 2": "on odd turns",
    "0 of 2": "on even turns",
    "1 of 3": "on turns 1, 4, 7 and so on",
    "2 of 3": "on turns 2, 5, 8 and so on",
    "0 of 3": "on turns 3, 6, 9 and so on",
}


def tell_strength(strength: dict[str, Any] | None) -> list[str]:
    if not strength:
        return [
            f"It takes {FEWEST_GAMES} finished games to tell.",
            "One that is resigned early, or settled by the deal, does not count.",
        ]
    low, high = strength["ci95"]
    lines = [
        f"By your choices in {strength['games']} games, you can expect to score "
        f"{strength['score']:.0%} against hard: most likely between {low:.0%} and {high:.0%}."
    ]
    if other := strength["other_rules"]:
        why = "had house rules or other decks, and the levels' scores are for the usual game"
        return [*lines, f"Of those games, {other} {why}."]
    levels = strength["levels"].items()
    places = {
        "above": [level for level, score in levels if score < low],
        "possibly level with": [level for level, score in levels if low <= score <= high],
        "below": [level for level, score in levels if score > high],
    }
    told = [f"{place} {listed(names)}" for place, names in places.items() if names]
    return [*lines, f"That puts you {'; '.join(told)}."]


def tell_read(summaries: Sequence[Summary]) -> list[str]:
    """What `psychic` says of a player whose games these are, oldest first."""
    games = recent(summaries)
    if not games:
        return ["I am not sure of any habit yet: I have no finished game of yours to read."]
    if habits := proven_habits(games):
        told = [tell_habit(habit, len(games)) for habit in habits]
        if habits[0].games < len(games):  # Then each says which games it covers.
            return ["Your play has changed.", *told]
        return [f"What I read in {_last(len(games))}:", *told]
    played = {each: sum(game["played"][each] for game in games) for each in TYPES}
    attacks, blocks, throws = (count(played[each], each) for each in TYPES)
    total = sum(played.values())
    cards = f"{count(total, 'card')}: {attacks}, {blocks} and {throws}" if total else "no cards"
    return ["I am not sure of any habit yet.", f"In {_last(len(games))} you played {cards}."]


def tell_habit(habit: Habit, games: int) -> str:
    """`games` is how many were read. After a change, a habit says what it covers."""
    card = isolated(habit.way.removeprefix(ONE_CARD))
    doing, did = WAYS.get(habit.way, (f"playing {card}", "played it"))
    always = habit.followed == habit.chances
    often = f"all {habit.chances}" if always else count(habit.followed, "time")
    clauses = [f"in {_last(habit.games)}"] if habit.games < games else []
    clauses += [SITUATIONS[habit.when]] if habit.when else []
    clauses += [f"you could choose between {doing} and not {count(habit.chances, 'time')}"]
    sentence = ", ".join([*clauses, f"and {did} {often}."])
    return sentence[0].upper() + sentence[1:]


def _last(games: int) -> str:
    return "your last game" if games == 1 else f"your last {games} games"
