"""Ctrl-C and other signals: how a long command ends early and still hands over its work."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .errors import BadInputError
from .streams import warn

SIGNAL_STATUS = 128  # A process that a signal ends exits with this plus the signal's number.
ENDINGS = [each for each in signal.Signals if each.name in ("SIGTERM", "SIGHUP")]


class Terminated(KeyboardInterrupt):
    """SIGTERM or SIGHUP, which unwind a command just as Ctrl-C does."""

    def __init__(self, number: int = signal.SIGTERM) -> None:
        self.signal = signal.Signals(number)


class Stop:
    """What has cut a command short, if anything has. `keeping_work` makes one."""

    def __init__(self) -> None:
        self.causes: list[BaseException] = []

    @property
    def early(self) -> bool:
        return bool(self.causes)

    @contextmanager
    def put_off(self) -> Iterator[None]:
        """Let a signal or bad input end only this block. `keeping_work` raises it at the end."""
        try:
            yield
        except (KeyboardInterrupt, BadInputError) as cause:
            self.causes.append(cause)


@contextmanager
def keeping_work() -> Iterator[Stop]:
    """Surround a long command: play under `put_off`, then print and save what there is.

    At the end, every cause of stopping is reported, and the first one sets the exit status.
    """
    stop = Stop()
    try:
        with _handling(ENDINGS, _interrupt), stop.put_off():
            yield stop
    except OSError:
        # A closed pipe or terminal must not hide what stopped the command first.
        if not stop.early:
            raise
    for cause in reversed(stop.causes):
        for note in getattr(cause, "__notes__", ()):
            warn(note)
        if isinstance(cause, Terminated):
            warn(f"littlegames: ended by {cause.signal.name}")
        elif isinstance(cause, BadInputError) and cause is not stop.causes[0]:
            warn(f"littlegames: {cause}")
    if stop.early:
        first = stop.causes[0]
        raise SystemExit(SIGNAL_STATUS + first.signal) if isinstance(first, Terminated) else first


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C, SIGTERM and SIGHUP back over steps that must happen together.

    A second signal gets through, in case a step never ends.
    """
    held: list[int] = []

    def hold(number: int) -> None:
        held.append(number)
        if len(held) > 1 and not _is_hang_up(number):
            _interrupt(number)

    with _handling([signal.SIGINT, *ENDINGS], hold):
        yield
    if held:
        signal.raise_signal(held[0])


@contextmanager
def children_miss_signals() -> Iterator[None]:
    """Make any process that starts in this block deaf to Ctrl-C and to a closing terminal."""
    if sys.platform == "win32":
        yield
        return
    usual = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT, signal.SIGHUP])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, usual)


def _is_hang_up(number: int) -> bool:
    # It is compared by name, as Windows has no SIGHUP.
    return signal.Signals(number).name == "SIGHUP"


def _interrupt(number: int) -> None:
    if _is_hang_up(number):
        # A closing terminal can send SIGHUP twice, from the shell and from the system.
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt if number == signal.SIGINT else Terminated(number)


@contextmanager
def _handling(numbers: list[signal.Signals], handle: Callable[[int], None]) -> Iterator[None]:
    if threading.current_thread() is not threading.main_thread():
        numbers = []  # Only the main thread hears signals.
    # A signal that is being ignored, as under `nohup`, must stay ignored.
    numbers = [each for each in numbers if signal.getsignal(each) != signal.SIG_IGN]
    usual = {each: signal.signal(each, lambda number, _: handle(number)) for each in numbers}
    try:
        yield
    finally:
        for each, handler in usual.items():
            signal.signal(each, handler)
