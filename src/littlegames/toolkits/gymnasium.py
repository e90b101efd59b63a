"""Importing this registers `littlegames/MindReader-v0`: one agent against any player."""

from collections.abc import Callable
from functools import partial
from random import Random
from typing import Any

from numpy.typing import NDArray

from littlegames.bots import make_bot
from littlegames.mindreader import Bot, Card, Game, Player, RandomChance, Rules
from littlegames.support.errors import needs_extra

from .environments import action_space, observation_space, rendered
from .moves import Observation, card_of, legal_actions, observe, payoffs

with needs_extra("rl"):
    import gymnasium

__all__ = ["ID"]

ID = "littlegames/MindReader-v0"
"""The name to give to `gymnasium.make` or `gymnasium.make_vec`."""

AGENT, OPPONENT = range(2)  # their seats
Info = dict[str, Any]


class MindReaderEnv(gymnasium.Env[Observation, int]):
    metadata = {"render_modes": ["ansi", "human"], "render_fps": 1}  # noqa: RUF012 (Gymnasium's own)

    def __init__(
        self,
        opponent: str | Callable[[Random], Bot] = "random",
        render_mode: str | None = None,
        **rules: Any,
    ) -> None:
        if not (isinstance(opponent, str) or callable(opponent)):
            raise TypeError(f"opponent must be a player's name or a bot class, not {opponent!r}")
        self._rules = Rules(**rules)
        self.action_space = action_space(self._rules)
        self.observation_space = observation_space(self._rules)
        self.render_mode = render_mode
        self._make_opponent = partial(make_bot, opponent) if isinstance(opponent, str) else opponent
        self._opponent_rng = Random()
        self._opponent = self._make_opponent(self._opponent_rng)
        self._game: Game | None = None

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Observation, Info]:
        """Deal. The opponent remembers earlier games, back to the last reset with a seed."""
        super().reset(seed=seed)
        for_deal, for_bot = self.np_random.integers(2**63, size=2).tolist()
        self._opponent_rng.seed(for_bot)
        if seed is not None:
            self._opponent = self._make_opponent(self._opponent_rng)
        players = Player("agent"), Player("opponent")
        self._game = Game(self._rules, players, RandomChance(Random(for_deal)))
        return self._observe(), {}

    def step(self, action: int) -> tuple[Observation, float, bool, bool, Info]:
        """Play an exchange. As in PettingZoo, an illegal action loses the game."""
        game = self._dealt()
        if game.result:
            raise gymnasium.error.ResetNeeded("the game is over: call reset()")
        if int(action) in legal_actions(game, AGENT):
            game.step(card_of(self._rules, int(action)), self._reply(game))
        else:
            game.resign(AGENT)
        if game.result and hasattr(self._opponent, "game_over"):
            self._opponent.game_over(game.view(OPPONENT))
        return self._observe(), payoffs(game)[AGENT], game.result is not None, False, {}

    def action_masks(self) -> NDArray[Any]:
        """Whether each action is legal, under the name that sb3-contrib looks for."""
        return observe(self._dealt().view(AGENT))["action_mask"].astype(bool)

    def render(self) -> Any:
        return rendered(self._dealt(), self.render_mode)

    def _dealt(self) -> Game:
        if self._game is None:
            raise gymnasium.error.ResetNeeded("no game is dealt: call reset()")
        return self._game

    def _reply(self, game: Game) -> Card | None:
        view = game.view(OPPONENT)
        return self._opponent.choose(view) if view.legal else None

    def _observe(self) -> Observation:
        if self.render_mode == "human":
            self.render()
        return observe(self._dealt().view(AGENT))


gymnasium.register(
    ID,
    entry_point=f"{__name__}:MindReaderEnv",
    vector_entry_point=f"{__package__}.vector:MindReaderVectorEnv",
    # Each of these checks would wrap the environment, and a wrapper hides `action_masks`.
    order_enforce=False,
    disable_env_checker=True,
)
