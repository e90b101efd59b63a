"""The levels' scores, 20,000 games each. Any weights files named also play `hard`."""

import sys
from functools import partial
from pathlib import Path

import habits
import numpy as np
from matches import outcomes, score

from littlegames.bots.networks.layers import load
from littlegames.lab.playing.batched_levels import Easy, Hard, Normal, Psychic, Trained
from littlegames.mindreader import Rules

HOUSE_RULES = [
    *({}, {"tie_effects": True}, {"lives": 5}, {"lives": 20}),
    *({"basics": 1, "specials": 1}, {"basics": 6, "specials": 1}, {"basics": 6, "specials": 6}),
    *(
        {"basics": 12, "specials": 12},
        {"basics": 0},
        {"specials": 0},
        {"basics": 6, "specials": 0},
        {"basics": 2, "specials": 2},
    ),
]


def row(name, *scores):
    print(f"| {name} | {' | '.join(scores)} |", flush=True)


def against(habit, level):
    return outcomes(level, partial(habits.Habitual, habit=habit))


for level in (Normal, Hard, Psychic):
    row(f"{level.__name__} against random", score(outcomes(level, Easy)))
for other in (Normal, Hard):
    row(f"Psychic against {other.__name__}", score(outcomes(Psychic, other)))
for path in sys.argv[1:]:
    row(f"Hard against {path}", score(outcomes(Hard, partial(Trained, layers=load(Path(path))))))
for rules in HOUSE_RULES:
    row(f"Hard against Normal, {rules}", score(outcomes(Hard, Normal, Rules(**rules))))

row("Habit", "Psychic", "Hard")
for group in (habits.LISTED, habits.TALLIED, habits.FOREIGN, habits.FRESH):
    played = {
        name: [against(habit, level) for level in (Psychic, Hard)] for name, habit in group.items()
    }
    for name, pair in played.items():
        row(name, *map(score, pair))
    row(
        "**Together**",
        *(score(np.concatenate(side)) for side in zip(*played.values(), strict=True)),
    )

for name, habit in habits.LISTED.items():
    row(f"{name}, then turns: games 6 to 10", score(against(habits.turning(habit), Psychic)[:, 5:]))
