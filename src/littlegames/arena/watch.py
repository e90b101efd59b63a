"""A thread that ends a bot's process when it takes too much time or memory, or the run halts."""

import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import NamedTuple

import psutil

from littlegames.support import cancellation

from .process import SECONDS_TO_LEAVE, BotProcess
from .reaper import family_of

TICK = 0.05
TICKS_BETWEEN_SEARCHES = 5  # A search for the bot's children is slow, as it looks at every process.
SECONDS_TO_ANSWER = 0.3  # how long a bot gets to answer, once the run is cancelled
MEGABYTE = 2**20
LAST_RESERVE = 256 * MEGABYTE


class ThreadTimes(NamedTuple):
    """The seconds that a thread has spent on a core, and waiting for one."""

    running: float = 0
    queued: float = 0


@dataclass(slots=True)
class Call:
    limit: float | None
    seconds: float = 0
    since_halt: float = 0
    threads: dict[Path, ThreadTimes] | None = None  # when the call was first seen


class Watch(threading.Thread):
    def __init__(self, megabytes: int | None) -> None:
        super().__init__(daemon=True)
        self.process: BotProcess | None = None
        self.call: Call | None = None  # the call that the bot is answering
        self.done = threading.Event()
        self._most_memory = (megabytes or 0) * MEGABYTE or psutil.virtual_memory().total // 2

    def run(self) -> None:
        condemned_for = 0.0
        for tick in count(1):
            before = time.monotonic()
            if self.done.wait(TICK):
                return
            # A long gap means that the machine slept or stalled, which is no bot's fault.
            passed = min(time.monotonic() - before, 3 * TICK)
            if not (process := self.process):
                continue
            condemned_for = condemned_for + passed if process.verdict else 0
            if not process.alive or condemned_for > SECONDS_TO_LEAVE:
                process.kill()  # A child could hold the pipe open, and keep the referee waiting.
            elif not process.verdict:
                if tick % TICKS_BETWEEN_SEARCHES == 0:
                    process.family = family_of(process.usage)
                    self._check_family_memory(process)
                if not process.verdict:
                    self._check_memory(process)
                if (call := self.call) and not process.verdict:
                    self._check_time(process, call, passed)

    def _check_time(self, process: BotProcess, call: Call, passed: float) -> None:
        if call.threads is None:
            call.threads = _thread_times(process)
            return
        call.seconds += passed
        if cancellation.is_requested():
            call.since_halt += passed
        if call.since_halt > SECONDS_TO_ANSWER:
            process.condemn("halted", f"seems stuck: a call had run for {call.seconds:.1f} s")
        elif call.limit and call.seconds > call.limit:
            spent = _most_spent(call.threads, _thread_times(process))
            # Time spent waiting for a core is not the bot's fault, so it is subtracted. But on a
            # very busy machine our own count runs slow, and might never get ahead of that wait. So
            # the bot is charged at least the time that it really ran.
            charged = max(call.seconds - spent.queued, spent.running)
            if charged > call.limit and call is self.call:
                process.condemn("timeout", f"overran its time of {call.limit:g} s")

    def _check_memory(self, process: BotProcess) -> None:
        """The quick check, for every tick: is one process too large, or the machine full?"""
        sizes = [_resident(member) for member in process.family]
        if max(sizes, default=0) > self._most_memory:
            self._condemn_for_memory(process)
        elif sum(sizes) > LAST_RESERVE > psutil.virtual_memory().available:
            process.condemn("memory", "ran out of memory: the machine had no more")

    def _check_family_memory(self, process: BotProcess) -> None:
        """Is the whole family too large, if memory that its members share is counted once?"""
        # `_share` is slow, so the plain sum goes first. `_share` is tried twice, because a child
        # that ends during a count leaves its memory to the others, where it is counted again.
        for measure in (_resident, _share, _share):
            if sum(map(measure, process.family)) <= self._most_memory:
                return
        self._condemn_for_memory(process)

    def _condemn_for_memory(self, process: BotProcess) -> None:
        limit = f"{self._most_memory // MEGABYTE:,} MB"
        process.condemn("memory", f"ran out of memory: the limit is {limit}")


def _resident(member: psutil.Process) -> int:
    """The bytes that a process has in memory, or 0 if it has ended."""
    with suppress(psutil.Error):
        return int(member.memory_info().rss)
    return 0


def _share(member: psutil.Process) -> int:
    """The same, with each shared page divided among those that share it. Only Linux tells this."""
    if sys.platform == "linux":
        with suppress(psutil.Error):
            return int(member.memory_full_info().pss)
    return _resident(member)


def _thread_times(process: BotProcess) -> dict[Path, ThreadTimes]:
    """The times of each of the bot's threads. It is empty except on Linux."""
    times = {}
    with suppress(OSError):
        for thread in Path(f"/proc/{process.usage.pid}/task").glob("*/schedstat"):
            running, queued, _ = thread.read_text().split()
            times[thread] = ThreadTimes(int(running) / 1e9, int(queued) / 1e9)
        return times
    return {}


def _most_spent(before: dict[Path, ThreadTimes], now: dict[Path, ThreadTimes]) -> ThreadTimes:
    """The longest that any one thread has run since `before`, and the longest that any waited."""
    running = queued = 0.0
    for thread, times in now.items():
        earlier = before.get(thread, ThreadTimes())
        running = max(running, times.running - earlier.running)
        queued = max(queued, times.queued - earlier.queued)
    return ThreadTimes(running, queued)
