"""A PettingZoo parallel environment over the engine."""

from random import Random
from typing import Any, ClassVar

import numpy as np

from littlegames.mindreader import Game, Player, RandomChance, Rules, wording
from littlegames.text.errors import needs_extra

from .moves import action_count, card_of, legal_actions, observation_of, observation_size, payoffs

with needs_extra("rl"):
    from gymnasium import spaces
    from pettingzoo import ParallelEnv
    from pettingzoo.utils import parallel_to_aec

__all__ = ["env", "parallel_env"]

AGENTS = ("player_0", "player_1")
BOUND = 4_096  # beyond any count of lives or turns that the classic cards allow
ByAgent = dict[str, Any]


class MindReaderEnv(ParallelEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "mindreader_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": True,
    }

    def __init__(self, rules: Rules, render_mode: str | None = None) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.action_spaces: ByAgent = {
            agent: spaces.Discrete(action_count(rules)) for agent in AGENTS
        }
        self.observation_spaces = {agent: _observation_space(rules) for agent in AGENTS}
        self._rng = Random()
        self._game = Game(rules, (Player(AGENTS[0]), Player(AGENTS[1])), RandomChance(self._rng))

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[ByAgent, ByAgent]:
        if seed is not None:
            self._rng.seed(int(seed))
        self._game.deal()
        self.agents = list(AGENTS)
        return self._observe()

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        """Play an exchange. As is usual in PettingZoo, an illegal action loses the game."""
        if not self.agents:
            raise RuntimeError("no game is in play: call reset()")
        game, chosen = self._game, [int(actions[agent]) for agent in AGENTS]
        illegal = [action not in legal_actions(game, seat) for seat, action in enumerate(chosen)]
        if any(illegal):
            rewards = [float(illegal[1 - seat] - illegal[seat]) for seat in (0, 1)]
            if not all(illegal):
                game.resign(illegal.index(True))
        else:
            game.step(*(card_of(game.rules, action) for action in chosen))
            rewards = payoffs(game)
        over = any(illegal) or game.result is not None
        self.agents = [] if over else self.agents
        if self.render_mode == "human":
            self.render()
        observations, infos = self._observe()
        ended, cut_short = dict.fromkeys(AGENTS, over), dict.fromkeys(AGENTS, False)
        return observations, dict(zip(AGENTS, rewards, strict=True)), ended, cut_short, infos

    def render(self) -> str | None:
        lines = [wording.tell_reveal(turn, AGENTS) for turn in self._game.turns[-1:]]
        lines += [", ".join(f"{player.name}: {player.life} lives" for player in self._game.players)]
        if self.render_mode == "human":
            print(*lines, sep="\n")
        return "\n".join(lines) if self.render_mode == "ansi" else None

    def close(self) -> None:
        pass

    def _observe(self) -> tuple[ByAgent, ByAgent]:
        observations, infos = {}, {}
        for seat, agent in enumerate(AGENTS):
            view = self._game.view(seat)
            mask = np.zeros(action_count(view.rules), np.int8)
            mask[legal_actions(self._game, seat)] = 1
            facts = np.array(observation_of(view), np.float32)
            observations[agent] = {"observation": facts, "action_mask": mask}
            infos[agent] = {"view": view}
        return observations, infos


def _observation_space(rules: Rules) -> Any:
    bound = max(BOUND, rules.lives + rules.max_turns * max(card.heals for card in rules.kinds))
    facts = spaces.Box(-bound, bound, (observation_size(rules),), np.float32)
    mask = spaces.Box(0, 1, (action_count(rules),), np.int8)
    return spaces.Dict({"observation": facts, "action_mask": mask})


def parallel_env(render_mode: str | None = None, **rules: Any) -> MindReaderEnv:
    """Make the environment. House rules are keyword arguments."""
    return MindReaderEnv(Rules(**rules), render_mode)


def env(render_mode: str | None = None, **rules: Any) -> Any:
    """The same in PettingZoo's turn-by-turn (AEC) form."""
    return parallel_to_aec(parallel_env(render_mode, **rules))
