"""A bot's process, from the referee's side."""

import os
import re
import signal
import subprocess
import sys
import threading
from contextlib import ExitStack, suppress

import psutil

from littlegames.bots.plugins.loading import LONGEST_ERROR, place_among

from . import reaper
from .faults import CallError, Failure
from .printing import Printout
from .programs import Program, environment_with

LONGEST_LINE = 10_000
SECONDS_TO_LEAVE = 1.0
# A frame of a stack trace: any of Python's, or one of Java's that is outside Java's own library.
FRAME = re.compile(r'File "(.*)", line (\d+)|\bat [\w.$<>]+\(([\w$]+\.java):(\d+)\)')
CRASH = re.compile(r'Exception in thread "main" (.*)|Fatal Python error')
_starting = threading.Lock()


class BotProcess:
    def __init__(self, program: Program, printout: Printout, *, keyboard: bool) -> None:
        self.program, self.printout = program, printout
        # why the process is being ended, once it has been condemned
        self.verdict: Failure | None = None
        try:
            with _starting:
                self._child = _start(program, keyboard)
                reaper.tell(self._child.pid)
        except OSError as error:
            raise CallError("exit", f"could not be started: {error.strerror}") from None
        assert self._child.stdin
        assert self._child.stdout
        self._calls, self._answers = self._child.stdin, self._child.stdout
        self.usage = psutil.Process(self._child.pid)
        self.family = [self.usage]  # the process and its descendants, as last seen
        self._last_words = bytearray()
        self._relay = threading.Thread(
            target=printout.relay, args=[self._child.stderr, self._last_words], daemon=True
        )
        self._relay.start()

    @property
    def alive(self) -> bool:
        return self._child.poll() is None

    def send(self, text: str) -> None:
        try:
            self._calls.write(text.encode())
            self._calls.flush()
        except OSError:  # The process has died, which the next `read` will show.
            return

    def read(self) -> str:
        """The bot's next line, which is empty only if its process has ended."""
        return self._answers.readline(LONGEST_LINE).decode(errors="replace")

    def condemn(self, kind: str, text: str) -> None:
        """Note why the bot must be ended, and ask it for its stack trace, or else kill it.

        Either one wakes the thread that is waiting for the bot's answer.
        """
        self.verdict = Failure(kind, text)
        if sys.platform == "win32" or self.program.language == "other":
            self.kill()
        else:
            self._child.send_signal(signal.SIGQUIT)

    def kill(self) -> None:
        reaper.end(self.usage, self.family)

    def post_mortem(self) -> Failure:
        """Close a process that has ended or been condemned, and tell what happened where."""
        if self.verdict:
            place = ""
            while not place and (line := self.read()):
                place = self._place_in(line)
            self.kill()
            self.close()
            return Failure(self.verdict.kind, self.verdict.text + place)
        self.close()
        words, status = self._last_words.decode(errors="replace"), self._child.returncode
        crash = CRASH.search(words)
        place = self._place_in(words[crash.end() :]) if crash else ""
        if crash and crash[1]:
            error = crash[1].strip()[:LONGEST_ERROR]
            if "OutOfMemoryError" in error:
                return Failure("memory", f"ran out of memory: {error}{place}")
            return Failure("raised", f"raised {error}{place}")
        if status < 0:
            name = next((each.name for each in signal.Signals if each == -status), "a signal")
            return Failure("exit", f"had its process killed by {name}{place}")
        if status and self.program.language != "python" and words.strip():
            said = words.strip().splitlines()
            # The `java` command begins its own complaint with "Error: ".
            cause = next((line for line in said if line.startswith("Error: ")), said[-1])
            place = f", after saying {cause[:LONGEST_ERROR]!r}"
        return Failure("exit", f"ended its process, with status {status}{place}")

    def hang_up(self) -> None:
        """Close the bot's input. That asks it to exit, and gives it time to close its files."""
        with suppress(OSError):
            self._calls.close()

    def close(self) -> None:
        self.family += reaper.family_of(self.usage)
        self.hang_up()
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(SECONDS_TO_LEAVE)
        self.kill()
        self._child.wait()
        reaper.tell(self._child.pid)
        self._relay.join(SECONDS_TO_LEAVE)
        self._answers.close()

    def _place_in(self, stack: str) -> str:
        frames = [
            (python or self.program.files.get(java, java), int(line or java_line))
            for python, line, java, java_line in FRAME.findall(stack)
        ]
        return f" ({place})" if (place := place_among(frames)) else ""


def _start(program: Program, keyboard: bool) -> "subprocess.Popen[bytes]":
    """Start a bot's process.

    Its standard input carries the referee's lines. So a Python bot gets one more argument, which
    tells a debugger where to read the keyboard.
    """
    lent: list[int] = []
    source = "CONIN$" if keyboard and sys.platform == "win32" else os.devnull
    pipe = subprocess.PIPE
    with ExitStack() as descriptors:
        if keyboard and program.language == "python" and sys.platform != "win32":
            with suppress(OSError):
                lent = [os.dup(0)]
                descriptors.callback(os.close, *lent)
                source = str(lent[0])
        return subprocess.Popen(
            [*program.command, source] if program.language == "python" else program.command,
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            pass_fds=lent,
            cwd=program.folder,
            env=environment_with(program.settings),
            **reaper.APART,
        )
