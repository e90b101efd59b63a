"""Players' names as the page shows them, and as they stand in sentences."""

import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from littlegames.mindreader.wording import YOU

RIGHT_TO_LEFT = {"R", "AL", "AN"}
ISOLATE, END_ISOLATE = "\u2068", "\u2069"


def is_you(name: str) -> bool:
    return _as_seen(name) == YOU.casefold()


def for_the_other(name: str, otherwise: str = "Your opponent") -> str:
    """What to call a player to the one who sits across, for whom "You" is taken."""
    return otherwise if is_you(name) else name


def told_apart(names: Sequence[str], reader: int | None = None) -> list[str]:
    """Names for a game seen from outside. Only the `reader`'s seat may be called "You"."""
    alike = _as_seen(names[0]) == _as_seen(names[1])
    shown = []
    for seat, name in enumerate(names):
        if is_you(name):
            shown.append(YOU if seat == reader else f"Player {seat + 1} (\u201c{name}\u201d)")
        else:
            shown.append(f"{isolated(name)} (player {seat + 1})" if alike else name)
    if _as_seen(shown[0]) == _as_seen(shown[1]):  # One was typed to look like our own labels.
        return ["Player 1", "Player 2"]
    return shown


@lru_cache(4096)
def isolated(name: str) -> str:
    """Keep a right-to-left name from turning round the figures and stops beside it."""
    if ISOLATE in name or RIGHT_TO_LEFT.isdisjoint(map(unicodedata.bidirectional, name)):
        return name
    return f"{ISOLATE}{name}{END_ISOLATE}"


@lru_cache(4096)
def _as_seen(name: str) -> str:
    """One spelling for names that differ only in case, spacing or what cannot be seen."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return "".join(each for each in folded if unicodedata.category(each) not in ("Cf", "Zs"))
