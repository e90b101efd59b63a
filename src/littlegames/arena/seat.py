"""A bot from a file, at the referee's table."""

import pickle
from typing import Self

from littlegames.mindreader import Card, Rules, View

from . import lines
from .faults import BotLimits, CallError
from .printing import Printout
from .process import BotProcess
from .programs import Program
from .watch import Call, Watch

SEED_BITS = 31  # A seed of this size fits a plain integer in any language.


class Bench:
    """The idle processes and the printouts that a referee keeps between chunks, by bot."""

    def __init__(self) -> None:
        # How many idle processes to keep. Each takes three of the 256 files that macOS lets a
        # process open.
        self.room = 60
        self.idle: dict[str, BotProcess] = {}
        self.printouts: dict[str, Printout] = {}

    def keep(self, name: str, process: BotProcess) -> None:
        self.idle[name] = process
        if len(self.idle) > self.room:
            self.idle.pop(next(iter(self.idle))).close()

    def clear(self) -> None:
        for process in self.idle.values():
            process.hang_up()
        while self.idle:
            self.idle.popitem()[1].close()
        self.printouts.clear()


bench = Bench()


class Seat:
    """A bot at the table. Use it in a `with` block. A call that fails raises `CallError`."""

    def __init__(self, name: str, program: Program, rules: Rules, limits: BotLimits) -> None:
        self.playing = False  # Until `begin` is called, the bot cannot be asked anything.
        self._name, self._program, self._rules, self._limits = name, program, rules, limits
        self._hosted = program.language == "python"
        self._kinds = {card.id: card for card in rules.kinds}
        self._watch = Watch(limits.megabytes)
        self._starting = False  # Its next answer may take as long as loading does.
        # How many exchanges of this game the bot has been sent. None between games.
        self._told: int | None = None

    def __enter__(self) -> Self:
        self._watch.process = bench.idle.pop(self._name, None)
        self._watch.start()
        return self

    def __exit__(self, *_: object) -> None:
        """Keep a Python bot's process for later. No other program is sure to forget a match."""
        self._watch.done.set()
        self._watch.join()
        if process := self._watch.process:
            if self._hosted and process.alive and not (process.verdict or self._watch.call):
                bench.keep(self._name, process)
            else:
                process.close()

    def begin(self, seed: int) -> None:
        """Start a match."""
        self.playing, self._told = False, None
        if not self._watch.process:
            printout = bench.printouts.setdefault(self._name, Printout(self._name))
            self._watch.process = BotProcess(
                self._program, printout, keyboard=self._limits.keyboard
            )
            self._starting = not self._hosted
        if self._hosted:
            rules = f"pickled-rules {pickle.dumps(self._rules).hex()}\n"
        else:
            rules = lines.of_rules(self._rules)
        self._call(f"match {seed}\n{rules}", self._limits.load_seconds, answered=self._hosted)
        self.playing = True

    def choose(self, view: View) -> Card:
        limit = self._limits.load_seconds if self._starting else self._limits.move_seconds
        self._starting = False
        answer = self._call(self._news(view), limit, answered=True)
        card = self._kinds.get(answer)
        if card and card in view.legal:
            return card
        legal = ", ".join(card.id for card in view.legal)
        if card:
            raise CallError("illegal", f"answered {answer}, which is not a legal card ({legal})")
        # Its real answer may still come, and would be taken for the next move.
        self._unseat().close()
        raise CallError(
            "stray",
            f"wrote {answer[:60]!r} on standard output, which is only for a legal card's id "
            f"({legal}); a debugging line goes on standard error (System.err in Java)",
        )

    def game_over(self, view: View) -> None:
        news, self._told = self._news(view), None
        self._call(news, self._limits.move_seconds, answered=self._hosted)

    def _news(self, view: View) -> str:
        told, self._told = self._told, len(view.history)
        if told is None:
            return "game\n" + lines.of_view(view, 0)
        return lines.of_view(view, told)

    def _call(self, text: str, limit: float | None, *, answered: bool) -> str:
        watch, process = self._watch, self._watch.process
        assert process
        watch.call = Call(limit)
        process.send(text)
        line = process.read() if answered else "\n"
        while self._hosted and line.startswith("note "):
            if "debugging" in line:
                limit, process.printout.capped = None, False
            watch.call = Call(None if "waiting" in line else limit)
            line = process.read()
        watch.call = None
        if process.verdict or not line:
            failure = process.post_mortem()
            self._unseat()
            raise CallError(*failure)
        if self._hosted and line.startswith("fault "):
            raise CallError(*line.strip().split(" ", 2)[1:])
        return line.strip()

    def _unseat(self) -> BotProcess:
        process, self._watch.process, self.playing = self._watch.process, None, False
        assert process
        return process
