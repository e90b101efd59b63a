"""Whether `hard` can be beaten by playing as it does, but with a taste for one type of card.

python benchmarks/tastes.py [GAMES]    for each deck and taste; fails if one scores over 53%
"""

import sys

from matches import MATCH, column, liking, mean_score, outcomes, score

from littlegames.bots import facts as f
from littlegames.bots.levels.hard import hard_logits
from littlegames.card_tables.card_sets import shipped_sets
from littlegames.lab.playing.batched_levels import Hard
from littlegames.mindreader import Rules

HIGHEST_SCORE = 0.53
TASTES = {"attacks": f.ATTACK, "blocks": f.BLOCK, "throws": f.THROW}
BONUS = 4  # added to the logit of each card of the favoured type


def fond_of(card_type):
    return liking(lambda facts: hard_logits(facts) + BONUS * (column(facts, f.TYPE) == card_type))


def main(games):
    too_good = []
    print(f"| Deck | {' | '.join(f'Fond of {name}' for name in TASTES)} |")
    print("| --- " * (1 + len(TASTES)) + "|")
    for seed, deck in enumerate(shipped_sets(), 1):
        cells = []
        for name, card_type in TASTES.items():
            played = outcomes(fond_of(card_type), Hard, Rules(cards=deck), seed, games // MATCH)
            cells.append(score(played))
            if mean_score(played) > HIGHEST_SCORE:
                too_good.append(f"{name} with {deck}")
        print(f"| `{deck}` | {' | '.join(cells)} |", flush=True)
    if too_good:
        sys.exit(f"Over {HIGHEST_SCORE:.0%}: {', '.join(too_good)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 10_000)
