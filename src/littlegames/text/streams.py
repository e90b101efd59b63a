"""Reading and writing that survive any terminal or pipe."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

EXIT_INTERRUPTED = 130


def read_line(prompt: str) -> str:
    """Read an answer on the prompt's own line. Raises `EOFError` if input ends."""
    print(prompt, end="", flush=True)
    answer = sys.stdin.readline() if sys.stdin else ""
    if not (answer.endswith("\n") and sys.stdin.isatty() and sys.stdout.isatty()):
        print()  # No terminal has echoed the Enter key.
    if not answer:
        raise EOFError
    return answer.strip()


def printable(text: str) -> str:
    """Spell out control codes, so that a user's text cannot steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


@contextmanager
def quiet_exit() -> Iterator[None]:
    """Run a program so that odd text, Ctrl-C or a closed pipe shows no traceback."""
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")
    try:
        yield
        sys.stdout.flush()
    except KeyboardInterrupt:
        raise SystemExit(EXIT_INTERRUPTED) from None
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise SystemExit(0) from None
