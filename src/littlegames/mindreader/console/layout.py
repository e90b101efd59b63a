"""Mind Reading Card Game: fitting text into the columns of a screen."""

import re
import unicodedata


def width_of(text: str) -> int:
    """Measure text as a terminal shows it.

    Args:
        text: One line.

    Returns:
        Its columns. A wide character, such as a Chinese one, takes two, and an accent none.
    """
    if text.isascii():
        return len(text)
    letters = [letter for letter in text if not unicodedata.combining(letter)]
    return sum(2 if unicodedata.east_asian_width(each) in ("W", "F") else 1 for each in letters)


def pad(text: str, width: int) -> str:
    """Fill a column.

    Args:
        text: One line.
        width: The column's width.

    Returns:
        The text with enough spaces after it.
    """
    return text + " " * (width - width_of(text))


def wrap(text: str, width: int) -> list[str]:
    """Break text into lines, between words unless one is too long for a line.

    Args:
        text: One or more paragraphs.
        width: The columns that a line may take.

    Returns:
        The lines.
    """
    lines = []
    for paragraph in text.split("\n"):
        lines.append("")
        for word in re.findall(r" *[^ ]+", paragraph):
            if lines[-1] and width_of(lines[-1] + word) > width:
                lines.append("")
                word = word.lstrip(" ")
            for letter in word:
                if width_of(lines[-1] + letter) > width:
                    lines.append("")
                lines[-1] += letter
    return lines


def shorten(text: str, width: int) -> str:
    """Take the middle out of a long name, since names that begin alike often end differently.

    Args:
        text: One line.
        width: The columns that it may take.

    Returns:
        The text, or its ends with "~" between them.
    """
    if width_of(text) <= width:
        return text
    start, end = text[:width], text[-width:]
    while width_of(f"{start}~{end}") > width:
        if width_of(start) > width_of(end):
            start = start[:-1]
        else:
            end = end[1:]
    return f"{start}~{end}"
