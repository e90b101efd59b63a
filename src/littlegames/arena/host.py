"""The program in which a Python bot runs. It turns the referee's lines into calls of the bot.

It differs from a bot in another language in three ways. It is sent the pickled `Rules`, since a
card may have code of its own. It answers `match` and `over` with `ready`, and may answer those or
`choose` with `fault KIND TEXT`. And before an answer it may send `note waiting`, `note working` or
`note debugging`, which stop or restart the referee's clock.
"""

import faulthandler
import gc
import io
import os
import pickle
import random
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, TextIO

import numpy.random

from littlegames.bots.plugins.loading import class_in, describe, loading, open_file
from littlegames.bots.plugins.source import BotFile, forget
from littlegames.mindreader import Card, Exchange, View
from littlegames.support.errors import BadInputError

from . import lines
from .faults import NOT_LOADED, CallError

if sys.platform != "win32":
    import fcntl


class Host:
    def __init__(self, player: str, answers: TextIO) -> None:
        self._player, self._answers = player, answers
        self._file = _open_bot()
        self._lock = self._file.path.open("rb")
        self._libraries = len(sys.modules)
        self._bot: Any = None

    def serve(self, calls: TextIO) -> None:
        said: dict[str, str] = {}
        history: list[Exchange] = []
        for line in calls:
            word, values = lines.split(line)
            said[word] = values
            if word == "pickled-rules":
                rules = pickle.loads(bytes.fromhex(values))
                kinds = {card.id: card for card in rules.kinds}
            elif word == "game":
                history = []
            elif word == "exchange":
                history.append(lines.exchange_in(values, kinds))
            elif word == "match":
                self._answer(self._begin, int(values))
            elif word in ("choose", "over"):
                view, said = lines.view_in(said, rules, kinds, history), {}
                self._answer(self._game_over if view.result else self._choose, view)

    def say(self, line: str) -> None:
        self._answers.write(line.replace("\n", " ") + "\n")

    def _answer(self, call: Any, given: object) -> None:
        try:
            answer = call(given) or "ready"
        except CallError as error:
            answer = "fault " + " ".join(error.failure)
        except MemoryError as error:
            answer = f"fault raised ran out of memory: {describe(error)}"
        except BaseException as error:
            answer = f"fault raised raised {describe(error)}"
        self.say(answer)

    def _begin(self, seed: int) -> None:
        with self._file_lock(alone=False):
            try:
                had_torch = "torch" in sys.modules
                make = self._run_afresh(seed)
                # Torch was imported after the seeding, so run the file again with it seeded.
                if "torch" in sys.modules and not had_torch:
                    make = self._run_afresh(seed)
            except BadInputError as error:
                raise CallError("load", f"{NOT_LOADED}{error}") from None
            self._bot = make(random.Random(seed))
            _seed_globals(seed + 2)

    def _run_afresh(self, seed: int) -> Any:
        """Run the bot's file and its own modules anew, so that no match can affect another."""
        self._bot = None
        forget(self._file.imported_since(self._libraries))
        gc.collect()
        self._libraries = len(sys.modules)
        os.chdir(self._file.folder)
        _seed_globals(seed + 1)
        with loading(self._file):
            modules = self._file.run()
        return class_in(modules[self._file.name], self._player)

    def _choose(self, view: View) -> str:
        card = self._bot.choose(view)
        if isinstance(card, Card) and card in view.legal:
            return card.id
        legal = ", ".join(card.id for card in view.legal)
        code = getattr(self._bot.choose, "__code__", None)
        place = f" ({code.co_filename}, line {code.co_firstlineno})" if code else ""
        text = f"returned {card!r:.60}, which is not a card from view.legal ({legal}){place}"
        raise CallError("illegal", text)

    def _game_over(self, view: View) -> None:
        if hasattr(self._bot, "game_over"):
            with self._file_lock(alone=True):
                self._bot.game_over(view)

    @contextmanager
    def _file_lock(self, *, alone: bool) -> Iterator[None]:
        """Lock the bot's file against other processes that run the same bot.

        One of them may be saving data in `game_over`, which another must not read half-written as
        it starts.
        """
        if sys.platform == "win32":
            yield
            return
        self.say("note waiting")
        with suppress(OSError):  # Some network disks have no locks.
            fcntl.flock(self._lock, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
        self.say("note working")
        try:
            yield
        finally:
            with suppress(OSError):
                fcntl.flock(self._lock, fcntl.LOCK_UN)


def main(player: str, keyboard: str) -> None:
    # Standard input and output carry the lines, so `input` and `print` must not reach them.
    calls = os.fdopen(os.dup(0), encoding="utf-8")
    answers = os.fdopen(os.dup(1), "w", buffering=1, encoding="utf-8", errors="replace")
    os.dup2(int(keyboard) if keyboard.isdecimal() else os.open(keyboard, os.O_RDWR), 0)
    os.dup2(2, 1)
    sys.stdin, sys.stdout = os.fdopen(0, closefd=False), sys.stderr
    # Write whole lines, or the output of two bots would get mixed.
    if isinstance(sys.stderr, io.TextIOWrapper):
        sys.stderr.reconfigure(line_buffering=True, write_through=False)
    faulthandler.enable(all_threads=False)
    # Print the stack on SIGQUIT, as a JVM does, so the referee can say where a bot was stuck.
    if sys.platform != "win32":
        faulthandler.register(signal.SIGQUIT, answers, all_threads=False)
    host = Host(player, answers)
    if keyboard != os.devnull:
        sys.addaudithook(
            lambda event, _: host.say("note debugging") if event == "pdb.Pdb" else None
        )
    gc.freeze()
    with suppress(BrokenPipeError):
        host.serve(calls)


def _open_bot() -> BotFile:
    file = open_file(Path(os.environ["LITTLEGAMES_BOT"]))
    sys.path += file.search_path()
    return file


def _seed_globals(seed: int) -> None:
    random.seed(seed)
    numpy.random.seed(seed)
    if generator := getattr(sys.modules.get("torch"), "default_generator", None):
        generator.manual_seed(seed)


if __name__ == "__main__":
    main(sys.argv.pop(1), sys.argv.pop(1))
elif __name__ == "__mp_main__":  # A child that the bot has spawned needs the bot's functions.
    _open_bot().run()
