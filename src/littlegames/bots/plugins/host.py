"""The program that a bot's process runs. It is told only what that bot may see."""

import faulthandler
import gc
import io
import mmap
import os
import pickle
import signal
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import IO, Any

from littlegames.mindreader import Exchange, Rules, View
from littlegames.support.errors import BadInputError

from . import messages
from .copies import Copies, seed_globals
from .loading import describe, path_of
from .messages import BEGIN, BEGUN, CHOOSE, END, ENDED, GAME_OVER, LOAD, NOT_LOADED, Failure, Loaded
from .refereed import illegality

if sys.platform != "win32":
    import fcntl


class Match:
    """One bot object, in a copy of the bot's modules."""

    def __init__(self, copies: Copies, rules: Rules, luck: int) -> None:
        self._copies, self._rules = copies, rules
        self._luck = Random(f"globals {luck}")
        self._history: tuple[Exchange, ...] = ()
        self.modules, make = copies.take(self._luck.getrandbits(63))
        self._enter()
        self._bot = make(Random(luck))

    def choose(self, packed: tuple[Any, ...]) -> int | Failure:
        view = self._view(packed)
        card = self._bot.choose(view)
        for index, legal in enumerate(view.legal):
            if legal is card:  # far quicker than comparing cards
                return index
        if fault := illegality(card, view):
            code = getattr(self._bot.choose, "__code__", None)
            place = f" ({code.co_filename}, line {code.co_firstlineno})" if code else ""
            return Failure("illegal", fault + place)
        return view.legal.index(card)

    def game_over(self, packed: tuple[Any, ...]) -> None:
        view = self._view(packed)
        self._history = ()
        if hasattr(self._bot, "game_over"):
            self._bot.game_over(view)

    def _view(self, packed: tuple[Any, ...]) -> View:
        view = messages.unpack(packed, self._rules, self._history)
        self._history = view.history
        if not self._copies.plain:
            self._enter()
        return view

    def _enter(self) -> None:
        self._copies.enter(self.modules)
        if not self._copies.plain:
            seed_globals(self._luck.getrandbits(63))


class Host:
    def __init__(self, player: str, progress: memoryview) -> None:
        self._player, self._progress = player, progress
        self._matches: dict[int, Match] = {}
        self._rules = Rules()
        self._lock: int | None = None
        with suppress(OSError):
            self._lock = os.open(path_of(player), os.O_RDONLY)

    def answer(self, verb: int, match: int, given: Any) -> Any:
        if verb != CHOOSE:
            self._take_turns("LOCK_EX" if verb == GAME_OVER else "LOCK_SH")
        self._progress[BEGUN] += 1
        try:
            if verb == CHOOSE:
                return self._matches[match].choose(given)
            return self._do(verb, match, given)
        except MemoryError as error:
            return Failure("raised", f"ran out of memory: {describe(error)}")
        except BaseException as error:
            if verb == LOAD and isinstance(error, BadInputError):
                return Failure("load", f"{NOT_LOADED}{error}")
            return Failure("raised", f"raised {describe(error)}")
        finally:
            self._progress[ENDED] += 1
            if verb != CHOOSE:
                self._take_turns("LOCK_UN")

    def _do(self, verb: int, match: int, given: Any) -> Any:
        if verb == GAME_OVER:
            self._matches[match].game_over(given)
        elif verb == BEGIN:
            self._matches[match] = Match(self._copies, self._rules, given)
        elif verb == END:
            if over := self._matches.pop(match, None):
                self._copies.enter(over.modules)
                self._copies.give_back(over.modules)
        elif verb == LOAD:
            self._copies: Copies = Copies(self._player)
            debugs = any(word in self._copies.text for word in ("breakpoint(", "set_trace("))
            return Loaded(self._copies.slow, debugs)
        else:
            self._rules, *_ = given
            self._matches.clear()
        return None

    def _take_turns(self, how: str) -> None:
        """A bot that saves a file in `game_over` must not be read halfway by its twin."""
        if sys.platform != "win32" and self._lock is not None:
            with suppress(OSError):
                fcntl.flock(self._lock, getattr(fcntl, how))


def main(player: str, shared_file: str, keyboard: str) -> None:
    calls, answers = _take_over_streams(keyboard)
    shared = open(shared_file, "r+b", buffering=0)  # noqa: PTH123, SIM115 (open until the end)
    progress = memoryview(mmap.mmap(shared.fileno(), messages.PROGRESS_BYTES)).cast("q")
    shared.seek(0, os.SEEK_END)
    with suppress(OSError):  # Now no way of ending can leave it behind.
        Path(shared_file).unlink()
    _tell_place_on_demand(shared)
    threading.Thread(target=_die_with, args=[os.getppid()], daemon=True).start()
    sys.argv[1:] = []
    host = Host(player, progress)
    receiver = pickle.Unpickler(calls)
    gc.freeze()
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            message = [host.answer(*call) for call in receiver.load()]
            _flush()
            answers.write(pickle.dumps(message, messages.PROTOCOL))
            answers.flush()


def _take_over_streams(keyboard: str) -> tuple[IO[bytes], IO[bytes]]:
    """Keep standard input and output for messages, out of the reach of `print` and `input`."""
    calls, answers = os.dup(0), os.dup(1)
    os.dup2(int(keyboard) if keyboard.isdecimal() else os.open(keyboard, os.O_RDWR), 0)
    os.dup2(2, 1)
    sys.stdin = os.fdopen(0, closefd=False)
    if isinstance(sys.stderr, io.TextIOWrapper):  # Whole lines, or two bots' would get mixed.
        sys.stderr.reconfigure(line_buffering=True, write_through=False)
    sys.stdout = sys.stderr
    if sys.platform != "win32":  # A forked child must not keep the referee waiting.
        nothing = os.open(os.devnull, os.O_WRONLY)
        os.register_at_fork(after_in_child=lambda: os.dup2(nothing, answers))
    return os.fdopen(calls, "rb"), os.fdopen(answers, "wb")


def _tell_place_on_demand(file: IO[bytes]) -> None:
    """Write the stack on a crash and when asked. What Ctrl-C means is for the referee to say."""
    faulthandler.enable(file, all_threads=False)
    if sys.platform == "win32":
        signal.signal(signal.SIGINT, lambda *_: faulthandler.dump_traceback(file, False))
    else:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        faulthandler.register(signal.SIGUSR1, file, all_threads=False)


def _flush() -> None:
    try:
        sys.stderr.flush()
    except Exception:  # A bot may have closed the stream.
        return


def _die_with(parent: int) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGUSR1])
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(1)
