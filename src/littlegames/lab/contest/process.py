"""A bot's process, from the referee's side."""

import json
import mmap
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from littlegames.bots.plugins.loading import place_among
from littlegames.bots.plugins.messages import BEGUN, ENDED, PROGRESS_BYTES, Call, Failure, Sender
from littlegames.lab import halting
from littlegames.support.errors import blame
from littlegames.support.stopping import ENDINGS

from .printing import Printout

# Unlike multiprocessing, this hands over neither our command line, with its seed, nor our memory.
START = (
    "import json, sys; sys.path[:] = json.loads(sys.argv[1]); "
    "from littlegames.bots.plugins.host import main; main(*sys.argv[2:])"
)
SETTINGS = {
    "PYTHONHASHSEED": "0",  # or a set's order would differ from one process to the next
    "PYTHONIOENCODING": "utf-8:replace",
    **{f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL")},
}
FRAME = re.compile(r'File "(.*)", line (\d+)')
SECONDS_TO_LEAVE, SECONDS_TO_TELL = 1.0, 0.3


class DiedError(Exception):
    """The process ended in the call with this place in the last message."""

    def __init__(self, call: int, failure: Failure) -> None:
        self.call, self.failure = call, failure


class BotProcess:
    def __init__(self, player: str, printout: Printout, *, keyboard: bool) -> None:
        self.calls: list[Call] = []  # those that await their answers
        self._asked = 0
        self._verdict: Failure | None = None
        self._condemned: int | None = None  # the count of calls begun when it was
        self._killing = threading.Lock()
        with blame(f"cannot start a process for {player}"):
            descriptor, self._shared_name = tempfile.mkstemp(prefix="littlegames-")
            self._shared = os.fdopen(descriptor, "r+b", buffering=0)
            self._shared.write(bytes(PROGRESS_BYTES))
            self._progress = memoryview(mmap.mmap(descriptor, PROGRESS_BYTES)).cast("q")
            self._child = _start(player, self._shared_name, keyboard)
        assert self._child.stdout
        self._receiver = pickle.Unpickler(self._child.stdout)
        self.usage = psutil.Process(self._child.pid)
        self._relay = threading.Thread(
            target=printout.relay, args=[self._child.stderr], daemon=True
        )
        self._relay.start()

    @property
    def alive(self) -> bool:
        return self._child.poll() is None and self._condemned is None

    @property
    def calls_begun(self) -> int:
        return self._progress[BEGUN]

    def call_in_hand(self) -> tuple[int, int] | None:
        """The count of calls that the bot has begun, and the last one's verb, if it is in one."""
        calls, begun = self.calls, self.calls_begun
        place = begun - 1 - self._asked
        busy = begun > self._progress[ENDED] and 0 <= place < len(calls)
        return (begun, calls[place][0]) if busy else None

    def spare_a_core(self) -> None:
        """Linux likes to wake a bot on the referee's core, where it only holds the referee up."""
        if sys.platform == "linux" and (others := sorted(os.sched_getaffinity(0))[1:]):
            with suppress(OSError):
                os.sched_setaffinity(self._child.pid, others)

    def open_with(self, calls: list[Call]) -> None:
        """Ask the first calls of a chunk, which bring its cards."""
        assert self._child.stdin
        self._sender = Sender(self._child.stdin)
        self.ask(calls)

    def ask(self, calls: list[Call]) -> None:
        self._asked, self.calls = self.calls_begun, calls
        try:
            self._sender.send(calls)
        except OSError:  # It has died, and `answers` will say how.
            return

    def answers(self) -> list[Any]:
        try:
            answers: list[Any] | None = self._receiver.load()
        except (EOFError, pickle.UnpicklingError):
            answers = None
        self.calls = []
        if answers is not None and self._condemned is None:
            return answers
        with self._killing:
            failure = self._verdict or self._how_it_died()
        self.close()
        begun = self._condemned or self.calls_begun
        raise DiedError(max(0, begun - 1 - self._asked), failure)

    def kill(self, kind: str, text: str) -> Failure:
        """End it for a fault, with the line that it had reached. Any thread may call this."""
        with self._killing:
            in_a_call, self._condemned = self.call_in_hand(), self.calls_begun
            if sys.platform != "win32" and in_a_call:
                self._child.send_signal(signal.SIGUSR1)
                deadline = time.monotonic() + SECONDS_TO_LEAVE
                while not self._place() and time.monotonic() < deadline:
                    time.sleep(0.005)
            self._verdict = Failure(kind, text + self._place())
            self._kill_family()
            return self._verdict

    def hang_up(self) -> None:
        """Ask it to leave, which lets it close its files."""
        assert self._child.stdin
        with suppress(OSError):
            self._child.stdin.close()

    def close(self) -> None:
        assert self._child.stdout
        self.hang_up()
        try:
            self._child.wait(SECONDS_TO_LEAVE)
        except subprocess.TimeoutExpired:
            self._kill_family()
            self._child.wait()
        self._relay.join(SECONDS_TO_TELL)
        self._child.stdout.close()
        self._progress = memoryview(bytes(self._progress)).cast("q")  # This unmaps the file.
        self._shared.close()
        with suppress(OSError):  # The bot's process has done so, except on Windows.
            Path(self._shared_name).unlink()

    def _kill_family(self) -> None:
        with suppress(psutil.Error):
            for descendant in self.usage.children(recursive=True):
                descendant.kill()
        self._child.kill()

    def _how_it_died(self) -> Failure:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(SECONDS_TO_LEAVE)
        status = self._child.returncode or 0
        if -status in ENDINGS:
            time.sleep(SECONDS_TO_TELL)  # If the whole run was sent it, this is nobody's fault.
        if status >= 0:
            return Failure("exit", f"ended its process, with status {status}{self._place()}")
        name = next((each.name for each in signal.Signals if each == -status), f"signal {-status}")
        return Failure("exit", f"had its process killed by {name}{self._place()}")

    def _place(self) -> str:
        with suppress(OSError, ValueError):
            self._shared.seek(PROGRESS_BYTES)
            frames = FRAME.findall(self._shared.read().decode(errors="replace"))
            if place := place_among([(file, int(line)) for file, line in frames]):
                return f" ({place})"
        return ""


def _start(player: str, shared_file: str, keyboard: bool) -> "subprocess.Popen[bytes]":
    """Its standard input carries messages, so a debugger is lent the keyboard separately."""
    lent: list[int] = []
    source = "CONIN$" if keyboard and sys.platform == "win32" else os.devnull
    if keyboard and sys.platform != "win32":
        with suppress(OSError):
            lent = [os.dup(0)]
            source = str(lent[0])
    folders = ["" if folder == str(Path.cwd()) else str(folder) for folder in sys.path]
    python, env = sys.executable, os.environ | SETTINGS
    if sys.platform == "win32":  # An environment's python.exe would hide the real process.
        python, env["__PYVENV_LAUNCHER__"] = getattr(sys, "_base_executable", python), python
    command = [python, "-P", "-c", START, json.dumps(folders), player, shared_file, source]
    pipe = subprocess.PIPE
    try:
        with halting.deaf_children():
            return subprocess.Popen(
                command,
                stdin=pipe,
                stdout=pipe,
                stderr=pipe,
                pass_fds=lent,
                env=env,
            )
    finally:
        for descriptor in lent:
            os.close(descriptor)
