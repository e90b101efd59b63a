"""What the Gymnasium and PettingZoo environments share: their spaces, and how they look."""

from typing import Any

import numpy as np

from littlegames.mindreader import Card, Game, Player, Rules, wording
from littlegames.mindreader.cards import COUNTERS, Action
from littlegames.mindreader.cards.resolve import MOST_OF_A_COUNTER
from littlegames.support.errors import needs_extra

from .moves import action_count, observation_size, total_of

with needs_extra("rl"):
    from gymnasium import spaces

BOUND = 4_096  # beyond any count of cards or turns; only lives can pass it


def action_space(rules: Rules) -> Any:
    return spaces.Discrete(action_count(rules))


def observation_space(rules: Rules) -> Any:
    bound = max(BOUND, _most_lives(rules), _most_lives_lost_at_once(rules))
    numbers = spaces.Box(-bound, bound, (observation_size(rules),), np.float32)
    mask = spaces.Box(0, 1, (action_count(rules),), np.int8)
    return spaces.Dict({"observation": numbers, "action_mask": mask})


def _most_lives(rules: Rules) -> int:
    return rules.lives + rules.max_turns * max(total_of(card, Action.HEAL) for card in rules.kinds)


def _most_lives_lost_at_once(rules: Rules) -> int:
    """Lives cannot fall further below 0 than this, because the game ends when they get there."""
    all_cards = sum(len(each.deck) for each in rules.sets)  # One hand may come to hold them all.

    def hardest_blow(card: Card) -> int:
        bonuses = [each for each in card.clauses if each.action == Action.DAMAGE_PER_DISCARD]
        return total_of(card, Action.DAMAGE) + sum(all_cards // each.amount for each in bonuses)

    power, poison = MOST_OF_A_COUNTER, 1
    own_cost = max(total_of(card, Action.LOSE_LIVES) for card in rules.kinds)
    return max(map(hardest_blow, rules.kinds)) + power + poison + own_cost


def state_space(rules: Rules) -> Any:
    """Both seats' observations, end to end."""
    return spaces.flatten_space(spaces.Tuple([observation_space(rules)["observation"]] * 2))


def rendered(game: Game, render_mode: str | None) -> str | None:
    """The last exchange, lives and counters: printed for "human", and returned for "ansi"."""
    names = [player.name for player in game.players]
    lines = [wording.tell_reveal(turn, names) for turn in game.turns[-1:]]
    lines += [", ".join(map(_tell_player, game.players))]
    if render_mode == "human":
        print(*lines, sep="\n")
    return "\n".join(lines) if render_mode == "ansi" else None


def _tell_player(player: Player) -> str:
    counters = [f"{n} {name}" for name, n in zip(COUNTERS, player.counters, strict=True) if n]
    lives = f"{player.name}: {player.life} lives"
    return f"{lives} ({', '.join(counters)})" if counters else lives
