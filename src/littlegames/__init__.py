"""Two card games to play and study: `silly` and `mindreader`."""

from .mindreader import card_set as _card_set

__all__ = ["__version__"]
__version__ = "2.0.0"


def _find_set(name_or_path: str) -> _card_set.CardSet:
    from .records.card_sets import find_set  # Imported on first use, for a quick start.

    return find_set(name_or_path)


_card_set.SET_FINDERS.append(_find_set)
