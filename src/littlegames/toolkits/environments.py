"""What the Gymnasium and PettingZoo environments share: their spaces, and how they look."""

from typing import Any

import numpy as np

from littlegames.mindreader import Game, Rules, wording
from littlegames.support.errors import needs_extra

from .moves import action_count, observation_size

with needs_extra("rl"):
    from gymnasium import spaces

BOUND = 4_096  # beyond any count of cards or turns, and any one blow; only healing can pass it


def action_space(rules: Rules) -> Any:
    return spaces.Discrete(action_count(rules))


def observation_space(rules: Rules) -> Any:
    bound = max(
        BOUND, rules.lives + rules.max_turns * max(card.figures.heal for card in rules.kinds)
    )
    numbers = spaces.Box(-bound, bound, (observation_size(rules),), np.float32)
    mask = spaces.Box(0, 1, (action_count(rules),), np.int8)
    return spaces.Dict({"observation": numbers, "action_mask": mask})


def state_space(rules: Rules) -> Any:
    """Both seats' observations, end to end."""
    return spaces.flatten_space(spaces.Tuple([observation_space(rules)["observation"]] * 2))


def rendered(game: Game, render_mode: str | None) -> str | None:
    """The last exchange and the lives: printed for "human", and returned for "ansi"."""
    names = [player.name for player in game.players]
    lines = [wording.tell_reveal(turn, names) for turn in game.turns[-1:]]
    lines += [", ".join(f"{player.name}: {player.life} lives" for player in game.players)]
    if render_mode == "human":
        print(*lines, sep="\n")
    return "\n".join(lines) if render_mode == "ansi" else None
