"""Names that people give to players."""

import unicodedata

LONGEST_NAME = 40
NAMES = ("Player 1", "Player 2")
# Unicode's controls and direction overrides would rearrange the screen.
UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Hangul's fillers, Braille's blank and music's count as letters or signs, but draw nothing.
FILLERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
UNSEEN = "a name must have a character that can be seen"


def check_typed_name(name: str, longest: int = LONGEST_NAME) -> str:
    """As `check_name`, for a new name, which must not even look blank."""
    name = check_name(name, longest)
    if all(map(_looks_blank, name)):
        raise ValueError(UNSEEN)
    return name


def check_name(name: str, longest: int = LONGEST_NAME) -> str:
    """Return a name without spaces around it. Raises `ValueError` if it is not fit to print.

    Stored names go through this, so it may never grow stricter.
    """
    name = name.strip()
    if not 1 <= len(name) <= longest:
        raise ValueError(f"a name must be 1 to {longest} characters")
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise ValueError(UNSEEN)
    if any(map(_steers_the_screen, name)):
        raise ValueError("a name cannot hold control characters")
    return name


def _looks_blank(letter: str) -> bool:
    return letter in FILLERS or unicodedata.category(letter) in ("Cf", "Zs", "Mn", "Me")


def _steers_the_screen(letter: str) -> bool:
    return (
        unicodedata.category(letter) in UNPRINTABLE
        or unicodedata.bidirectional(letter) in OVERRIDES
    )
