"""From a card's name to its id."""

import unicodedata

LONGEST_CARD_NAME = 24


def id_of(name: str) -> str:
    """The runs of letters, marks and digits in lower case, as in "second-wind"."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return "-".join(spaced.split())


def spelling_of(words: str) -> str:
    """What a person must get right when typing a name or an id: the id without hyphens."""
    return id_of(words).replace("-", "")
