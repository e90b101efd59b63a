"""Loading every plug-in bot once, before any game is played."""

from collections.abc import Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from littlegames.arena.faults import NOT_LOADED, Failure
from littlegames.bots.levels import BUILT_IN
from littlegames.bots.plugins.messages import BEGIN
from littlegames.lab import halting
from littlegames.lab.experiment import BotLimits
from littlegames.mindreader import Rules
from littlegames.support.errors import BadInputError

from .seats import PlugInSeat, stable
from .watching import watching


@contextmanager
def loaded(
    players: Mapping[str, str], limits: BotLimits, workers: int
) -> Iterator[dict[str, Failure]]:
    """Yield the players, by name, that fail to load. Without forfeits, raise for the first."""
    stable.only_referee = workers == 1
    stable.keyboard = stable.only_referee and not limits.forfeit
    try:
        yield _try_each(players, limits, workers)
    finally:
        stable.close()
        stable.printouts.clear()


def _try_each(players: Mapping[str, str], limits: BotLimits, workers: int) -> dict[str, Failure]:
    plug_ins = {name: player for name, player in players.items() if player not in BUILT_IN}
    seats = {name: PlugInSeat(player, name, Rules(), limits) for name, player in plug_ins.items()}
    unloaded = {}
    at_once = 1 if stable.keyboard else workers + 1  # Most of loading is starting a process.
    with halting.afresh(), ThreadPoolExecutor(at_once) as pool:
        try:
            tries = {name: pool.submit(_try, seat) for name, seat in seats.items()}
            for name, future in tries.items():
                if failure := halting.result_of(future):
                    cause = failure.text.removeprefix(NOT_LOADED)
                    if failure.kind != "load":
                        cause = f"the bot file {players[name]} {cause}"
                    if not limits.forfeit:
                        raise BadInputError(cause)
                    unloaded[name] = Failure("load", NOT_LOADED + cause)
        except BaseException as error:
            halting.ask()
            pool.shutdown(cancel_futures=True)
            if isinstance(error, KeyboardInterrupt):
                for stuck in filter(None, (seat.watch.stuck for seat in seats.values())):
                    error.add_note(stuck)
            raise
    return unloaded


def _try(seat: PlugInSeat) -> Failure | None:
    with watching([seat.watch]):
        if not (failure := seat.sit_down()):
            seat.ask([(BEGIN, 0, 0)])
            (failure,) = seat.answers()
    seat.leave()
    return failure
