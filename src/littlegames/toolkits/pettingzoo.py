"""A PettingZoo parallel environment over the engine."""

from random import Random
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from littlegames.mindreader import Game, Player, RandomChance, Rules
from littlegames.support.errors import needs_extra

from .environments import action_space, observation_space, rendered, state_space
from .moves import card_of, legal_actions, numbers_of, observe, payoffs

with needs_extra("rl"):
    from pettingzoo import ParallelEnv
    from pettingzoo.utils import parallel_to_aec

__all__ = ["env", "parallel_env"]

AGENTS = ("player_0", "player_1")
ByAgent = dict[str, Any]


class MindReaderEnv(ParallelEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": "mindreader_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": True,
    }

    def __init__(self, rules: Rules, render_mode: str | None, views: bool) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be None, 'ansi' or 'human', not {render_mode!r}")
        self.render_mode = render_mode
        self.possible_agents = list(AGENTS)
        self.agents: list[str] = []
        self.action_spaces: ByAgent = {agent: action_space(rules) for agent in AGENTS}
        self.observation_spaces = {agent: observation_space(rules) for agent in AGENTS}
        self.state_space = state_space(rules)
        self._views = views
        self._rng, self._seeded = Random(), False
        self._game = Game(rules, (Player(AGENTS[0]), Player(AGENTS[1])), RandomChance(self._rng))

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: object = None) -> tuple[ByAgent, ByAgent]:
        if seed is not None:
            self._rng.seed(int(seed))
            self._seeded = True
        elif not self._seeded:
            self._rng.seed()  # Otherwise copies of this environment would all deal alike.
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
            game.resign(None if all(illegal) else illegal.index(True))
        else:
            game.step(*(card_of(game.rules, action) for action in chosen))
        rewards, over = payoffs(game), game.result is not None
        self.agents = [] if over else self.agents
        if self.render_mode == "human":
            self.render()
        observations, infos = self._observe()
        ended, cut_short = dict.fromkeys(AGENTS, over), dict.fromkeys(AGENTS, False)
        return observations, dict(zip(AGENTS, rewards, strict=True)), ended, cut_short, infos

    def state(self) -> NDArray[np.float32]:
        """Both seats' observations, end to end. It shows both hands, so it is for a critic."""
        return np.array([numbers_of(view) for view in self._game.views()], np.float32).flatten()

    def render(self) -> str | None:
        return rendered(self._game, self.render_mode)

    def _observe(self) -> tuple[ByAgent, ByAgent]:
        views = dict(zip(AGENTS, self._game.views(), strict=True))
        observations = {agent: observe(view) for agent, view in views.items()}
        infos = {agent: {"view": view} if self._views else {} for agent, view in views.items()}
        return observations, infos


def parallel_env(render_mode: str | None = None, views: bool = True, **rules: Any) -> MindReaderEnv:
    """Make a PettingZoo environment in which both agents choose at once.

    Args:
        render_mode: "ansi" to have `render` return text, "human" to print each turn, or None.
        views: Whether `infos[agent]["view"]` holds each agent's `View`.
        **rules: House rules, as `Rules` takes them, such as `lives=5`.
    """
    return MindReaderEnv(Rules(**rules), render_mode, views)


def env(render_mode: str | None = None, **rules: Any) -> Any:
    """Make the environment of `parallel_env` in PettingZoo's turn-by-turn (AEC) form."""
    return parallel_to_aec(parallel_env(render_mode, **rules))
