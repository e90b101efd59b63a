"""A player at the referee's table: a level in this process, or a plug-in bot in one of its own."""

from random import Random
from typing import Any

from littlegames.bots.levels import BUILT_IN
from littlegames.bots.levels.computer import Computer
from littlegames.bots.plugins import messages
from littlegames.bots.plugins.messages import (
    BEGIN,
    CHOOSE,
    GAME_OVER,
    LOAD,
    Call,
    Failure,
    Loaded,
)
from littlegames.lab.experiment import BotLimits
from littlegames.mindreader import Rules

from .printing import Printout
from .process import BotProcess, DiedError
from .watching import Watch

MOST_IDLE = 128  # processes, over all referees
ROOM = 40  # for one referee: each takes five of the 256 files that macOS lets it open


class Stable:
    """The bots' processes that this referee keeps from one chunk to the next."""

    def __init__(self) -> None:
        self.room = ROOM
        self.keyboard = False  # whether a bot may read it, as a debugger does
        self.only_referee = False
        self.idle: dict[str, tuple[BotProcess, Loaded]] = {}
        self.printouts: dict[str, Printout] = {}

    def keep(self, name: str, process: BotProcess, loaded: Loaded) -> None:
        self.idle[name] = process, loaded
        if len(self.idle) > self.room:
            longest_idle, _ = self.idle.pop(next(iter(self.idle)))
            longest_idle.close()

    def close(self) -> None:
        for process, _ in self.idle.values():
            process.hang_up()
        while self.idle:
            _, (process, _) = self.idle.popitem()
            process.close()


stable = Stable()


class LevelSeat:
    alone = False

    def __init__(self, level: str) -> None:
        self._level = BUILT_IN[level]
        self._bots: dict[int, Computer] = {}
        self._calls: list[Call] = []

    def ask(self, calls: list[Call]) -> None:
        self._calls = calls

    def answers(self) -> list[Any]:
        return [self._answer(*call) for call in self._calls]

    def _answer(self, verb: int, match: int, given: Any) -> Any:
        if verb == CHOOSE:
            return given.legal.index(self._bots[match].choose(given))
        if verb == GAME_OVER:
            self._bots[match].game_over(given)
        elif verb == BEGIN:
            self._bots[match] = self._level.make(Random(given))
        else:
            self._bots.pop(match, None)
        return None


class PlugInSeat:
    def __init__(self, player: str, name: str, rules: Rules, limits: BotLimits) -> None:
        self.watch = Watch(player, limits)
        self._player, self._name, self._rules = player, name, rules
        self._loaded = Loaded(slow=False, debugs=False)
        self._told: dict[int, int] = {}  # how many exchanges each match's bot has heard of
        self._refusal: DiedError | None = None

    @property
    def alone(self) -> bool:
        """Whether its matches are better played one at a time."""
        return self._loaded.slow or self._loaded.debugs

    def sit_down(self) -> Failure | None:
        """Find or start its process. Tell why, if the bot does not load."""
        printout = stable.printouts.setdefault(self._name, Printout(self._name))
        calls = [messages.opening(self._rules)]
        process, self._loaded = stable.idle.pop(self._name, (None, self._loaded))
        if process is None or not process.alive:
            process = BotProcess(self._player, printout, keyboard=stable.keyboard)
            calls.append((LOAD, 0, None))
        self.watch.process = process
        process.open_with(calls)
        try:
            answers = process.answers()
        except DiedError as death:
            answers = [death.failure]
        if failure := next((each for each in answers if isinstance(each, Failure)), None):
            self.watch.process = None
            process.close()
            return failure
        if stable.only_referee:
            process.spare_a_core()
        self._loaded = answers[-1] or self._loaded
        printout.capped = self.watch.timed = not (self._loaded.debugs and stable.keyboard)
        return None

    def leave(self) -> None:
        process, self.watch.process = self.watch.process, None
        if process and process.alive and not process.calls:
            stable.keep(self._name, process, self._loaded)
        elif process:
            process.close()

    def ask(self, calls: list[Call]) -> None:
        if self.watch.process is None and (failure := self.sit_down()):
            self._refusal = DiedError(0, failure)
        elif self.watch.process:
            self.watch.process.ask(list(map(self._packed, calls)))

    def answers(self) -> list[Any]:
        if self.watch.process is None:
            assert self._refusal
            raise self._refusal
        try:
            return self.watch.process.answers()
        except DiedError:
            self.watch.process = None
            raise

    def _packed(self, call: Call) -> Call:
        verb, match, view = call
        told = self._told.pop(match, 0)
        if verb == CHOOSE:
            self._told[match] = len(view.history)
        elif verb != GAME_OVER:
            return call
        return verb, match, messages.pack(view, told)
