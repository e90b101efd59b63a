"""How long a class's contest takes: thirty simple bots, at 100 games a pair."""

import argparse
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BOT = """
class Bot:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        liked = [card for card in view.legal if card.type == "{liked}"]
        return self.rng.choice(liked if liked and self.rng.random() < {keenness} else view.legal)
"""


parser = argparse.ArgumentParser(description=__doc__)
for flag, default in {"--bots": 30, "--games": 100, "--workers": 2}.items():
    parser.add_argument(flag, type=int, default=default)
args = parser.parse_args()

with tempfile.TemporaryDirectory() as folder:
    for number in range(args.bots):
        liked, keenness = ("attack", "block", "throw")[number % 3], number / args.bots
        Path(folder, f"student{number}.py").write_text(BOT.format(liked=liked, keenness=keenness))
    command = [sys.executable, "-m", "littlegames", "tournament", "--players", folder]
    command += ["--games", str(args.games), "--workers", str(args.workers), "--seed", "1"]
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    print(f"{args.bots} bots at {args.games} games a pair: {time.perf_counter() - began:.0f} s")
