"""This checkout's speed beside another's, such as a release, in turns, on one core.

git worktree add ../released b817976
python benchmarks/release.py ../released
"""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent
ROUNDS = 4
ENGINE = """
import time
from random import Random
from littlegames.mindreader import Game, RandomChance

def stretch():
    rng, turns, start = Random(1), 0, time.perf_counter()
    game = Game(chance=RandomChance(rng))
    for _ in range(20):
        game.deal()
        while not game.result:
            first, second = VIEWS
            game.step(rng.choice(first.legal or [None]), rng.choice(second.legal or [None]))
            turns += 1
    return time.perf_counter() - start, turns

# The best of many short ones, as a few percent would be lost in the noise of a long one.
print('{"seconds": %f, "total_turns": %d}' % min(stretch() for _ in range(100)))
"""
ONE_BY_ONE = "game.view(0), game.view(1)"
TOGETHER = f"game.views() if hasattr(game, 'views') else ({ONE_BY_ONE})"


def simulate(player, games, *more):
    words = f"simulate mindreader --players {player} {player} --games {games} --workers 1 --json"
    return ["-m", "littlegames", *words.split(), *more]


def rate(checkout, argv):
    env = os.environ | {"PYTHONPATH": str(Path(checkout, "src"))}
    done = subprocess.run([sys.executable, *argv], env=env, capture_output=True, check=True)
    figures = json.loads(done.stdout)
    return figures["total_turns"] / figures["seconds"]


def compare(name, ours, theirs=None):
    rounds = [(rate(ROOT, ours), rate(sys.argv[1], theirs or ours)) for _ in range(ROUNDS)]
    now, then = map(max, zip(*rounds, strict=True))
    print(f"| {name} | {now:,.0f} | {then:,.0f} | {now / then:.2f} |", flush=True)


print(f"| Turns a second, best of {ROUNDS} | Here | There | Ratio |")
at_random, medley = simulate("random", 1_000_000), ROOT / "benchmarks/sets/medley.csv"
compare("classic at random", at_random)
compare("24 kinds at random, against classic there", [*at_random, "--cards", medley], at_random)
compare("hard against hard", simulate("hard", 20_000))
compare("the engine, both views at once", ["-c", ENGINE.replace("VIEWS", TOGETHER)])
compare("the engine, one view at a time", ["-c", ENGINE.replace("VIEWS", ONE_BY_ONE)])
