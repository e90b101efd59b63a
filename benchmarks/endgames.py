"""How often the coach solves an endgame, and how much work that takes at the median and at worst.

python benchmarks/endgames.py [--games N] [--cards SET ...]
"""

import argparse
import time
from statistics import median
from typing import NamedTuple

from littlegames.bots import make_bot
from littlegames.bots.coach.endgame.positions import Endgame
from littlegames.bots.coach.endgame.search import OutOfVisitsError, Search
from littlegames.bots.coach.endgame.solving import MOST_CARDS, MOST_VISITS, is_endgame
from littlegames.mindreader import Game, Player, RandomChance, Rules
from littlegames.support.seeds import stream

LEVELS = ("easy", "normal", "hard")  # Each plays a third of the games against `hard`.
SETS = ["classic", "trickster", "fortress", "alchemist"]


class Attempt(NamedTuple):
    solved: bool
    visits: int
    positions: int
    seconds: float  # of processor time


def endgames_in(rules, number):
    """One game's views from the first seat, from when both decks are empty."""
    rng = stream("endgames", number)
    bots = [make_bot(level, rng) for level in (LEVELS[number % len(LEVELS)], "hard")]
    game = Game(rules, (Player("Player 1"), Player("Player 2")), RandomChance(rng))
    while not game.result:
        views = game.views()
        if is_endgame(views[0]):
            yield views[0]
        seats = zip(bots, views, strict=True)
        game.step(*(bot.choose(view) if view.legal else None for bot, view in seats))


def attempt(view):
    """Search as the coach does, but with nothing remembered from an earlier position."""
    endgame, began = Endgame.of(view), time.process_time()
    search, solved = Search(endgame, MOST_VISITS), True
    try:
        search.matrix(tuple(sorted(endgame.position(view))), view.rules.max_turns - view.turn + 1)
    except OutOfVisitsError:
        solved = False
    return Attempt(solved, search.visits, search.positions, time.process_time() - began)


def report(cards, games):
    rules = Rules(cards=cards)
    by_game = [list(endgames_in(rules, number)) for number in range(games)]
    views = [view for each in by_game for view in each]
    small = [view for view in views if len(view.hand) + view.opponent.hand_size <= MOST_CARDS]
    if not small:
        print(f"| `{cards}` | no game reached an endgame of {MOST_CARDS} cards |")
        return
    solved, visits, positions, seconds = zip(*map(attempt, small), strict=True)
    print(
        f"| `{cards}` | {sum(map(bool, by_game))} | {len(views):,} | {len(small):,} "
        f"| {sum(solved):,} | {median(positions):,.0f}, {max(positions):,} "
        f"| {median(visits):,.0f}, {max(visits):,} "
        f"| {1000 * median(seconds):.1f}, {1000 * max(seconds):.0f} |",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--cards", nargs="+", default=SETS)
    args = parser.parse_args()
    print(
        f"| Cards | Games with an endgame | Turns in one | With up to {MOST_CARDS} cards | Solved "
        "| Positions | Visits | Milliseconds |"
    )
    for each in args.cards:
        report(each, args.games)
