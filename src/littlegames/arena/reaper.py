"""Ending a bot and its children, even if the referee is killed.

The referee runs this file as a separate program. It writes a bot's process id to that program's
input when the bot starts, and again when the bot has ended. However the referee ends, that pipe
closes, and the program then kills the bots that are left.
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

# Arguments for `Popen` that hide Ctrl-C and a closing terminal from the new process. The referee
# decides what those mean.
APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}


def family_of(bot: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.Error):
        return [bot, *bot.children(recursive=True)]
    return []


def end(bot: psutil.Process, seen: Iterable[psutil.Process] = ()) -> None:
    """Kill a bot and its descendants.

    If the bot has already gone, its children can be found only by their process group, or among
    those `seen` earlier.
    """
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
