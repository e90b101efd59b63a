"""The shipped decks against each other, with `hard` in both seats.

python benchmarks/decks.py [GAMES]    for each pairing; fails if one lies outside 46% to 54%
"""

import sys
from itertools import combinations

from matches import MATCH, mean_score, outcomes, score

from littlegames.card_tables.card_sets import shipped_sets
from littlegames.lab.playing.batched_levels import Hard
from littlegames.lab.statistics.tally import TURNS
from littlegames.mindreader import Rules

FAIR = (0.46, 0.54)


def main(games):
    uneven = []
    print("| Deck | Against | Score | Mean turns |\n| --- | --- | --- | --- |")
    for seed, (theirs, mine) in enumerate(combinations(shipped_sets(), 2), 1):
        played = outcomes(Hard, Hard, Rules(cards=[mine, theirs]), seed, games // MATCH)
        print(f"| `{mine}` | `{theirs}` | {score(played)} | {played[..., TURNS].mean():.0f} |")
        if not FAIR[0] <= mean_score(played) <= FAIR[1]:
            uneven.append(f"{mine} against {theirs}")
    if uneven:
        sys.exit(f"Uneven: {', '.join(uneven)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 40_000)
