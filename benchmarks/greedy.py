"""The bot of docs/bots.md that always plays the coach's best card. Measure it against `hard` with

littlegames simulate mindreader --games 2000 --players benchmarks/greedy.py hard --seed 1
"""

from littlegames.bots import appraise


class Greedy:
    def __init__(self, rng):
        pass

    def choose(self, view):
        chances = appraise(view).after
        return max(chances, key=chances.get)
