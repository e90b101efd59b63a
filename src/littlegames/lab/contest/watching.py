"""A thread that ends a bot's process when it takes too much time or memory, or the run halts."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from littlegames.bots.plugins.messages import CHOOSE, GAME_OVER
from littlegames.lab import halting
from littlegames.lab.experiment import BotLimits

from .process import BotProcess

TICK = 0.02
QUICK, SELDOM = 20, 10  # calls in a tick, and ticks between close looks at such a bot
SECONDS_TO_ANSWER = 0.3  # once the run has halted
MEGABYTE = 2**20
LAST_RESERVE = 256 * MEGABYTE


class Watch:
    """Times one bot's calls by looking in on it, which costs the calls nothing."""

    def __init__(self, player: str, limits: BotLimits) -> None:
        self.process: BotProcess | None = None
        self.timed = True
        self.stuck = ""  # what to tell, if the run halted while it was
        self._player, self._limits = player, limits
        self._most_memory = (limits.megabytes or 0) * MEGABYTE or psutil.virtual_memory().total // 2
        self._call: tuple[BotProcess, int] | None = None
        self._begun = self._looks = 0
        self._seconds = self._by_the_clock = self._queued = self._since_halt = 0.0

    def look(self, passed: float) -> None:
        process = self.process
        if process is None or not process.calls or self._gets_on(process) or not process.alive:
            return
        self._since_halt += passed * halting.asked()
        in_hand = process.call_in_hand()
        limit = in_hand and self._time(process, *in_hand, passed)
        if self._since_halt > SECONDS_TO_ANSWER:
            text = f"bot {self._player} seems stuck: a call had run for {self._by_the_clock:.1f} s"
            told = process.kill("halted", text).text
            self.stuck = told if in_hand and self._by_the_clock >= self._since_halt else ""
        elif limit and self.timed and self._seconds > limit:
            process.kill("timeout", f"overran its time of {limit:g} s")
        elif shortage := self._shortage(process):
            process.kill("memory", f"ran out of memory: {shortage}")

    def _gets_on(self, process: BotProcess) -> bool:
        """A close look slows the referee, so a bot that is quick gets one only now and then."""
        before, self._begun = self._begun, process.calls_begun
        is_due = self._looks % SELDOM == 0  # The first is, as a chunk may be over by the tenth.
        self._looks += 1
        return abs(self._begun - before) > QUICK and not is_due

    def _time(self, process: BotProcess, count: int, verb: int, passed: float) -> float | None:
        """Add to the call's time, less what it spent waiting for a core. Return its limit."""
        queued, same_call = _seconds_queued(process), self._call == (process, count)
        self._seconds = self._seconds + passed - (queued - self._queued) if same_call else 0
        self._by_the_clock = self._by_the_clock * same_call + passed
        self._call, self._queued = (process, count), queued
        if verb in (CHOOSE, GAME_OVER):
            return self._limits.move_seconds
        return self._limits.load_seconds

    def _shortage(self, process: BotProcess) -> str:
        with suppress(psutil.Error):
            held = process.usage.memory_info().rss
            if held > self._most_memory:
                return f"the limit is {self._most_memory // MEGABYTE:,} MB"
            if held > LAST_RESERVE > psutil.virtual_memory().available:
                return "the machine had no more"
        return ""


@contextmanager
def watching(watches: Sequence[Watch]) -> Iterator[None]:
    done = threading.Event()

    def look_in() -> None:
        last = time.monotonic()
        while not done.wait(TICK):
            # A long gap means that the machine slept or stalled, which is no bot's fault.
            passed, last = min(time.monotonic() - last, 5 * TICK), time.monotonic()
            for watch in watches:
                watch.look(passed)

    (thread := threading.Thread(target=look_in, daemon=True)).start()
    try:
        yield
    finally:
        done.set()
        thread.join()


def _seconds_queued(process: BotProcess) -> float:
    """Only Linux tells this."""
    try:
        _, nanoseconds, _ = Path(f"/proc/{process.usage.pid}/schedstat").read_text().split()
    except (OSError, ValueError):
        return 0
    return int(nanoseconds) / 1e9
