"""A whole run of `littlegames balance`: the cards' values, the set's scores, then two trials."""

from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from math import ceil
from typing import NamedTuple

from littlegames.bots.networks.layers import shipped
from littlegames.card_tables.card_sets import shipped_sets
from littlegames.lab.playing.batched_levels import BATCHED, Trained
from littlegames.mindreader import Card, CardSet, Rules
from littlegames.support.progress import progress_bar
from littlegames.support.seeds import stream

from .changes import Change, changes_to, rules_with
from .measuring import MakePlayer, Measurement, Score, Survey, Value, measure, score_of

# Games for each change that is tried, and for the one that is chosen, as shares of the main run's.
SCREENING, CONFIRMING = 1 / 10, 1 / 2
MEETING = 1 / 6  # the share that is played against each shipped deck


class Trial(NamedTuple):
    role: str  # "strongest" or "weakest"
    screened: dict[Change, Value]
    best: Change
    # From new games, since the best of many rough figures is partly luck.
    before: Value
    after: Value


@dataclass
class Study:
    """A run's settings and results. It fills as games are played, so Ctrl-C loses no figure."""

    rules: Rules
    players: tuple[str, str]
    games: int
    seed: int
    workers: int = 1
    measured: Measurement | None = None
    scores: dict[str, Score] = field(default_factory=dict)  # by shipped deck
    trials: list[Trial] = field(default_factory=list)
    played: int = 0  # how many games `score` and `values` have played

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

    def meet_shipped_decks(self) -> None:
        own = self.rules.sets[0]
        others = {name: deck for name, deck in shipped_sets().items() if deck != own}
        total = len(others) * ceil(MEETING * self.games)
        with progress_bar(total, "games against shipped decks") as advance:
            for name, deck in others.items():
                self.scores[name] = self.score(own, deck, name, MEETING, advance)

    def try_changes(self) -> None:
        """Find the change that brings the strongest card nearest to even, and the weakest."""
        assert self.measured, "the cards are measured first"
        values = self.measured.values()
        ranked = sorted(values, key=lambda card: values[card].points)
        if values[ranked[0]].points == values[ranked[-1]].points:
            return
        extremes = {"strongest": ranked[-1], "weakest": ranked[0]}
        changes = {
            role: tried
            for role, card in extremes.items()
            if (tried := changes_to(card, stronger=role == "weakest"))
        }
        screening = self.survey(self.rules, "screening", SCREENING, share_swapped=1)
        confirming = self.survey(self.rules, "confirming", CONFIRMING)
        total = sum(map(len, changes.values())) * screening.games
        total += (1 + len(changes)) * confirming.games
        with progress_bar(total, "games of trials") as advance:

            def value_with(change: Change, survey: Survey) -> Value:
                rules = rules_with(self.rules, change.made_in(self.rules.sets[0]))
                return self.values(replace(survey, rules=rules), advance)[change.changed_card]

            before = self.values(confirming, advance)
            for role, tried in changes.items():
                screened = {change: value_with(change, screening) for change in tried}
                best = _nearest_to_even(screened)
                after = value_with(best, confirming)
                self.trials.append(Trial(role, screened, best, before[best.card], after))

    def survey(self, rules: Rules, purpose: str, share_of_games: float, **more: float) -> Survey:
        first, second = map(_same_for_any_cards, self.players)
        games, seed = ceil(share_of_games * self.games), stream(self.seed, purpose).getrandbits(48)
        return Survey(rules, (first, second), games, seed, **more)

    def score(
        self,
        deck: CardSet,
        opponent: CardSet,
        purpose: str,
        share_of_games: float,
        advance: Callable[[int], None],
    ) -> Score:
        """A deck's score against another, as `simulate` finds it. Each `purpose` has
        its own seed.
        """
        survey = self.survey(rules_with(self.rules, deck, opponent), purpose, share_of_games)
        first, second = (BATCHED[name] for name in self.players)
        score = score_of(replace(survey, players=(first, second)), self.workers, advance)
        self.played += score.games
        return score

    def values(self, survey: Survey, advance: Callable[[int], None]) -> dict[Card, Value]:
        return self.measurement(survey, advance).values()

    def measurement(self, survey: Survey, advance: Callable[[int], None]) -> Measurement:
        games = 0
        with closing(measure(survey, self.workers)) as steps:
            for measured in steps:
                advance(measured.games - games)
                games = measured.games
        self.played += games
        return measured


def _nearest_to_even(screened: dict[Change, Value]) -> Change:
    return min(screened, key=lambda change: abs(screened[change].points))


def _same_for_any_cards(player: str) -> MakePlayer:
    """A player whose way of playing does not switch when a card is changed.

    `hard` has a separate network for the classic twelve, which any change would switch off. So here
    it always uses its general one.
    """
    return partial(Trained, layers=shipped("hard")) if player == "hard" else BATCHED[player]
