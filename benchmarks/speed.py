"""Turns a second on one core, beside OpenSpiel's random play. Needs the lab and rl extras."""

import tempfile
import time
from pathlib import Path
from random import Random

import pyspiel
from open_spiel.python.games import kuhn_poker  # noqa: F401 (registers the game)

from littlegames.lab.experiment import Experiment
from littlegames.lab.playing.running import run
from littlegames.mindreader import Game, RandomChance
from littlegames.silly import GameModel

ROUNDS = 4
SILLY = {"ranks": 13, "copies": 4, "hand": 7}
PLUG_IN = """
class Any:
    def __init__(self, rng):
        self.rng = rng

    def choose(self, view):
        return self.rng.choice(view.legal)
"""


def openspiel(name, games):
    """Decisions a second. Counting them is left out of the time."""
    game = pyspiel.load_game(name)
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    decisions = seconds = 0
    for seed in range(games):
        start = time.perf_counter()
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        seconds += time.perf_counter() - start
        decisions += sum(step.player >= 0 for step in state.full_history())
    return decisions / seconds


def simulated(*experiment):
    tally = run(Experiment(*experiment))
    return tally["turns"].total / tally.seconds


def mindreader_engine():
    """With both views made on every turn, as bots need them."""
    rng, turns, start = Random(1), 0, time.perf_counter()
    game = Game(chance=RandomChance(rng))
    for _ in range(1_000):
        game.deal()
        while not game.result:
            game.step(*[rng.choice(view.legal or [None]) for view in game.views()])
        turns += len(game.turns)
    return turns / (time.perf_counter() - start)


def silly_engine():
    turns, start = 0, time.perf_counter()
    for _ in range(1_000):
        model = GameModel()
        while not model.over:
            model.play_turn()
        turns += model.turns
    return turns / (time.perf_counter() - start)


def main(bot):
    measures = {
        "crazy_eights": lambda: openspiel("crazy_eights", 10_000),
        "Mind Reading kernel": lambda: simulated("mindreader", {}, 10**6, 1, ("random",) * 2, 10),
        "Silly kernel": lambda: simulated("silly", SILLY, 3 * 10**6, 1),
        "python_kuhn_poker": lambda: openspiel("python_kuhn_poker", 10_000),
        "Mind Reading engine": mindreader_engine,
        "Two plug-in bots": lambda: simulated("mindreader", {}, 2_000, 1, (bot, bot), 10),
        "Silly engine": silly_engine,
    }
    # The best round of each, since a noisy machine only ever slows a run down.
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(ROUNDS)]
    best = {name: max(rates[name] for rates in rounds) for name in measures}
    for name, rate in best.items():
        print(f"{name:22}{rate:>14,.0f} a second")
    for ours, peer in [
        ("Mind Reading kernel", "crazy_eights"),
        ("Silly kernel", "crazy_eights"),
        ("Mind Reading engine", "python_kuhn_poker"),
        ("Two plug-in bots", "python_kuhn_poker"),
    ]:
        print(f"{ours} / {peer}: {best[ours] / best[peer]:.2f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "plug_in.py")).write_text(PLUG_IN)
        main(f"{path}:Any")
