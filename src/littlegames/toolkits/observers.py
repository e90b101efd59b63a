"""What OpenSpiel may read of a state, from one seat. The members' names are OpenSpiel's."""

from typing import Any, NoReturn

import numpy as np

from littlegames.mindreader import Rules

from .moves import numbers_of, observation_size


class Present:
    """The observation: a seat's view as numbers, which are zeros during the deal."""

    def __init__(self, rules: Rules) -> None:
        self.tensor = np.zeros(observation_size(rules), np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: Any, player: int) -> None:
        self.tensor[:] = self._numbers(state, player)

    def string_from(self, state: Any, player: int) -> str:
        return " ".join(map(str, self._numbers(state, player)))

    def _numbers(self, state: Any, player: int) -> list[int]:
        game, seat = state.position.game, _seat(player)
        return numbers_of(game.view(seat)) if game else [0] * len(self.tensor)


class Memory:
    """The information state: all that a seat has seen, as text only."""

    tensor = None

    @property
    def dict(self) -> NoReturn:
        """Raise, because OpenSpiel would silently build an empty tensor from an empty one."""
        raise NotImplementedError(
            "this game has no information-state tensor: use information_state_string, "
            "or observation_tensor, which forgets the order of play"
        )

    def set_from(self, state: Any, player: int) -> None:
        pass

    def string_from(self, state: Any, player: int) -> str:
        return f"seat {player}\n{state.position.memories[_seat(player)]}"


Observer = Present | Memory


def _seat(player: int) -> int:
    if player not in (0, 1):
        raise ValueError(f"only seats 0 and 1 observe, not {player}")
    return player
