"""Many Gymnasium environments at once, on the compiled kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from littlegames.bots.facts import NO_CARD
from littlegames.bots.levels import BUILT_IN
from littlegames.mindreader import Rules
from littlegames.support.errors import BadInputError, needs_extra

from .environments import action_space, observation_space
from .moves import Observation

with needs_extra("rl"):
    from gymnasium.error import ResetNeeded
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

with needs_extra("lab"):
    from littlegames.lab.kernels.episodes import OPPONENT, Episodes
    from littlegames.lab.playing.batched_levels import BATCHED, Batched, Easy

Array = NDArray[Any]
Info = dict[str, Any]
ADVICE = 'pass vectorization_mode="sync" to use the ordinary engine'


class MindReaderVectorEnv(VectorEnv[Observation, Array, Array]):
    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self, num_envs: int = 1, opponent: str = "random", render_mode: None = None, **rules: Any
    ) -> None:
        house_rules = Rules(**rules)
        _check(num_envs, opponent, render_mode, house_rules)
        self.num_envs = num_envs
        self.single_action_space = action_space(house_rules)
        self.single_observation_space = observation_space(house_rules)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._episodes = Episodes(house_rules, num_envs)
        self._level = BATCHED[opponent]
        self._opponent: Batched | None = None  # until the first reset

    def reset(
        self, *, seed: int | Sequence[int] | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        """Deal in every environment, or in those of `options["reset_mask"]`."""
        episodes = self._episodes
        lanes, seeds = episodes.lanes, self._seeds(seed)
        if options and "reset_mask" in options:
            self._dealt()
            lanes = lanes[self._one_each(options["reset_mask"], np.bool_, "reset_mask")]
        elif seed is not None or self._opponent is None:
            self._opponent = self._level(self.num_envs)
        episodes.reset(lanes, seeds[lanes])
        # A level that learns must be told that any game in play is over.
        nothing, ended = np.full(len(lanes), NO_CARD), np.ones(len(lanes), bool)
        self._dealt().see(lanes, episodes.observe(lanes)[OPPONENT], nothing, nothing, ended)
        return self._observe(), {}

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Info]:
        opponent, actions = self._dealt(), self._one_each(actions, np.int64, "actions")
        if isinstance(opponent, Easy):
            self._episodes.advance(actions)
        else:
            self._advance_against(opponent, actions)
        _, rewards, ended = self._episodes.progress
        return self._observe(), rewards.copy(), ended.copy(), np.zeros_like(ended), {}

    def action_masks(self) -> Array:
        """Whether each action is legal, a row for each environment."""
        self._dealt()
        return self._observe()["action_mask"].astype(bool)

    def _advance_against(self, opponent: Batched, actions: Array) -> None:
        episodes, progress = self._episodes, self._episodes.progress
        lanes = episodes.lanes[~progress.ended]
        facts = episodes.observe(lanes)[OPPONENT]
        mixes = opponent.mix(lanes, facts)
        replies = np.full(self.num_envs, NO_CARD)
        replies[lanes] = episodes.choose(lanes, np.stack([mixes, mixes]))[OPPONENT]
        episodes.advance(actions, replies)
        opponent.see(lanes, facts, replies[lanes], progress.played[lanes], progress.ended[lanes])

    def _seeds(self, seed: int | Sequence[int] | None) -> Array:
        """One for each lane. As in Gymnasium's own vectors, a single seed counts upwards."""
        if seed is None:
            return self.np_random.integers(2**63, size=self.num_envs)
        if isinstance(seed, int | np.integer):
            seed = range(int(seed), int(seed) + self.num_envs)
        seeds = self._one_each([int(each) % 2**63 for each in seed], np.int64, "seed")
        super().reset(seed=int(seed[0]))
        return seeds

    def _one_each(self, given: Any, kind: type[np.generic], name: str) -> Array:
        """The kernel checks no index, so nothing else may reach it."""
        values = np.asarray(given)
        if values.shape != (self.num_envs,) or not np.can_cast(values.dtype, kind, "same_kind"):
            raise ValueError(
                f"{name} must be {self.num_envs} of {kind.__name__}, one for each environment, "
                f"not {values.dtype} of shape {values.shape}"
            )
        return values.astype(kind)

    def _dealt(self) -> Batched:
        """The opponent, who sits down at the first deal."""
        if self._opponent is None:
            raise ResetNeeded("no game is dealt: call reset()")
        return self._opponent

    def _observe(self) -> Observation:
        numbers, masks = self._episodes.seen()
        return {"observation": numbers, "action_mask": masks}


def _check(num_envs: int, opponent: object, render_mode: object, rules: Rules) -> None:
    if num_envs < 1:
        raise BadInputError(f"num_envs must be at least 1, not {num_envs}")
    if not isinstance(opponent, str) or opponent not in BUILT_IN:
        levels = ", ".join(BUILT_IN)
        raise BadInputError(f"the kernel plays {levels}, not {opponent!r}; for a bot, {ADVICE}")
    if render_mode is not None:
        raise BadInputError(f"the kernel does not render; {ADVICE}")
    for card in rules.kinds:
        if card.has_own_code:
            raise BadInputError(f"{card.name} has code of its own, unknown to the kernel; {ADVICE}")
