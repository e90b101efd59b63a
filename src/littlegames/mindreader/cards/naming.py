"""Mind Reading Card Game: from a card's name to its id."""

import unicodedata

LONGEST_CARD_NAME = 24


def id_of(name: str) -> str:
    """Make a card's id.

    Args:
        name: Its name, such as "Second Wind".

    Returns:
        The runs of letters, marks and digits in lower case, with hyphens between: "second-wind".
    """
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    spaced = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    return "-".join(spaced.split())


def spelling_of(words: str) -> str:
    """Reduce a name or an id to what a person must get right when typing it.

    Args:
        words: A name or id, in any case, with any spaces or hyphens.

    Returns:
        The id without its hyphens.
    """
    return id_of(words).replace("-", "")
