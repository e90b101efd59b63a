"""Names that people give to players."""

import unicodedata

LONGEST_NAME = 40
NAMES = ("Player 1", "Player 2")
# Unicode's controls and direction overrides would rearrange the screen.
UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def check_name(name: str, longest: int = LONGEST_NAME) -> str:
    """Return a name without spaces around it. Raises `ValueError` if it is not fit to print."""
    name = name.strip()
    if not 1 <= len(name) <= longest:
        raise ValueError(f"a name must be 1 to {longest} characters")
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise ValueError("a name must have a character that can be seen")
    if any(map(_steers_the_screen, name)):
        raise ValueError("a name cannot hold control characters")
    return name


def _steers_the_screen(letter: str) -> bool:
    return (
        unicodedata.category(letter) in UNPRINTABLE
        or unicodedata.bidirectional(letter) in OVERRIDES
    )
