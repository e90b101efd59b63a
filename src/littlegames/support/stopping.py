"""How a long command ends early and still hands over its work."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .errors import BadInputError
from .streams import printable

EXIT_TERMINATED = 143


class Terminated(KeyboardInterrupt):
    """SIGTERM, which unwinds a command just as Ctrl-C does."""


class Stop:
    """What has cut a command short, if anything has. `keeping_work` makes one."""

    def __init__(self) -> None:
        self.causes: list[BaseException] = []

    @property
    def early(self) -> bool:
        return bool(self.causes)

    @contextmanager
    def put_off(self) -> Iterator[None]:
        """Let a signal or a failure end this block alone. The command fails when it is done."""
        try:
            yield
        except (KeyboardInterrupt, BadInputError) as cause:
            self.causes.append(cause)


@contextmanager
def keeping_work() -> Iterator[Stop]:
    """Surround a long command: play under `put_off`, then print and save what there is.

    At the end each cause is told, and the first sets the exit status.
    """
    stop = Stop()
    try:
        with _handling([signal.SIGTERM], _interrupt), stop.put_off():
            yield stop
    except BrokenPipeError:
        if not stop.early:  # A reader that has left must not turn a failure into a success.
            raise
    for cause in reversed(stop.causes):
        for note in getattr(cause, "__notes__", ()):
            print(printable(note), file=sys.stderr)
        if isinstance(cause, Terminated):
            print("littlegames: ended by SIGTERM", file=sys.stderr)
        elif isinstance(cause, BadInputError) and cause is not stop.causes[0]:
            print(printable(f"littlegames: {cause}"), file=sys.stderr)
    if stop.early:
        first = stop.causes[0]
        raise SystemExit(EXIT_TERMINATED) if isinstance(first, Terminated) else first


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C and SIGTERM back over steps that must happen together.

    A second signal gets through, in case a step never ends.
    """
    held: list[int] = []

    def hold(number: int) -> None:
        held.append(number)
        if len(held) > 1:
            _interrupt(number)

    with _handling([signal.SIGINT, signal.SIGTERM], hold):
        yield
    if held:
        _interrupt(held[0])


def _interrupt(number: int) -> None:
    raise Terminated if number == signal.SIGTERM else KeyboardInterrupt


@contextmanager
def _handling(numbers: list[signal.Signals], handle: Callable[[int], None]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        numbers = []  # Only the main thread hears signals.
    usual = {each: signal.signal(each, lambda number, _: handle(number)) for each in numbers}
    try:
        yield
    finally:
        for each, handler in usual.items():
            signal.signal(each, handler)
