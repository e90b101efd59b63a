"""A class's contest here, beside the first release, which ran all the bots in one process.

    git worktree add ../first-release b817976
    python benchmarks/contest.py ../first-release/src

It fails if keeping the bots apart takes more than twice as long.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parents[1] / "src"
MOST_RATIO = 2
BOT = """
class Bot{number}:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        liked = [card for card in view.legal if card.type == "{liked}"]
        return self.rng.choice(liked if liked and self.rng.random() < {keenness} else view.legal)
"""


def write_bots(folder, count):
    for number in range(count):
        liked = ("attack", "block", "throw")[number % 3]
        path = Path(folder, f"student{number}.py")
        path.write_text(BOT.format(number=number, liked=liked, keenness=number / count))
        yield f"{path}:Bot{number}"


def seconds(source, words):
    """By the clock, and of CPU in the command and all its processes (Windows does not tell)."""
    command = [sys.executable, "-m", "littlegames", "tournament", *words]
    before, began = os.times(), time.perf_counter()
    env = os.environ | {"PYTHONPATH": str(source)}
    subprocess.run(command, env=env, check=True, capture_output=True)
    after = os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return time.perf_counter() - began, cpu


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("released", type=Path, help="the first release's src folder")
    for flag, default in {"--bots": 30, "--games": 100, "--workers": 1, "--rounds": 3}.items():
        parser.add_argument(flag, type=int, default=default)
    args, ratios = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder:
        words = ["--players", *write_bots(folder, args.bots), "--games", str(args.games)]
        words += ["--workers", str(args.workers), "--seed", "1", "--json"]
        for _ in range(args.rounds):
            clock, cpu = seconds(HERE, [*words, "--forfeit"])
            old_clock, old_cpu = seconds(args.released.resolve(), words)
            print(f"{clock:.1f} s against {old_clock:.1f}; of CPU, {cpu:.1f} against {old_cpu:.1f}")
            ratios.append(clock / old_clock)
    print(f"{statistics.median(ratios):.2f} times as long as the first release, by the clock")
    return statistics.median(ratios) > MOST_RATIO


if __name__ == "__main__":
    sys.exit(main())
