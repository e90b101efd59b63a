"""A whole run of `littlegames balance`: every card's value, then trials for the two extremes."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil
from typing import NamedTuple

from littlegames.bots.networks.layers import shipped
from littlegames.lab.playing.batched_levels import BATCHED, Trained
from littlegames.mindreader import Card, Rules
from littlegames.support.progress import progress_bar
from littlegames.support.seeds import stream

from .changes import Change, changes_to
from .measuring import MakePlayer, Measurement, Survey, Value, measure

# Games for each change that is tried, and for the one that is chosen, as shares of the main run's.
SCREENING, CONFIRMING = 1 / 10, 1 / 2


class Trial(NamedTuple):
    role: str  # "strongest" or "weakest"
    screened: dict[Change, Value]
    best: Change
    # From new games, since the best of many rough figures is partly luck.
    before: Value
    after: Value


@dataclass
class Study:
    """It is filled in as games are played, so that after Ctrl-C it holds the figures so far."""

    rules: Rules
    players: tuple[str, str]
    games: int
    seed: int
    workers: int = 1
    measured: Measurement | None = None
    trials: list[Trial] = field(default_factory=list)

    @property
    def games_measured(self) -> int:
        return self.measured.games if self.measured else 0

    def measure_cards(self) -> None:
        first, second = (BATCHED[name] for name in self.players)
        survey = Survey(self.rules, (first, second), self.games, self.seed)
        with progress_bar(self.games) as advance, closing(measure(survey, self.workers)) as steps:
            for measured in steps:
                advance(measured.games - self.games_measured)
                self.measured = measured

    def try_changes(self) -> None:
        """Find the change that brings the strongest card nearest to even, and the weakest."""
        assert self.measured, "the cards are measured first"
        values = self.measured.values()
        ranked = sorted(values, key=lambda card: values[card].points)
        if values[ranked[0]].points == values[ranked[-1]].points:
            return
        extremes = {"strongest": ranked[-1], "weakest": ranked[0]}
        screening = self._survey("screening", SCREENING, share_swapped=1)
        confirming = self._survey("confirming", CONFIRMING)
        changes = sum(len(list(changes_to(card))) for card in extremes.values())
        total = changes * screening.games + (1 + len(extremes)) * confirming.games
        with progress_bar(total, "games of trials") as advance:

            def value_with(change: Change, survey: Survey) -> Value:
                changed = replace(survey, rules=change.applied_to(self.rules))
                return self._values(changed, advance)[change.changed_card]

            before = self._values(confirming, advance)
            for role, card in extremes.items():
                screened = {change: value_with(change, screening) for change in changes_to(card)}
                best = _nearest_to_even(screened)
                after = value_with(best, confirming)
                self.trials.append(Trial(role, screened, best, before[card], after))

    def _survey(self, purpose: str, share_of_games: float, **more: float) -> Survey:
        first, second = map(_same_for_any_cards, self.players)
        games, seed = ceil(share_of_games * self.games), stream(self.seed, purpose).getrandbits(48)
        return Survey(self.rules, (first, second), games, seed, **more)

    def _values(self, survey: Survey, advance: Callable[[int], None]) -> dict[Card, Value]:
        games = 0
        with closing(measure(survey, self.workers)) as steps:
            for measured in steps:
                advance(measured.games - games)
                games = measured.games
        return measured.values()


def _nearest_to_even(screened: dict[Change, Value]) -> Change:
    return min(screened, key=lambda change: abs(screened[change].points))


def _same_for_any_cards(player: str) -> MakePlayer:
    """`hard` has a network of its own for the classic twelve, which a change would switch off."""
    return partial(Trained, layers=shipped("hard")) if player == "hard" else BATCHED[player]
