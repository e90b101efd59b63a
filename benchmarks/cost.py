"""What the strong levels cost: a move, the first prompt, and games a second on one core.

python benchmarks/cost.py [moves] [prompts]
"""

import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from random import Random

from littlegames.bots import make_bot
from littlegames.history.saved import SavedGames
from littlegames.history.summaries import PastGame, summarise
from littlegames.mindreader import Game, Player, RandomChance
from littlegames.records import record_of

SAVED_GAMES, RUNS = 5_000, 15


def seconds(*argv, typed=""):
    """A command's wall time and CPU time. Both include its exit, so they err on the long side."""
    command = [sys.executable, "-m", "littlegames", *argv]
    usual = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # with bytecode cached, as users have it
    start, used = time.perf_counter(), cpu_seconds()
    subprocess.run(command, input=typed, text=True, env=usual, capture_output=True, check=True)
    return time.perf_counter() - start, cpu_seconds() - used


def cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def show(title, *argv, typed=""):
    runs = [seconds(*argv, typed=typed) for _ in range(RUNS)]
    wall, cpu = map(statistics.median, zip(*runs, strict=True))
    print(f"{title} {list(argv)}: {wall:.3f} s, {cpu:.3f} s of CPU", flush=True)


def save_games():
    """Fifty random games, saved over and over with their summaries, as the console leaves them."""
    saved, rng, summaries = SavedGames(), Random(1), {}
    for _ in range(50):
        game = Game(None, (Player("You"), Player("Computer")), RandomChance(rng))
        while not game.result:
            game.step(*(rng.choice(view.legal or [None]) for view in game.views()))
        record = record_of(game) | {"seats": ["human", "psychic"]}
        summaries[json.dumps(record)] = summarise(record, 0)
        for _ in range(SAVED_GAMES // 50):
            saved.save(record)
    saved.cache(
        PastGame(game.number, game.seat, summaries[json.dumps(game.record())], game.saved)
        for game in saved.games_of("You")
    )
    print(f"With {SAVED_GAMES:,} saved games, {saved.path.stat().st_size / 1e6:.0f} MB:")


def prompts():
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_DATA_HOME"] = folder
        for argv in ([], ["silly"], ["mindreader", "--level", "normal"], ["mindreader"]):
            show("first prompt of", *argv)
        save_games()
        for argv in ([], ["mindreader"], ["mindreader", "--watch"]):
            show("first prompt of", *argv)
        show("second prompt of", "mindreader", typed="1\n")
        show("all of", "history")


def moves():
    from littlegames.lab.experiment import Experiment
    from littlegames.lab.playing.running import run

    for level, games in {"normal": 40_000, "hard": 40_000, "psychic": 10_000}.items():
        bot, game, times = make_bot(level, Random(1)), Game(chance=RandomChance(Random(1))), []
        for _ in range(100):
            while not game.result:
                mine, theirs, start = game.view(0), game.view(1), time.perf_counter()
                card = bot.choose(mine) if mine.legal else None
                times.append(1000 * (time.perf_counter() - start))
                game.step(card, theirs.legal[0] if theirs.legal else None)
            game.deal()
        print(
            f"{level}: median move {statistics.median(times):.2f} ms, slowest {max(times):.2f} ms"
        )
        experiment = Experiment("mindreader", {}, games, 1, (level, level), 10)
        rates = [games / run(experiment).seconds for _ in range(3)]
        print(f"{level} against {level}: {statistics.median(rates):,.0f} games a second")


if __name__ == "__main__":
    for name in sys.argv[1:] or ("moves", "prompts"):
        {"moves": moves, "prompts": prompts}[name]()
