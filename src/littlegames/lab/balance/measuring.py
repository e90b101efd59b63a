"""Every card's value from one run of games between randomly varied decks of one size.

Before each game, each deck loses some cards at random and gains as many newcomers, each a copy
of a card drawn from the set. A card's value is the slope of the score on its newcomers.
"""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from math import ceil, sqrt
from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit
from threadpoolctl import threadpool_limits

from littlegames.lab.kernels.batch import Duels
from littlegames.lab.playing.batched_levels import Batched
from littlegames.lab.playing.on_kernels import play_matches
from littlegames.lab.statistics.intervals import Interval, share_interval
from littlegames.lab.statistics.tally import WINNER, Counts, Tally
from littlegames.mindreader import Card, Rules
from littlegames.support.seeds import stream

GAMES_ABREAST = 2_000
CHUNKS_A_WORKER = 16  # queued at a time, so that memory stays flat
FEWEST_GAMES = 30  # for an interval
POINTS_A_WIN = 50  # above an even score

MakePlayer = Callable[[int], Batched]  # from a number of lanes


class Value(NamedTuple):
    points: float
    interval: Interval


class Score(NamedTuple):
    share: float
    interval: Interval
    games: int

    @property
    def lead(self) -> float:
        """How far the score is above 50%, in percentage points."""
        return 100 * self.share - POINTS_A_WIN


@dataclass(frozen=True)
class Survey:
    """The games to play. For values, both seats have the same set."""

    rules: Rules
    players: tuple[MakePlayer, MakePlayer]
    games: int
    seed: int
    # The share of each deck that is replaced before a game. More gives narrower intervals, but from
    # decks that are less like the set's own.
    share_swapped: float = 1 / 3

    @property
    def copies(self) -> Counts:
        """How many copies the deck has of each of the rules' kinds."""
        copies = self.rules.sets[0].copies
        return np.array([copies[card] for card in self.rules.kinds])

    @property
    def swaps(self) -> int:
        return ceil(self.share_swapped * len(self.rules.deck()))


class Measurement(NamedTuple):
    """The running sums from which the cards' values are worked out.

    Each game gives a number for each kind of card: seat 0's result (1, 0 or -1), times how many
    more newcomers of that kind seat 0 had than seat 1.
    """

    survey: Survey
    games: int
    total: Counts  # [kind]: the sum of those numbers
    total_of_pairs: Counts  # [kind, kind]: the sum of their products, for the variance

    def values(self) -> dict[Card, Value]:
        """The value of each card in the deck."""
        return {card: self._weighted({card: 1}) for card in self.survey.rules.sets[0].copies}

    def difference(self, card: Card, other: Card) -> Value:
        """How much more `card` is worth than `other`."""
        return self._weighted({card: 1, other: -1})

    def _weighted(self, signs: dict[Card, int]) -> Value:
        """The sum of these cards' values, each with its sign, by linear regression.

        Newcomers are drawn independently, so no matrix has to be inverted. A card's slope is the
        mean of its numbers, divided by how many newcomers of its kind a game has on average.
        """
        survey, games = self.survey, self.games
        expected = 2 * survey.swaps * survey.copies / survey.copies.sum()
        weights = np.zeros(len(expected))
        for card, sign in signs.items():
            kind = survey.rules.kinds.index(card)
            weights[kind] = sign * POINTS_A_WIN / expected[kind]
        mean = float(weights @ self.total) / games
        if games < FEWEST_GAMES:
            return Value(mean, None)
        spread = max(0.0, float(weights @ self.total_of_pairs @ weights) / games - mean**2)
        margin = float(stdtrit(games - 1, 0.975)) * sqrt(spread / (games - 1))
        return Value(mean, [mean - margin, mean + margin])


def measure(survey: Survey, workers: int = 1) -> Generator[Measurement, None, None]:
    """Yield the measurement so far after each chunk. It is the same for any number of workers."""
    games, kinds = 0, len(survey.copies)
    total, total_of_pairs = np.zeros(kinds, np.int64), np.zeros((kinds, kinds), np.int64)
    with closing(_in_chunks(_products, survey, workers)) as chunks:
        for products in chunks:
            games += len(products)
            total = total + products.sum(axis=0)
            total_of_pairs = total_of_pairs + products.T @ products
            yield Measurement(survey, games, total, total_of_pairs)


def score_of(survey: Survey, workers: int, advance: Callable[[int], None]) -> Score:
    """Seat 0's score, with no cards swapped."""
    tally = Tally()
    with closing(_in_chunks(_outcomes, survey, workers)) as chunks:
        for outcomes in chunks:
            tally.add(Tally.of("mindreader", outcomes))
            advance(len(outcomes))
    halves = tally["half-points"]
    return Score(halves.total / (2 * halves.games), share_interval(halves, 2), halves.games)


def _in_chunks(
    play: Callable[[Survey, int], Counts], survey: Survey, workers: int
) -> Generator[Counts, None, None]:
    firsts, queued = range(0, survey.games, GAMES_ABREAST), workers * CHUNKS_A_WORKER
    with threadpool_limits(1), ThreadPoolExecutor(workers) as pool:
        for start in range(0, len(firsts), queued):
            yield from pool.map(lambda first: play(survey, first), firsts[start:][:queued])


def varied_decks(survey: Survey, games: int, rng: np.random.Generator) -> tuple[Counts, Counts]:
    """Decks and their newcomers, each as copies by game, seat and kind."""
    copies, size = survey.copies, (games, 2)
    leavers = rng.multivariate_hypergeometric(copies, survey.swaps, size)
    newcomers = rng.multinomial(survey.swaps, copies / copies.sum(), size)
    return copies - leavers + newcomers, newcomers


def _products(survey: Survey, first: int) -> Counts:
    """Play one chunk, and return the numbers that `Measurement` sums, by game and kind."""
    games = min(GAMES_ABREAST, survey.games - first)
    rng = np.random.default_rng(stream(survey.seed, "decks", first).getrandbits(64))
    decks, newcomers = varied_decks(survey, games, rng)
    winners = _outcomes(survey, first, decks)[:, [WINNER]]
    results = np.select([winners == 0, winners == 1], [1, -1], default=0)
    products: Counts = results * (newcomers[:, 0] - newcomers[:, 1])
    return products


def _outcomes(survey: Survey, first: int, decks: Counts | None = None) -> Counts:
    games = min(GAMES_ABREAST, survey.games - first)
    duels = Duels([survey.rules], games, stream(survey.seed, "kernel").getrandbits(64))
    if decks is not None:
        duels.use_decks(duels.lanes, decks)
    for _ in play_matches(duels, [make(games) for make in survey.players], games, 1, first):
        pass
    return duels.outcomes
