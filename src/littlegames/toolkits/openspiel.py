"""Importing this registers the engine with OpenSpiel, as `python_mindreader`."""

from dataclasses import asdict
from typing import Any

import numpy as np

from littlegames.mindreader import Card, Rules
from littlegames.text.errors import needs_extra

from .moves import action_count, card_of, legal_actions, observation_of, observation_size, payoffs
from .position import Position

with needs_extra("rl"):
    import pyspiel

__all__ = ["NAME"]

NAME = "python_mindreader"
GAME_TYPE = pyspiel.GameType(
    short_name=NAME,
    long_name="Mind Reading Card Game",
    dynamics=pyspiel.GameType.Dynamics.SIMULTANEOUS,
    chance_mode=pyspiel.GameType.ChanceMode.EXPLICIT_STOCHASTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=2,
    min_num_players=2,
    provides_information_state_string=True,
    provides_information_state_tensor=False,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=asdict(Rules()),
)


class MindReaderGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        rules = Rules(**(params or {}))
        info = pyspiel.GameInfo(
            num_distinct_actions=action_count(rules),
            max_chance_outcomes=len(rules.kinds),
            num_players=2,
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=rules.max_turns,
        )
        super().__init__(GAME_TYPE, info, params or {})
        self.rules = rules  # A set's file is read only this once.

    def new_initial_state(self) -> "MindReaderState":
        return MindReaderState(self)

    def max_chance_nodes_in_history(self) -> int:
        """Every card is drawn at most once, and lost to a disarm at most once."""
        return 2 * sum(len(each.deck) for each in self.rules.sets)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "Observer":
        if params:
            raise ValueError(f"the observer takes no parameters, but was given {params}")
        own = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if iig_obs_type and not (iig_obs_type.public_info and iig_obs_type.private_info == own):
            raise ValueError("only one player's own observation is offered")
        return Observer(
            self.rules, perfect_recall=bool(iig_obs_type and iig_obs_type.perfect_recall)
        )


class MindReaderState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: MindReaderGame) -> None:
        super().__init__(game)
        self.position = Position(game.rules).advanced()

    def current_player(self) -> Any:
        if self.position.pool:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else pyspiel.PlayerId.SIMULTANEOUS

    def is_terminal(self) -> bool:
        return bool(self.position.game and self.position.game.result)

    def returns(self) -> list[float]:
        return payoffs(self.position.game) if self.position.game else [0.0, 0.0]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.position.odds()

    def _legal_actions(self, player: int) -> list[int]:
        return legal_actions(self.position.game, player) if self.position.game else []

    def _apply_action(self, action: int) -> None:
        if self.position.pool:
            self.position = self.position.after_pick(self._card(action))
        else:  # OpenSpiel's flat numbering of a pair of actions
            first, second = self._legal_actions(0), self._legal_actions(1)
            self._apply_actions([first[action % len(first)], second[action // len(first)]])

    def _apply_actions(self, actions: list[int]) -> None:
        self.position = self.position.after_exchange([self._card(action) for action in actions])

    def _action_to_string(self, player: int, action: int) -> str:
        if player == pyspiel.PlayerId.SIMULTANEOUS:
            return f"joint action {action}"
        return card.id if (card := self._card(action)) else "nothing"

    def _card(self, action: int) -> Card | None:
        return card_of(self.position.rules, action)

    def __str__(self) -> str:
        position = self.position
        seats = "".join(f"seat {seat}\n{memory}" for seat, memory in enumerate(position.memories))
        return f"{seats}under way: {position.played} {position.picks}"


class Observer:
    """One seat's whole memory as text, or its present view as numbers."""

    def __init__(self, rules: Rules, *, perfect_recall: bool) -> None:
        self._size = observation_size(rules)
        self._perfect_recall = perfect_recall
        self.tensor = None if perfect_recall else np.zeros(self._size, np.float32)
        self.dict = {} if perfect_recall else {"observation": self.tensor}

    def set_from(self, state: MindReaderState, player: int) -> None:
        if self.tensor is not None:
            self.tensor[:] = self._facts(state, player)

    def string_from(self, state: MindReaderState, player: int) -> str:
        if self._perfect_recall:
            return f"seat {player}\n{state.position.memories[player]}"
        return " ".join(map(str, self._facts(state, player)))

    def _facts(self, state: MindReaderState, player: int) -> list[int]:
        game = state.position.game
        return observation_of(game.view(player)) if game else [0] * self._size


pyspiel.register_game(GAME_TYPE, MindReaderGame)
