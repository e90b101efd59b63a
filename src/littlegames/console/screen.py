"""The plain screen's words and layout, in colour. Names stay text, and are never markup."""

import sys

import rich.console
from rich.text import Text

from littlegames.mindreader.console.drawing import Line
from littlegames.mindreader.console.screen import Screen


class Output(rich.console.Console):
    """Rich's console, except that a closed pipe is the caller's to handle."""

    def on_broken_pipe(self) -> None:
        raise BrokenPipeError


class RichScreen(Screen):
    def __init__(self) -> None:
        super().__init__()
        self._out = Output(markup=False, emoji=False, highlight=False, soft_wrap=True)
        if self._out.encoding.startswith("utf"):
            self.heart, self.dash = "♥", "─"

    @property
    def can_hide(self) -> bool:
        return sys.stdout.isatty() and not (self._out.is_dumb_terminal or self._out.legacy_windows)

    def _write(self, line: Line) -> None:
        text = Text.assemble(*line)
        text.highlight_regex(r"♥+\+?", "red")
        text.rstrip()
        self._out.print(text)
