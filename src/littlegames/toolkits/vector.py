"""Many Gymnasium environments at once, on the compiled kernel."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from littlegames.bots.facts import NO_CARD
from littlegames.bots.levels import BUILT_IN
from littlegames.mindreader import Rules
from littlegames.support.errors import BadInputError, needs_extra
from littlegames.support.numbers import whole_number

from .environments import action_space, observation_space
from .moves import Observation, is_extended

with needs_extra("rl"):
    from gymnasium.error import ResetNeeded
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space

with needs_extra("lab"):
    from littlegames.lab.kernels.episodes import OPPONENT, Episodes
    from littlegames.lab.playing.batched_levels import BATCHED, Easy

Array = NDArray[Any]
Info = dict[str, Any]
Seed = int | Sequence[int | None] | None
# Added to a lane's seed at each reset. It is large, so that no lane reaches its neighbour's seed.
NEXT_DEAL = 2**40
ADVICE = 'pass vectorization_mode="sync" to use the ordinary engine'


class MindReaderVectorEnv(VectorEnv[Observation, Array, Array]):
    metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        opponent: str = "random",
        render_mode: None = None,
        max_episode_steps: int | None = None,
        **rules: Any,
    ) -> None:
        house_rules = Rules(**rules)
        _check(opponent, render_mode, house_rules)
        self.num_envs = whole_number("num_envs", num_envs, 1)
        self.single_action_space = action_space(house_rules)
        self.single_observation_space = observation_space(house_rules)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self._episodes = Episodes(house_rules, num_envs, extended=is_extended(house_rules))
        self._opponent = BATCHED[opponent](num_envs)
        self._step_limit = _step_limit(max_episode_steps)
        self._steps = np.zeros(num_envs, np.int64)  # in each lane's episode
        self._seeds: Array | None = None  # the seed of each lane's last reset

    def reset(self, *, seed: Seed = None, options: Info | None = None) -> tuple[Observation, Info]:
        """Deal in every environment, or in those of `options["reset_mask"]`."""
        episodes, given = self._episodes, self._seed_for_each(seed)
        lanes = episodes.lanes
        if options and "reset_mask" in options:
            self._require_deal()
            lanes = lanes[self._one_each(options["reset_mask"], np.bool_, "reset_mask")]
        if self._seeds is None:
            self._seeds = self.np_random.integers(2**62, size=self.num_envs)
        if given[0] is not None:
            super().reset(seed=int(given[0]))
        seeded = [lane for lane in lanes.tolist() if given[lane] is not None]
        self._seeds[lanes] += NEXT_DEAL
        self._seeds[seeded] = [int(given[lane]) % 2**63 for lane in seeded]
        self._opponent.forget(np.array(seeded, np.int64))
        self._steps[lanes] = 0
        episodes.reset(lanes, self._seeds[lanes])
        # A level that learns must be told that any game in play is over.
        nothing, ended = np.full(len(lanes), NO_CARD), np.ones(len(lanes), bool)
        self._opponent.see(lanes, episodes.observe(lanes)[OPPONENT], nothing, nothing, ended)
        return self._observe(), {}

    def step(self, actions: Array) -> tuple[Observation, Array, Array, Array, Info]:
        self._require_deal()
        actions = self._one_each(actions, np.int64, "actions")
        _, rewards, ended = self._episodes.progress
        self._steps = np.where(ended, 0, self._steps + 1)
        truncated = self._steps >= self._step_limit
        if isinstance(self._opponent, Easy):
            self._episodes.advance(actions)
        else:
            self._advance_against_level(actions, truncated)
        terminated = ended.copy()
        ended |= truncated  # so that the next step deals again
        return self._observe(), rewards.copy(), terminated, truncated, {}

    def action_masks(self) -> Array:
        """Whether each action is legal, a row for each environment."""
        self._require_deal()
        return self._observe()["action_mask"].astype(bool)

    def _advance_against_level(self, actions: Array, truncated: Array) -> None:
        episodes, progress = self._episodes, self._episodes.progress
        lanes = episodes.lanes[~progress.ended]
        facts = episodes.observe(lanes)[OPPONENT]
        mixes = self._opponent.mix(lanes, facts)
        replies = np.full(self.num_envs, NO_CARD)
        replies[lanes] = episodes.choose(lanes, np.stack([mixes, mixes]))[OPPONENT]
        episodes.advance(actions, replies)
        over = progress.ended | truncated
        self._opponent.see(lanes, facts, replies[lanes], progress.played[lanes], over[lanes])

    def _seed_for_each(self, seed: Seed) -> Sequence[Any]:
        """As in Gymnasium's own vectors, a single seed counts upwards, and any may be None."""
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, int | np.integer):
            return range(int(seed), int(seed) + self.num_envs)
        if len(seed) != self.num_envs:
            raise ValueError(
                f"give a seed for each of {self.num_envs} environments, not {len(seed)}"
            )
        return seed

    def _one_each(self, given: Any, kind: type[np.generic], name: str) -> Array:
        """Check that `given` has one value for each environment. The kernel checks no bounds."""
        values = np.asarray(given)
        if values.shape != (self.num_envs,) or not np.can_cast(values.dtype, kind, "same_kind"):
            raise ValueError(
                f"{name} must be {self.num_envs} of {kind.__name__}, one for each environment, "
                f"not {values.dtype} of shape {values.shape}"
            )
        return values.astype(kind)

    def _require_deal(self) -> None:
        if self._seeds is None:
            raise ResetNeeded("no game is dealt: call reset()")

    def _observe(self) -> Observation:
        numbers, masks = self._episodes.seen()
        return {"observation": numbers, "action_mask": masks}


def _step_limit(max_episode_steps: int | None) -> float:
    """As for `gymnasium.make`, None and -1 set no limit."""
    if max_episode_steps is None or max_episode_steps == -1:
        return np.inf
    return whole_number("max_episode_steps", max_episode_steps, 1)


def _check(opponent: object, render_mode: object, rules: Rules) -> None:
    if not isinstance(opponent, str) or opponent not in BUILT_IN:
        levels = ", ".join(BUILT_IN)
        raise BadInputError(f"the kernel plays {levels}, not {opponent!r}; for a bot, {ADVICE}")
    if render_mode is not None:
        raise BadInputError(f"the kernel does not render; {ADVICE}")
    for card in rules.kinds:
        if card.has_own_code:
            raise BadInputError(f"{card.name} has code of its own, unknown to the kernel; {ADVICE}")
