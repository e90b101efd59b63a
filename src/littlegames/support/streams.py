"""Reading and writing that survive any terminal or pipe."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from .errors import BadInputError
from .names import END_ISOLATE, ISOLATE

EXIT_INTERRUPTED = 130
LONGEST_LINE = 100_000
STREAM_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def read_line(prompt: str) -> str:
    """Read an answer on the prompt's own line. Raises `EOFError` if there is none to be had."""
    print(prompt, end="", flush=True)
    answer = sys.stdin.readline(LONGEST_LINE + 1) if sys.stdin else ""
    if not (answer.endswith("\n") and sys.stdin.isatty() and sys.stdout.isatty()):
        print()  # No terminal has echoed the Enter key.
    if len(answer.rstrip("\n")) > LONGEST_LINE:
        print(f"Stopping: a line is over {LONGEST_LINE:,} characters.")
        raise EOFError
    if not answer:
        raise EOFError
    return answer.strip()


def printable(text: str) -> str:
    """Spell out control codes, so that a user's text cannot steer the terminal."""
    harmless = ("\n", ISOLATE, END_ISOLATE)
    return "".join(c if c.isprintable() or c in harmless else ascii(c)[1:-1] for c in text)


def warn(text: str) -> None:
    """Print on standard error, if anything can be printed there."""
    with suppress(OSError):
        print(printable(text), file=sys.stderr)


@contextmanager
def quiet_exit() -> Iterator[None]:
    """Run a program so that odd text, Ctrl-C, or closed or full output shows no traceback."""
    _prepare_streams()
    try:
        try:
            yield
        except SystemExit as stop:
            if stop.code:
                raise
        sys.stdout.flush()
    except KeyboardInterrupt:
        raise SystemExit(EXIT_INTERRUPTED) from None
    except OSError as error:
        if _nobody_reads(error):
            raise SystemExit(0) from None
        # `blame` reports the faults of files, so this one must come from a standard stream.
        if error.filename is None and error.errno in STREAM_FAULTS:
            raise BadInputError(f"cannot use standard input or output: {error.strerror}") from None
        raise BadInputError(str(error)) from None
    finally:
        _drop_what_cannot_be_written()


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # The stream was closed before the program started.
            setattr(sys, name, io.TextIOWrapper(io.FileIO(os.devnull, "w")))
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper) and stream.errors != "replace":
            stream.reconfigure(errors="replace")


def _nobody_reads(error: OSError) -> bool:
    """Whether the error means a closed pipe. Windows reports that as an invalid argument."""
    invalid = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (invalid and sys.platform == "win32")


def _drop_what_cannot_be_written() -> None:
    """Discard output that cannot be flushed, or Python would retry at exit and complain."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
