"""Which habits a player's real choices prove.

The evidence for a habit is a log likelihood ratio: how much likelier the choices are from someone
who has it than from someone who does not. Such a ratio may be looked at after every game, and
still passes N by luck at most one time in N. benchmarks/honesty.py counts the false claims.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from littlegames.mindreader.cards import TYPES

from .choices import Choice
from .summaries import Summary

RECENT = 30  # finished games; earlier ones have faded
MOST_HABITS = 3
# How often a habit, and not the hand, picks the card; and how likely that strength is beforehand.
STRENGTHS = {0.99: 0.5, 0.75: 0.2, 0.5: 0.2, 0.25: 0.1}

ALWAYS = ""
PLAIN = (*TYPES, "repeat", "copy", "beat")
AFTER_AN_OUTCOME = (*TYPES, "repeat", "no repeat", "step up", "step down")
OUTCOMES = ("won", "lost", "tied")
# The more habits of a sort are tried, the more proof each one needs.
PROOF_PLAIN, PROOF_SIMPLE, PROOF_CONDITIONAL = log(100), log(3_000), log(10_000)
BEGUN, ENDED = log(1_000), log(300)  # the evidence for a change, which one slip must not reach
AS_FAITHFUL = 0.05  # A plain habit is preferred if its share followed is this close.


class Habit(NamedTuple):
    when: str  # a situation, or ALWAYS
    way: str
    games: int  # the latest so many, which the counts cover
    chances: int
    followed: int
    margin: float  # evidence beyond the proof needed
    dropped: int = 0  # how many of the latest games were clearly played without it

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
    """Surest first. Each must be proven on turns that those before it do not explain."""
    games = recent(summaries)
    trials = _trials_in(games)
    habits: list[Habit] = []
    explained: set[tuple[int, int]] = set()
    candidates = list(trials)
    while len(habits) < MOST_HABITS:
        tested = (_test(*key, trials[key], explained, len(games)) for key in candidates)
        if not (proven := [habit for habit in tested if habit]):
            break
        best = _plainest(proven)
        if best.dropped:  # The player has changed, and older games would only echo it.
            return proven_habits(games[-best.dropped :])
        habits.append(best)
        explained |= {(t.age, t.choice) for t in trials[best.when, best.way] if t.age < best.games}
        candidates = [(habit.when, habit.way) for habit in proven if habit is not best]
    return habits


def _trials_in(games: Sequence[Summary]) -> dict[tuple[str, str], list[Trial]]:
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
    """The habit, counted over all the games unless it clearly began later; None if unproven."""
    sums = _sums_by_span([t for t in trials if (t.age, t.choice) not in explained], games)
    evidence = {span: _mixed(sums[span]) - BEGUN * (span < games) for span in sums}
    span = max(evidence, key=lambda span: evidence[span])
    proof = PROOF_CONDITIONAL if when else PROOF_PLAIN if way in PLAIN else PROOF_SIMPLE
    if evidence[span] < proof:
        return None
    strength = sums[span].index(max(sums[span]))
    against, latest = min((sums[latest][strength], latest) for latest in range(1, span + 1))
    dropped = latest if against < -ENDED else 0
    counted = [trial.followed for trial in trials if trial.age < span]
    return Habit(when, way, span, len(counted), sum(counted), evidence[span] - proof, dropped)


def _sums_by_span(trials: list[Trial], games: int) -> dict[int, list[float]]:
    """The evidence for each strength in the latest game, in the latest two, and so on."""
    by_age = defaultdict(list)
    for trial in trials:
        by_age[trial.age].append(_weights(trial.followed, trial.chance))
    spans, sums = {}, [0.0] * len(STRENGTHS)
    for age in range(games):
        sums = [sum(column) for column in zip(sums, *by_age[age], strict=True)]
        spans[age + 1] = sums
    return spans


def _mixed(sums: list[float]) -> float:
    """The evidence for a habit whose strength is not known."""
    best = max(sums)
    shares = zip(STRENGTHS.values(), sums, strict=True)
    return best + log(sum(share * exp(each - best) for share, each in shares))


@lru_cache(maxsize=2_048)
def _weights(followed: bool, chance: float) -> tuple[float, ...]:
    """What one choice adds to the evidence for each strength."""
    return tuple(log(1 - strength + followed * strength / chance) for strength in STRENGTHS)


def _plainest(proven: list[Habit]) -> Habit:
    surest = max(proven, key=lambda habit: habit.margin)
    enough = surest.followed / surest.chances - AS_FAITHFUL
    plain = [habit for habit in proven if habit.plain and habit.followed / habit.chances >= enough]
    return max(plain or [surest], key=lambda habit: habit.margin)
