"""What the strong levels cost: a move, the first prompt, and games a second on one core."""

import os
import statistics
import subprocess
import sys
import time
from random import Random

from littlegames.bots import make_bot
from littlegames.lab.playing.experiment import Experiment
from littlegames.lab.playing.running import run
from littlegames.lab.statistics.tally import Tally
from littlegames.mindreader import Game, RandomChance


def first_prompt(*argv):
    """With no input the command leaves at its first prompt, so this errs on the long side."""
    start, command = time.perf_counter(), [sys.executable, "-m", "littlegames", *argv]
    usual = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # with bytecode cached, as users have it
    subprocess.run(command, input=b"", env=usual, capture_output=True, check=True)
    return time.perf_counter() - start


for level in ("normal", "hard", "psychic"):
    bot, game, times = make_bot(level, Random(1)), Game(chance=RandomChance(Random(1))), []
    for _ in range(100):
        while not game.result:
            mine, theirs, start = game.view(0), game.view(1), time.perf_counter()
            card = bot.choose(mine) if mine.legal else None
            times.append(1000 * (time.perf_counter() - start))
            game.step(card, theirs.legal[0] if theirs.legal else None)
        game.deal()
    print(f"{level}: median move {statistics.median(times):.2f} ms, slowest {max(times):.2f} ms")
    experiment = Experiment("mindreader", {}, 40_000, 1, (level, level), 10)
    rates = [40_000 / run(experiment, Tally()).seconds for _ in range(3)]
    print(f"{level} against {level}: {statistics.median(rates):,.0f} games a second")
for argv in ([], ["silly"], ["mindreader", "--level", "normal"], ["mindreader"]):
    print(
        f"first prompt of {argv}: {statistics.median(first_prompt(*argv) for _ in range(15)):.3f} s"
    )
