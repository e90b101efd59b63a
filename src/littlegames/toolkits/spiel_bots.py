"""Our players as OpenSpiel bots, and what its own ISMCTS needs."""

from collections.abc import Callable
from random import Random
from typing import Any

from littlegames.bots import make_bot
from littlegames.mindreader import Bot
from littlegames.support.errors import needs_extra

from .moves import action_of

with needs_extra("rl"):
    import pyspiel


def spiel_bot(player: str, seat: int, seed: int | None = None) -> Any:
    """A `pyspiel.Bot` for one seat, from a level's name or "path/to/file.py:ClassName"."""
    if seat not in (0, 1):
        raise ValueError(f"seat must be 0 or 1, not {seat!r}")
    return SpielBot(make_bot(player, Random(seed)), seat)


def resampler(seed: int | None = None) -> Callable[[Any, int], Any]:
    """Make a function for `ISMCTSBot.set_resampler`, which deals the hidden cards afresh.

    ISMCTS needs it because OpenSpiel's turn-based form of a game cannot do that itself.
    """
    rng = Random(seed)

    def resample(state: Any, seat: int) -> Any:
        if seat != state.current_player():
            raise ValueError("the turn-based form is resampled only for the seat that is to move")
        twin = state.get_game().new_initial_state()
        # At seat 1's move the last action is seat 0's secret choice, so that is made anew.
        history = state.history()[:-1] if seat == 1 else state.history()
        for action in history:
            twin.apply_action(action)
        inner = twin.simultaneous_game_state()
        inner.position = inner.position.resampled(seat, rng)
        if seat:
            twin.apply_action(rng.choice(twin.legal_actions()))
        return twin

    return resample


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """Shows a bot its seat's view and nothing more, in the game or its turn-based form."""

    def __init__(self, bot: Bot, seat: int) -> None:
        super().__init__()
        self._bot, self._seat = bot, seat
        self._last_state: Any = None

    def player_id(self) -> int:
        return self._seat

    def restart(self) -> None:
        self._tell_the_result()

    def restart_at(self, state: Any) -> None:
        self._tell_the_result()

    def step(self, state: Any) -> int:
        if isinstance(state, pyspiel.TurnBasedSimultaneousState):
            state = state.simultaneous_game_state()
        if not (hasattr(state, "position") and state.is_simultaneous_node()):
            raise ValueError("this bot moves only at the exchanges of python_mindreader")
        self._tell_the_result()
        self._last_state = state
        view = state.position.game.view(self._seat)
        return action_of(view.rules, self._bot.choose(view) if view.legal else None)

    def _tell_the_result(self) -> None:
        """Call the bot's `game_over` if the last game has ended.

        OpenSpiel never tells a bot that. But it goes on playing in the state that it last passed to
        `step`, so that state holds the result.
        """
        state, self._last_state = self._last_state, None
        if state and state.position.game.result and hasattr(self._bot, "game_over"):
            self._bot.game_over(state.position.game.view(self._seat))
