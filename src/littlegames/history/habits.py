"""Which habits a player's real choices prove.

The evidence for a habit is a log likelihood ratio: how much likelier the choices are from someone
who has it than from someone who does not. Such a ratio may be looked at after every game, and
still passes N by luck at most one time in N. benchmarks/honesty.py counts the false claims.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from math import log
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from littlegames.mindreader.cards import TYPES

from .choices import Choice
from .summaries import Summary

RECENT = 30  # finished games; earlier ones have faded
MOST_HABITS = 3
# A habit's strength is how often it, and not luck, picks the card. These are the strengths that are
# tried, each with its prior probability.
STRENGTHS = {0.99: 0.5, 0.75: 0.2, 0.5: 0.2, 0.25: 0.1}

ALWAYS = ""
PLAIN = (*TYPES, "repeat", "copy", "beat")
AFTER_AN_OUTCOME = (*TYPES, "repeat", "no repeat", "step up", "step down")
OUTCOMES = ("won", "lost", "tied")
# The more habits of a sort are tried, the more proof each one needs.
PROOF_PLAIN, PROOF_SIMPLE, PROOF_CONDITIONAL = log(100), log(3_000), log(10_000)
PROOF_OF_CHANGE = log(3_000)  # on top of those, as a change is sought after every game
# It stops short of 1, so that one slip does not count as a change.
ANY_STRENGTH = np.linspace(0, 0.95, 20)
# A plain habit is preferred to the surest one if it is followed at most this much less often.
AS_FAITHFUL = 0.05


class Habit(NamedTuple):
    when: str  # a situation, or ALWAYS
    way: str
    games: int  # how many of the latest games the counts cover
    chances: int
    followed: int
    margin: float  # evidence beyond the proof needed

    @property
    def plain(self) -> bool:
        return self.when == ALWAYS and self.way in PLAIN


class Trial(NamedTuple):
    """One real choice between following a habit and breaking it."""

    age: int  # 0 in the latest game
    choice: int  # which one of that game
    followed: bool
    chance: float


def recent(summaries: Sequence[Summary]) -> list[Summary]:
    """The games that are read, out of all of a player's. Both lists have the oldest first."""
    return [summary for summary in summaries if summary["result"]][-RECENT:]


def proven_habits(summaries: Sequence[Summary]) -> list[Habit]:
    """The habits that these games prove, surest first.

    Each must be proven on turns that the habits before it do not explain.
    """
    games = recent(summaries)
    trials = trials_in(games)
    changes = (_change_in(*key, trials[key], len(games)) for key in trials)
    margin, since = max(changes, default=(0, 0))
    if margin > 0:  # Older games would only echo what the player used to do.
        return proven_habits(games[-since:])
    habits: list[Habit] = []
    explained: set[tuple[int, int]] = set()
    candidates = list(trials)
    while len(habits) < MOST_HABITS:
        tested = (_test(*key, trials[key], explained, len(games)) for key in candidates)
        if not (proven := [habit for habit in tested if habit]):
            break
        best = _plainest(proven)
        habits.append(best)
        explained |= {(t.age, t.choice) for t in trials[best.when, best.way]}
        candidates = [(habit.when, habit.way) for habit in proven if habit is not best]
    return habits


def trials_in(games: Sequence[Summary]) -> dict[tuple[str, str], list[Trial]]:
    """Every habit that these games could prove, as (when, way), with its trials."""
    trials = defaultdict(list)
    for age, game in enumerate(reversed(games)):
        for number, choice in enumerate(game["choices"]):
            for way, chance in (choice["taken"] | choice["passed"]).items():
                trial = Trial(age, number, way in choice["taken"], chance)
                for when in _situations_for(way, choice):
                    trials[when, way].append(trial)
    return trials


def _situations_for(way: str, choice: Choice) -> Iterator[str]:
    yield ALWAYS
    if way in AFTER_AN_OUTCOME:
        yield from (when for when in choice["when"] if way in TYPES or when in OUTCOMES)


def _test(
    when: str, way: str, trials: list[Trial], explained: set[tuple[int, int]], games: int
) -> Habit | None:
    """The habit, if the trials that are not yet `explained` prove it, and otherwise None."""
    fresh = [trial for trial in trials if (trial.age, trial.choice) not in explained]
    by_strength = _weights(fresh, np.array(list(STRENGTHS))).sum(axis=0)
    evidence = float(np.logaddexp.reduce(by_strength + np.log(list(STRENGTHS.values()))))
    if (margin := evidence - _proof(when, way)) < 0:
        return None
    followed = sum(trial.followed for trial in trials)
    return Habit(when, way, games, len(trials), followed, margin)


def _change_in(when: str, way: str, trials: list[Trial], games: int) -> tuple[float, int]:
    """The evidence, beyond the proof needed, of a change in a habit; and how many games ago.

    Two strengths, one before and one since, are weighed against any one strength throughout.
    """
    by_age = np.zeros((games, len(ANY_STRENGTH)))
    np.add.at(by_age, [trial.age for trial in trials], _weights(trials, ANY_STRENGTH))
    since = by_age.cumsum(axis=0)
    throughout = since[-1]
    evidence = since.max(axis=1) + (throughout - since).max(axis=1) - throughout.max()
    return float(evidence.max()) - _proof(when, way) - PROOF_OF_CHANGE, int(evidence.argmax()) + 1


def _proof(when: str, way: str) -> float:
    if when != ALWAYS:
        return PROOF_CONDITIONAL
    return PROOF_PLAIN if way in PLAIN else PROOF_SIMPLE


def _weights(trials: list[Trial], strengths: NDArray[np.float64]) -> NDArray[np.float64]:
    """What each choice adds to the evidence for each strength."""
    # How many times likelier each choice is from a player who always follows the habit.
    ratios = [1 / trial.chance if trial.followed else 0.0 for trial in trials]
    return np.log(1 - strengths + np.outer(ratios, strengths))


def _plainest(proven: list[Habit]) -> Habit:
    surest = max(proven, key=lambda habit: habit.margin)
    enough = surest.followed / surest.chances - AS_FAITHFUL
    plain = [habit for habit in proven if habit.plain and habit.followed / habit.chances >= enough]
    return max(plain or [surest], key=lambda habit: habit.margin)
