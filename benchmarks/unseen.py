"""`hard` with sets that training never saw. They were written before any network was trained.

python benchmarks/unseen.py                       against normal, on all ten
python benchmarks/unseen.py --specialist thorns   against itself, fine-tuned on one
"""

import argparse
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from matches import outcomes, score

from littlegames.bots.networks.layers import shipped
from littlegames.lab.playing.batched_levels import Hard, Normal, Trained
from littlegames.mindreader import Rules

SETS = Path(__file__).parent / "sets"
ALONE = ("reworked", "thirteen", "thorns", "leeches", "locks", "medley")
AGAINST = {"thieves": "classic", "gamblers": "leeches", "sluggers": "wrestlers"}
AGAINST |= {"wrestlers": "classic"}


def rules_of(name):
    names = [name, AGAINST.get(name, name)]
    return Rules(cards=[each if each == "classic" else SETS / f"{each}.csv" for each in names])


def both_seats(first, second, rules, matches=1_000):
    """The first player has each deck for half of the games."""
    halves = enumerate([rules, rules.swapped()], 1)
    played = [outcomes(first, second, each, seed, matches) for seed, each in halves]
    return np.concatenate(played, axis=1)  # Paired, so that a stronger deck widens no interval.


def against_normal():
    played = {name: both_seats(Hard, Normal, rules_of(name)) for name in (*ALONE, *AGAINST)}
    for name, games in played.items():
        print(f"| {name} | {AGAINST.get(name, 'the same')} | {score(games)} |")
    print(f"| **Together** | | {score(np.concatenate(list(played.values())))} |")


def specialist(name, games):
    from littlegames.lab.training.challengers import Specialising
    from littlegames.support.progress import progress_bar

    rules, trainer = rules_of(name), Specialising(np.random.default_rng(1), shipped("hard"))
    with progress_bar(games) as advance:
        for played in trainer.train(games, [rules, rules.swapped()], Random(1)):
            advance(played)
    trained = partial(Trained, layers=trainer.learner.average)
    result = score(both_seats(trained, Hard, rules, matches=5_000))
    print(f"A specialist in {name}, after {trainer.learner.games:,} games, against hard: {result}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--specialist", choices=[*ALONE, *AGAINST])
    parser.add_argument("--games", type=int, default=500_000)
    args = parser.parse_args()
    specialist(args.specialist, args.games) if args.specialist else against_normal()
