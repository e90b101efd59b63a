"""The simulator's speed on one core, as a ratio to that of another version run beside it.

python benchmarks/beside.py SRC    where SRC is the `src` folder of the other version

The two take turns, and the best round of each counts, since a noisy machine only slows a run down.
"""

import os
import subprocess
import sys
from pathlib import Path

ROUNDS = 3
THIS_VERSION = Path(__file__).parents[1] / "src"
# The set, the player in both seats, and the number of games.
RUNS = [("trickster", "hard", 8_000), ("classic", "hard", 15_000), ("classic", "random", 500_000)]
PROGRAM = """
from littlegames.lab.experiment import Experiment
from littlegames.lab.playing.running import run

for cards, player, games in {runs}:
    for count in (100, games):  # The first run loads the kernels.
        tally = run(Experiment("mindreader", {{"cards": cards}}, count, 1, (player, player), 10))
    print(tally["turns"].total / tally.seconds)
"""


def turns_a_second(source):
    """The speed of each of RUNS, with the package that is in this folder."""
    printed = subprocess.check_output(
        [sys.executable, "-c", PROGRAM.format(runs=RUNS)],
        env=os.environ | {"PYTHONPATH": str(source), "OPENBLAS_NUM_THREADS": "1"},
    )
    return [float(line) for line in printed.split()]


def main(other_version):
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(turns_a_second(THIS_VERSION))
        theirs.append(turns_a_second(other_version))
    print("| Set | Players | Turns a second | The other version's | Ratio |")
    print("| --- " * 5 + "|")
    for place, (cards, player, _) in enumerate(RUNS):
        here = max(speeds[place] for speeds in ours)
        there = max(speeds[place] for speeds in theirs)
        print(f"| `{cards}` | `{player}` | {here:,.0f} | {there:,.0f} | {here / there:.2f} |")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
