"""Whether the strength that `history` gives is true, and how soon it places a player.

python benchmarks/placing.py [usual] [others] [--games N]
"""

import argparse
from functools import partial
from random import Random

import habits
import numpy as np
from honesty import HABITS, Habitual
from matches import outcomes

from littlegames.bots import make_bot
from littlegames.bots.coach.judging import appraise
from littlegames.history.strength import LEVEL_SCORES, strength
from littlegames.history.summaries import JUDGED, summarise
from littlegames.lab.playing.batched_levels import Easy, Hard, Normal
from littlegames.lab.statistics.tally import WINNER
from littlegames.mindreader import Game, RandomChance, Rules
from littlegames.records import record_of

# Each player twice: to play one game at a time, and to play the many that give its true score.
BATCHED = {
    "easy": Easy,
    "normal": Normal,
    "hard": Hard,
    "attacker": partial(habits.Habitual, habit=habits.LISTED["favours attacks"]),
}
SIZES, SAMPLES = (5, 10, 20, JUDGED), 200


def make(name, rng):
    return Habitual(rng, HABITS["attack"]) if name == "attacker" else make_bot(name, rng)


def played(name, against, rules, games, resigns_below):
    rng = Random(f"{name} {against}")
    bots, game = (make(name, rng), make(against, rng)), Game(rules, chance=RandomChance(rng))
    for _ in range(games):
        while not game.result:
            views = game.views()
            if resigns_below and appraise(views[0]).chance < resigns_below:
                game.resign(0)
            else:
                seats = zip(bots, views, strict=True)
                game.step(*(bot.choose(view) if view.legal else None for bot, view in seats))
        if against == "psychic":
            bots[1].game_over(game.view(1))
        yield summarise(record_of(game) | {"seats": ["bot", against]}, 0)
        game.deal()


def measure(name, games, against="hard", resigns_below=0, **settings):
    """Histories of each size are drawn, with replacement, from one pool of games."""
    rules, rng = Rules(**settings), Random(1)
    winners = outcomes(BATCHED[name], Hard, rules, matches=400)[..., WINNER]
    truth = np.array([1, 0, 0.5])[winners].mean()
    pool = [game for game in played(name, against, rules, games, resigns_below) if game["counts"]]
    covered, placed = [], []
    for size in SIZES:
        estimates = [strength(rng.choices(pool, k=size)) for _ in range(SAMPLES)]
        covered.append(np.mean([each["ci95"][0] <= truth <= each["ci95"][1] for each in estimates]))
        placed.append(np.mean([nearest(each["score"]) == name for each in estimates]))
    score = np.mean([each["score"] for each in estimates])
    reach = np.mean([each["ci95"][1] - each["score"] for each in estimates])
    case = f"{against} {settings or ''}"
    if resigns_below:
        case += f"resigning below {resigns_below}"
    cells = [name, case, f"{truth:.1%}", f"{score:.1%} ± {100 * reach:.0f}", percents(covered)]
    if name in LEVEL_SCORES and not settings:
        cells.append(percents(placed))
    print(f"| {' | '.join(cells)} |", flush=True)


def nearest(score):
    return min(LEVEL_SCORES, key=lambda level: abs(LEVEL_SCORES[level] - score))


def percents(shares):
    return ", ".join(f"{share:.0%}" for share in shares)


def usual(games):
    for name in BATCHED:
        measure(name, games)


def others(games):
    for name in ("easy", "normal"):
        for against in ("psychic", "easy"):
            measure(name, games, against)
        for case in ({"resigns_below": 0.1}, {"lives": 5}, {"lives": 20}, {"cards": "brawler"}):
            measure(name, games, **case)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (usual, others)}
    parser = argparse.ArgumentParser()
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--games", type=int, default=240)
    args = parser.parse_args()
    print(
        f"Player, case, true score, estimate; by {SIZES} games: truth covered, nearest level right"
    )
    for part in args.parts:
        parts[part](args.games)
