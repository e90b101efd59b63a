"""Building and trying every bot from a file, before any game is played."""

from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import TypeVar

from littlegames.bots.players import NAMED_PLAYERS
from littlegames.mindreader import Game, Player, RandomChance, Rules, View
from littlegames.support import cancellation
from littlegames.support.errors import BadInputError

from .faults import NOT_LOADED, BotLimits, CallError, Failure
from .programs import Program, program_of
from .seat import Seat, bench

T = TypeVar("T")


@contextmanager
def built() -> Iterator[Path]:
    """Surround all use of bots, and give a folder for what is compiled."""
    with TemporaryDirectory(prefix="littlegames-", ignore_cleanup_errors=True) as folder:
        try:
            yield Path(folder)
        finally:
            bench.clear()


@contextmanager
def loaded(
    players: Mapping[str, str], rules: Rules, limits: BotLimits, workers: int
) -> Iterator[dict[str, Program | Failure]]:
    """Build and try each player that is a file, and yield its `Program` or its `Failure`.

    Unless forfeits are allowed, a failure raises instead.
    """
    names = {player: name for name, player in players.items() if player not in NAMED_PLAYERS}

    def enter(player: str) -> Program | Failure:
        try:
            program = program_of(player, limits, builds)
            _try(player, Seat(names[player], program, rules, limits), program, rules)
        except BadInputError as error:
            if not limits.forfeit:
                raise
            return Failure("load", f"{NOT_LOADED}{error}")
        return program

    with built() as builds:
        yield dict(zip(names, patiently(enter, list(names), workers), strict=True))


def failures_in(
    programs: Mapping[str, Program | Failure], players: Mapping[str, str]
) -> dict[str, Failure]:
    """The failures of the players that did not load, by name."""
    came_of = {name: programs.get(player) for name, player in players.items()}
    return {name: each for name, each in came_of.items() if isinstance(each, Failure)}


def patiently(call: Callable[[str], T], players: list[str], workers: int = 1) -> list[T]:
    """Make a call for each player in other threads, so that Ctrl-C can name one that is stuck."""
    with cancellation.new_run(), ThreadPoolExecutor(workers) as pool:
        futures = {player: pool.submit(call, player) for player in players}
        try:
            return list(map(cancellation.result_of, futures.values()))
        except BaseException as stop:
            cancellation.request()
            pool.shutdown(cancel_futures=True)
            for player, future in futures.items():
                error = None if future.cancelled() else future.exception()
                if isinstance(error, CallError) and error.failure.kind == "halted":
                    stop.add_note(f"bot {player} {error.failure.text}")
            raise


def _try(player: str, seat: Seat, program: Program, rules: Rules) -> None:
    """Check that a bot starts. A Python bot must load, and any other must answer one move."""
    try:
        with seat:
            seat.begin(0)
            if program.language != "python":
                seat.choose(_easy_view(rules))
    except CallError as error:
        kind, text = error.failure
        if kind == "halted":
            raise
        if kind == "load":
            raise BadInputError(text.removeprefix(NOT_LOADED)) from None
        if kind == "timeout" and program.language != "python":
            text = f"never answered: it {text}. It may be stuck, or it may not flush each line"
        if kind != "illegal":
            raise BadInputError(f"the bot file {player} {text}") from None


def _easy_view(rules: Rules) -> View:
    """A first turn with cards of many types, so that a bot is not left out for a rare fault."""
    games = (Game(rules, (Player("A"), Player("B")), RandomChance(Random(n))) for n in range(20))
    return max((game.view(0) for game in games), key=lambda view: len({c.type for c in view.legal}))
