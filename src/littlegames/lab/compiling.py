"""Explains the wait of a first run, when the kernels are compiled before any game is played."""

import sys
from contextlib import AbstractContextManager
from typing import Any

from numba.core import event

from littlegames.support.streams import warn

NOTICE = "Compiling the games to make them fast. This can take a minute the first time..."


class _Notice(event.Listener):  # type: ignore[misc]
    def __init__(self) -> None:
        self.is_due = sys.stderr.isatty()

    def on_start(self, _: Any) -> None:
        if self.is_due:
            self.is_due = False
            warn(NOTICE)

    def on_end(self, _: Any) -> None:
        pass


def compiling_announced() -> AbstractContextManager[object]:
    """Tell a person at a terminal, once, if a kernel is not in the cache and must be compiled."""
    listening: AbstractContextManager[object] = event.install_listener("numba:compile", _Notice())
    return listening
