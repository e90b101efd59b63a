"""A bot from a file at the console, where its first fault ends the sitting."""

from collections.abc import Callable
from contextlib import ExitStack
from random import Random
from typing import TypeVar

from littlegames.bots.plugins.loading import short_name
from littlegames.mindreader import Card, Rules, View
from littlegames.support.errors import BadInputError
from littlegames.support.streams import warn

from .faults import NOT_LOADED, BotError, BotLimits, CallError
from .printing import Printout
from .programs import program_of
from .seat import SEED_BITS, Seat, bench
from .trials import built, patiently

T = TypeVar("T")


class Opponent:
    def __init__(self, player: str, rules: Rules, rng: Random, sitting: ExitStack) -> None:
        """Start the bot. Its process is ended when `sitting` closes."""
        self._player, self._game = player, 1
        limits = BotLimits(keyboard=True)
        program = program_of(player, limits, sitting.enter_context(built()))
        name = short_name(player)
        bench.printouts[name] = Printout(name, capped=False)
        self._seat = sitting.enter_context(Seat(name, program, rules, limits))
        self._call("before turn 1", lambda: self._seat.begin(rng.getrandbits(SEED_BITS)))

    def choose(self, view: View) -> Card:
        return self._call(f"turn {view.turn}", lambda: self._seat.choose(view))

    def game_over(self, view: View) -> None:
        self._call(f"after turn {view.turn}", lambda: self._seat.game_over(view))
        self._game += 1

    def _call(self, when: str, call: Callable[[], T]) -> T:
        try:
            return patiently(lambda _: call(), [self._player])[0]
        except KeyboardInterrupt as interruption:
            for note in getattr(interruption, "__notes__", ()):
                warn(note)
            raise
        except CallError as error:
            if error.failure.kind == "load":
                raise BadInputError(error.failure.text.removeprefix(NOT_LOADED)) from None
            where = f"bot {self._player}, game {self._game}, {when}"
            raise BotError(f"{where}: it {error.failure.text}") from None
