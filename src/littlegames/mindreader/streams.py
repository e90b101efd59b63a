"""Mind Reading Card Game: reading and writing that survive any terminal or pipe."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

EXIT_INTERRUPTED = 130
LONGEST_LINE = 100_000


def read_line(prompt: str) -> str:
    """Read an answer on the prompt's own line.

    Args:
        prompt: The question.

    Returns:
        The answer without spaces around it.

    Raises:
        EOFError: If input ends, or a line is too long to be an answer.
    """
    # input() could keep a history, from which one player could recall the other's choice.
    print(prompt, end="", flush=True)
    answer = sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin else ""
    echoed = answer.endswith("\n") and sys.stdin.isatty() and sys.stdout.isatty()
    if not echoed:
        print()
    if len(answer.rstrip("\n")) > LONGEST_LINE:
        print(f"Stopping: a line is over {LONGEST_LINE:,} characters.")
        raise EOFError
    if not answer:
        raise EOFError
    return answer.strip()


def printable(text: str) -> str:
    """Spell out control codes, so that a user's text cannot steer the terminal.

    Args:
        text: Any text.

    Returns:
        The text with codes such as escape written as "\\x1b".
    """
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


@contextmanager
def quiet_exit() -> Iterator[None]:
    """Run a program so that odd text, Ctrl-C, or closed or full output shows no traceback.

    Raises:
        SystemExit: With 130 after Ctrl-C, 0 when nobody is reading, or else the fault.
    """
    if sys.stdout is None:
        raise SystemExit(0)
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")
    try:
        yield
        sys.stdout.flush()
    except KeyboardInterrupt:
        raise SystemExit(EXIT_INTERRUPTED) from None
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        closed = error.errno in (errno.EPIPE, errno.EINVAL)  # The second is Windows' word for it.
        raise SystemExit(0 if closed else f"Cannot go on: {error.strerror}") from None
