"""Fitting text into the columns of a screen."""

from rich import get_console
from rich.cells import cell_len
from rich.text import Text


def wrap(text: str, width: int) -> list[str]:
    """Break text into lines, between words unless one is too long for a line."""
    return [line.plain.rstrip() for line in Text(text).wrap(get_console(), width)]


def shorten(text: str, width: int) -> str:
    """Take the middle out of a long name, since names that begin alike often end differently."""
    if cell_len(text) <= width:
        return text
    start, end = text[:width], text[-width:]
    while cell_len(f"{start}~{end}") > width:
        if cell_len(start) > cell_len(end):
            start = start[:-1]
        else:
            end = end[1:]
    return f"{start}~{end}"
