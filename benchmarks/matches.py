"""Batched players and the scores between them, for the other benchmarks."""

import numpy as np

from littlegames.bots import facts as f
from littlegames.bots.mixes import mix_of
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.playing.batched_levels import Batched
from littlegames.lab.playing.on_kernels import play_matches
from littlegames.lab.reports.page import percent
from littlegames.lab.statistics.intervals import share_interval
from littlegames.lab.statistics.tally import DRAWN, OUTCOME, WINNER, Tally
from littlegames.mindreader import Rules

MATCHES, MATCH = 2_000, 10


def column(facts, start):
    return facts[:, start : start + f.SLOTS]


def liking(logits_of):
    """A player that likes each card as much as `logits_of(facts)` says."""

    class Player(Batched):
        def mix(self, lanes, facts):
            return mix_of(facts, logits_of(facts))

    return Player


def outcomes(first, second, rules=None, seed=1, matches=MATCHES, watch=lambda games, facts: None):
    """Play matches between two makers of players. Indexed by match, game and column."""
    duels, games = Duels([rules or Rules()], matches, seed), matches * MATCH
    played = np.zeros((games, OUTCOME), np.int64)
    players = [first(matches), second(matches)]
    for lanes, numbers in play_matches(duels, players, games, MATCH, watch=watch):
        played[numbers] = duels.outcomes[lanes]
    return played.reshape(matches, MATCH, OUTCOME)


def mean_score(played):
    """The first player's score, from 0 to 1."""
    winners = played[..., WINNER]
    return np.mean(winners == 0) + np.mean(winners == DRAWN) / 2


def score(played):
    """The first player's score, with its 95% interval over matches."""
    points = Tally.of("mindreader", played.reshape(-1, OUTCOME), played.shape[1])["half-points"]
    return percent(points.total / 2 / points.games, share_interval(points, out_of=2))
