"""Ending a bot and its children. As a program, it does so for a referee that has been killed.

The referee writes a bot's process id when that starts, and again when it has ended. However the
referee ends, on any system, the pipe closes.
"""

import atexit
import os
import signal
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import psutil

# A process started so misses Ctrl-C and a closing terminal: what they mean is the referee's to say.
APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


def family_of(bot: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [bot, *bot.children(recursive=True)]
    return []


def end(bot: psutil.Process, seen: Iterable[psutil.Process] = ()) -> None:
    """Once a bot has gone, its children can be found only by its group, or if they were `seen`."""
    for member in {*family_of(bot), *seen}:
        with suppress(psutil.Error):
            member.kill()
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(bot.pid, signal.SIGKILL)


def tell(pid: int) -> None:
    with suppress(OSError):
        os.write(_pipe(), b"%d\n" % pid)


@cache
def _pipe() -> int:
    command = [sys.executable, "-P", __file__]
    reaper = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, **APART)
    atexit.register(reaper.communicate)
    assert reaper.stdin
    return reaper.stdin.fileno()


def main() -> None:
    bots: dict[int, psutil.Process | None] = {}
    for pid in map(int, sys.stdin):
        if pid in bots:
            del bots[pid]
            continue
        try:
            bots[pid] = psutil.Process(pid)
        except psutil.Error:
            bots[pid] = None
    for bot in filter(None, bots.values()):
        end(bot)


if __name__ == "__main__":
    main()
