"""Steps a second of the environments on one core, beside OpenSpiel's native crazy_eights.

Every step brings an observation and a mask, and the time includes choosing a random legal action.
Needs the lab and rl extras.
"""

import time
from functools import partial

import gymnasium
import numpy as np
from speed import openspiel

from littlegames.toolkits.gymnasium import ID

ROUNDS, ENVIRONMENTS = 4, 1_024


def vector(opponent, steps):
    """A step that only deals the next game takes its time, but is not counted."""
    envs = gymnasium.make_vec(ID, num_envs=ENVIRONMENTS, opponent=opponent)
    seen, _ = envs.reset(seed=1)
    rng, played, ended = np.random.default_rng(1), 0, np.zeros(ENVIRONMENTS, bool)
    start = time.perf_counter()
    for _ in range(steps):
        played += ENVIRONMENTS - np.count_nonzero(ended)
        masks = seen["action_mask"]
        actions = (masks + rng.random(masks.shape, np.float32)).argmax(axis=1)
        seen, _, ended, _, _ = envs.step(actions)
    return played / (time.perf_counter() - start)


def plain(steps):
    env = gymnasium.make(ID, opponent="random")
    seen, _ = env.reset(seed=1)
    start = time.perf_counter()
    for _ in range(steps):
        seen, _, ended, _, _ = env.step(env.action_space.sample(seen["action_mask"]))
        if ended:
            seen, _ = env.reset()
    return steps / (time.perf_counter() - start)


def main():
    measures = {
        "crazy_eights": partial(openspiel, "crazy_eights", 10_000),
        "vector, random": partial(vector, "random", 3_000),
        **{f"vector, {level}": partial(vector, level, 200) for level in ("normal", "hard")},
        "vector, psychic": partial(vector, "psychic", 100),
        "plain, random": partial(plain, 5_000),
    }
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(ROUNDS)]
    best = {name: max(rates[name] for rates in rounds) for name in measures}
    for name, rate in best.items():
        print(f"{name:18}{rate:>12,.0f} a second{rate / best['crazy_eights']:>8.2f} times")


if __name__ == "__main__":
    main()
