"""Playing a chunk of random against random on the kernel."""

import numpy as np

from littlegames.lab.kernels import duel, random_duels
from littlegames.lab.kernels.batch import new_logs
from littlegames.lab.kernels.rule_arrays import as_arrays, pile_type
from littlegames.lab.statistics.tally import OUTCOME, Tally, new_pairs
from littlegames.mindreader import Rules

from .experiment import Chunk, Experiment, Played, json_lines
from .logs import record_of


def chunk_size(experiment: Experiment) -> int:
    return 500 if experiment.keep_records else 50_000


def play(chunk: Chunk) -> Played:
    experiment, rules = chunk.experiment, Rules(**chunk.experiment.rules)
    arrays, key = as_arrays(rules), np.uint64(experiment.key)
    piles = np.zeros(duel.PILES, pile_type(arrays))
    outcomes, pairs = np.zeros((chunk.games, OUTCOME), np.int64), new_pairs()
    records = []
    if experiment.keep_records:
        (log,) = new_logs(1, rules.max_turns)
        for game in range(chunk.games):
            one = outcomes[game : game + 1]
            random_duels.play(arrays, key, chunk.first + game, piles, log, one, pairs)
            records.append(record_of(log, outcomes[game], rules, experiment.players))
    else:
        random_duels.play(arrays, key, chunk.first, piles, None, outcomes, pairs)
    tally = Tally.of("mindreader", outcomes, experiment.match)
    tally.pairs = pairs
    return Played(tally, json_lines(records))
