"""`hard` against a copy of itself that has trained further on one set."""

import argparse
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from matches import outcomes, score

from littlegames.bots.networks.layers import shipped
from littlegames.lab.playing.batched_levels import Hard, Trained
from littlegames.mindreader import Rules

SETS = Path(__file__).parent / "sets"
AGAINST = {"reworked": SETS / "reworked.csv", "thorns": SETS / "thorns.csv", "thieves": "classic"}


def both_seats(first, second, rules, matches=1_000):
    """The first player has each deck for half of the games."""
    halves = enumerate([rules, rules.swapped()], 1)
    played = [outcomes(first, second, each, seed, matches) for seed, each in halves]
    return np.concatenate(played, axis=1)  # Paired, so that a stronger deck widens no interval.


def specialist(name, games):
    from littlegames.lab.training.challengers import Specialising
    from littlegames.support.progress import progress_bar

    rules = Rules(cards=[SETS / f"{name}.csv", AGAINST[name]])
    trainer = Specialising(np.random.default_rng(1), shipped("hard"))
    with progress_bar(games) as advance:
        for played in trainer.train(games, [rules, rules.swapped()], Random(1)):
            advance(played)
    trained = partial(Trained, layers=trainer.learner.average)
    result = score(both_seats(trained, Hard, rules, matches=5_000))
    print(f"A specialist in {name}, after {trainer.learner.games:,} games, against hard: {result}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("set", choices=AGAINST)
    parser.add_argument("--games", type=int, default=500_000)
    args = parser.parse_args()
    specialist(args.set, args.games)
