"""Names that people give to players, and how they stand in sentences."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

LONGEST_NAME = 40
YOU = "You"
NAMES = ("Player 1", "Player 2")
# Unicode's controls and direction overrides would rearrange the screen.
UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
OVERRIDES = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
# Hangul fillers, the blank Braille pattern and the null notehead of music. Unicode counts them as
# letters or symbols, but they draw nothing.
FILLERS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
DIRECTION_MARKS = "\u200e\u200f\u061c"  # left-to-right, right-to-left and Arabic
RIGHT_TO_LEFT = {"R", "AL", "AN"}
ISOLATE, END_ISOLATE = "\u2068", "\u2069"
UNSEEN = "a name must have a character that can be seen"


def check_typed_name(name: str, longest: int = LONGEST_NAME) -> str:
    """Check a newly typed name as `check_name` does, and also refuse one that looks blank."""
    name = check_name(without_direction_marks(name), longest)
    if all(map(_looks_blank, name)):
        raise ValueError(UNSEEN)
    return name


def without_direction_marks(text: str) -> str:
    """Drop the invisible marks that come along when a name is pasted from a chat or a contact."""
    return "".join(
        letter
        for letter in text
        if letter not in DIRECTION_MARKS and unicodedata.bidirectional(letter) not in OVERRIDES
    )


def check_name(name: str, longest: int = LONGEST_NAME) -> str:
    """Return a name without spaces around it. Raises `ValueError` if it is not fit to print.

    Names in stored games are checked here too, so a stricter rule would stop old files opening.
    """
    name = name.strip()
    if not 1 <= len(name) <= longest:
        raise ValueError(f"a name must be 1 to {longest} characters")
    if all(unicodedata.category(letter) in ("Cf", "Zs") for letter in name):
        raise ValueError(UNSEEN)
    if any(map(steers_the_screen, name)):
        raise ValueError("a name cannot hold control characters")
    return name


def _is_you(name: str) -> bool:
    return _as_seen(name) == YOU.casefold()


def for_the_other(name: str, otherwise: str = "Your opponent") -> str:
    """A player's name as their opponent reads it. "You" would mislead, so it is replaced."""
    return otherwise if _is_you(name) else name


def told_apart(names: Sequence[str], reader: int | None = None) -> list[str]:
    """Names for a game seen from outside. Only the `reader`'s seat may be called "You"."""
    alike = _as_seen(names[0]) == _as_seen(names[1])
    shown = []
    for seat, name in enumerate(names):
        if _is_you(name):
            shown.append(YOU if seat == reader else f"Player {seat + 1} (\u201c{name}\u201d)")
        elif alike:
            which = "you" if seat == reader else f"player {seat + 1}"
            shown.append(f"{isolated(name)} ({which})")
        else:
            shown.append(name)
    # A player typed a name that looks like one of the labels above.
    if _as_seen(shown[0]) == _as_seen(shown[1]):
        return ["Player 1", "Player 2"]
    return shown


@lru_cache(4096)
def isolated(name: str) -> str:
    """Keep a right-to-left name from reordering the numbers and punctuation beside it."""
    if ISOLATE in name or RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"{ISOLATE}{name}{END_ISOLATE}"


@lru_cache(4096)
def _as_seen(name: str) -> str:
    """A key that is equal for names that differ only in case, spacing or invisible characters."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in folded if unicodedata.category(each) not in ("Cf", "Zs"))


def _looks_blank(letter: str) -> bool:
    return letter in FILLERS or unicodedata.category(letter) in ("Cf", "Zs", "Mn", "Me")


def steers_the_screen(letter: str) -> bool:
    """Whether a character is a control code or an override of the text's direction."""
    return (
        unicodedata.category(letter) in UNPRINTABLE
        or unicodedata.bidirectional(letter) in OVERRIDES
    )
