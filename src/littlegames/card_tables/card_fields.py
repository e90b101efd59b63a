"""A card's fields, as both a table's row and a game's record give them."""

from collections.abc import Sequence
from typing import Any

from littlegames.mindreader import Card
from littlegames.mindreader.cards.text import text_of
from littlegames.support.names import steers_the_screen

LONGEST_FLAVOR = 200


def entry_of(
    card: Card, flavor: str = "", icon: str = "", *, as_text: bool = False
) -> dict[str, Any]:
    """A card as a record lists it, by its figures or by its text, without its copies."""
    if card.has_own_code:
        raise ValueError(f"{card.name} has code of its own, so it cannot be written to a file")
    what_it_does = {"text": text_of(card.type, card.clauses)} if as_text else card.figures._asdict()
    entry = {"id": card.id, "name": card.name, "type": card.type, **what_it_does}
    return entry | {key: value for key, value in (("flavor", flavor), ("icon", icon)) if value}


def check_flavor(text: str) -> str:
    """Return flavor text on one line. Raises `ValueError` if it is not fit for a card."""
    flavor = " ".join(text.split())
    if len(flavor) > LONGEST_FLAVOR:
        raise ValueError(f"flavor text has at most {LONGEST_FLAVOR} characters")
    if any(map(steers_the_screen, flavor)):
        raise ValueError("flavor text cannot hold control characters")
    return flavor


def check_icon(text: str) -> str:
    """Return one emoji, or "" for none. Raises `ValueError` for anything else."""
    if not (icon := text.strip()):
        return ""
    import emoji  # Imported late, because loading its list of every emoji is slow.

    if not emoji.is_emoji(icon):
        raise ValueError(f"an icon must be one emoji, such as \U0001f525, not {icon[:30]!r}")
    # Some emoji are drawn as plain letters unless they end in a variation selector. Going to the
    # emoji's name and back adds that.
    return emoji.emojize(emoji.demojize(icon))


def tell_values(values: Sequence[Any]) -> str:
    """Text such as "a whole number from 0 to 5" or "attack, block or throw"."""
    if isinstance(values, range):
        return f"a whole number from 0 to {values[-1]}"
    *others, last = filter(None, values)
    return f"{', '.join(others)} or {last}"
