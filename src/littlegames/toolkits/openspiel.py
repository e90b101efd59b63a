"""Importing this registers the engine with OpenSpiel, as `python_mindreader`."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from random import Random
from typing import Any

from littlegames.mindreader import Card, Rules
from littlegames.mindreader.card_set import CLASSIC
from littlegames.mindreader.cards import Action
from littlegames.support.errors import needs_extra

from .moves import action_count, card_of, legal_actions, payoffs, total_of
from .observers import Memory, Observer, Present
from .position import Position, word_for
from .spiel_bots import resampler, spiel_bot

with needs_extra("rl"):
    import pyspiel

__all__ = ["NAME", "resampler", "spiel_bot"]

NAME = "python_mindreader"
"""The name to give to `pyspiel.load_game`."""

BOTH = int(pyspiel.PlayerId.SIMULTANEOUS)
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
        rules = _rules_in(params or {})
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
        """Chance picks a card once to leave its deck, and once to be discarded from a hand.

        Taking it back from the discards is one more pick, and lets it be discarded again. Taking
        it from the other hand is one more pick too. Both seats might do those on every turn.
        """
        rules = self.rules
        each_play = max(
            2 * total_of(card, Action.RECOVER) + total_of(card, Action.ROB) for card in rules.kinds
        )
        return 2 * sum(len(each.deck) for each in rules.sets) + 2 * rules.max_turns * each_play

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer | None:
        """Only a seat's own observation is offered. OpenSpiel expects None for any other."""
        if params:
            raise ValueError(f"the observer takes no parameters, but was given {params}")
        if iig_obs_type is None:
            return Present(self.rules)
        own = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if not (iig_obs_type.public_info and iig_obs_type.private_info == own):
            return None
        return Memory() if iig_obs_type.perfect_recall else Present(self.rules)

    def __reduce__(self) -> tuple[Any, ...]:
        """Pickle by the parameters, since OpenSpiel's own pickling would lose `rules`."""
        return MindReaderGame, (self.get_parameters(),)


class MindReaderState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: MindReaderGame) -> None:
        super().__init__(game)
        self.position = Position(game.rules).advanced()

    def current_player(self) -> Any:
        if self.position.pool:
            return pyspiel.PlayerId.CHANCE
        return pyspiel.PlayerId.TERMINAL if self.is_terminal() else BOTH

    def is_terminal(self) -> bool:
        return bool(self.position.game and self.position.game.result)

    def returns(self) -> list[float]:
        return payoffs(self.position.game) if self.position.game else [0.0, 0.0]

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return self.position.odds()

    def resample_from_infostate(self, seat: int, sampler: Callable[[], float]) -> "MindReaderState":
        twin = MindReaderState(self.get_game())
        twin.position = self.position.resampled(seat, Random(sampler()))
        return twin

    def legal_actions_mask(self, player: int | None = None) -> list[int]:
        player = self.current_player() if player is None else player
        if player != BOTH:
            return list(super().legal_actions_mask(player))
        # Joint actions can outnumber the cards, and OpenSpiel would write past its mask's end.
        pairs = len(self.legal_actions(BOTH))
        return [1] * pairs + [0] * (self.num_distinct_actions() - pairs)

    def _legal_actions(self, player: int) -> list[int]:
        if player == BOTH:
            return list(range(len(self._pairs())))
        return legal_actions(self.position.game, player) if self.position.game else []

    def _apply_action(self, action: int) -> None:
        if self.position.pool:
            self.position = self.position.after_pick(self._card(action))
        else:
            self._apply_actions(self._pair(action))

    def _apply_actions(self, actions: Sequence[int]) -> None:
        self.position = self.position.after_exchange([self._card(action) for action in actions])

    def _action_to_string(self, player: int, action: int) -> str:
        if player == BOTH:
            return " against ".join(word_for(self._card(each)) for each in self._pair(action))
        return word_for(self._card(action))

    def _pairs(self) -> list[tuple[int, int]]:
        """The legal pairs of actions, in the order in which OpenSpiel numbers joint actions."""
        if self.current_player() != BOTH:
            raise ValueError("the seats have no move here")
        firsts, seconds = self._legal_actions(0), self._legal_actions(1)
        return [(first, second) for second in seconds for first in firsts]

    def _pair(self, joint: int) -> tuple[int, int]:
        pairs = self._pairs()
        if not 0 <= joint < len(pairs):
            raise ValueError(f"a joint action here is from 0 to {len(pairs) - 1}, not {joint}")
        return pairs[joint]

    def _card(self, action: int) -> Card | None:
        return card_of(self.position.rules, action)

    def __str__(self) -> str:
        position = self.position
        seats = "".join(f"seat {seat}\n{memory}" for seat, memory in enumerate(position.memories))
        return f"{seats}under way: {position.played} {position.picks}"


def _rules_in(params: dict[str, Any]) -> Rules:
    """The rules in OpenSpiel's parameters. Those hold no lists, so two sets are `first|second`."""
    cards = params.get("cards", CLASSIC)
    if not _fits_game_string(cards):
        raise ValueError(
            f"cards={cards!r:.80} would not read back from OpenSpiel's game string; "
            "give a deck's name, or a path with no comma, equals sign or stray bracket"
        )
    if len(sets := cards.split("|")) > 2:
        raise ValueError(f"cards names one deck, or one for each seat, not {len(sets)}")
    return Rules(**params | {"cards": sets})


def _fits_game_string(cards: str) -> bool:
    try:
        return bool(pyspiel.game_parameters_from_string(f"game(cards={cards})")["cards"] == cards)
    except (KeyError, pyspiel.SpielError):
        return False


pyspiel.register_game(GAME_TYPE, MindReaderGame)
