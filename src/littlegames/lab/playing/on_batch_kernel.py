"""Playing a chunk between built-in levels, many games abreast."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np

from littlegames.bots.levels import BUILT_IN
from littlegames.lab.kernels.batch import Duels
from littlegames.lab.kernels.jit import Array
from littlegames.lab.statistics.tally import OUTCOME, Tally
from littlegames.mindreader import Rules

from . import halting
from .batched_levels import BATCHED, Batched
from .experiment import Chunk, Experiment, Played, json_lines
from .logs import record_of

LANES = 2_000
MOST_GAMES = 20_000


def chunk_size(experiment: Experiment) -> int:
    return min(LANES * _games_per_lane(experiment), MOST_GAMES)


def play(chunk: Chunk) -> Played:
    experiment, rules = chunk.experiment, Rules(**chunk.experiment.rules)
    per_lane = _games_per_lane(experiment)
    duels = Duels([rules], -(-chunk.games // per_lane), experiment.key)
    players = [BATCHED[name](len(duels.lanes)) for name in experiment.players]
    outcomes, lines = np.zeros((chunk.games, OUTCOME), np.int64), {}
    finished = np.zeros(chunk.games, bool)
    for lanes, games in play_matches(duels, players, chunk.games, per_lane, chunk.first):
        outcomes[games], finished[games] = duels.outcomes[lanes], True
        if experiment.keep_records:
            for lane, game in zip(lanes, games, strict=True):
                record = record_of(duels.logs[lane], outcomes[game], rules, experiment.players)
                lines[game] = json_lines([record])
    tally = Tally.of("mindreader", outcomes[finished], experiment.match, np.flatnonzero(finished))
    tally.pairs = duels.pairs
    return Played(tally, "".join(lines[game] for game in sorted(lines)))


def play_matches(
    duels: Duels,
    players: Sequence[Batched],
    games: int,
    per_lane: int,
    first: int = 0,
    watch: Callable[[Array, Array], None] = lambda games, facts: None,
) -> Iterator[tuple[Array, Array]]:
    """Play `per_lane` games in a row in each lane. Yield lanes as they finish one, and which.

    `watch` is given the games in play and their facts before each turn. Once the run has
    halted, those games are played out and no more are begun.
    """
    lanes = duels.lanes
    playing = lanes * per_lane
    stop = np.minimum(playing + per_lane, games)
    duels.reset(lanes, first + playing)
    while len(lanes):
        facts = duels.observe(lanes)
        watch(playing[lanes], facts)
        mixes = np.stack([player.mix(lanes, facts[seat]) for seat, player in enumerate(players)])
        cards = duels.choose(lanes, mixes)
        ended = duels.step(lanes, cards)
        for seat, player in enumerate(players):
            player.see(lanes, facts[seat], cards[seat], cards[1 - seat], ended)
        if len(done := lanes[ended]):
            yield done, playing[done]
            playing[done] = stop[done] if halting.asked() else playing[done] + 1
            duels.reset(done, first + playing[done])
            lanes = lanes[playing[lanes] < stop[lanes]]


def _games_per_lane(experiment: Experiment) -> int:
    """Only a player that learns needs its match played in order."""
    return experiment.match if any(BUILT_IN[name].learns for name in experiment.players) else 1
