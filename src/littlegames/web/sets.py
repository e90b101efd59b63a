"""Card sets as requests bring them, and as the page is shown them.

No text from a request may reach `Rules(cards=...)` or `find_set`, which would take it for a path.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache

from littlegames.mindreader import Card, CardSet, Rules
from littlegames.records import Record
from littlegames.records.card_sets import describe_shipped, parse_set, shipped_sets, table_of
from littlegames.records.files import text_of
from littlegames.records.listed_cards import entry_of
from littlegames.records.sheets import EXPORT_ADVICE, WORKBOOK_MARKS
from littlegames.support.errors import blame
from littlegames.support.names import check_name

from .messages import AskedSet, NamedTable

UNNAMED = "custom"
SEAT_SETS = ("the first set", "the second set")


def sets_asked(asked: AskedSet | list[AskedSet]) -> list[CardSet]:
    """One set for both seats, or one for each."""
    listed = asked if isinstance(asked, list) else [asked]
    if len(listed) not in (1, 2):
        raise ValueError("give one set for both seats, or a list of two")
    if len(listed) == 1:
        return [_set_asked(listed[0])]
    sets = []
    for which, each in zip(SEAT_SETS, listed, strict=True):
        with blame(which):
            sets.append(_set_asked(each))
    return sets


def _set_asked(asked: AskedSet) -> CardSet:
    if isinstance(asked, NamedTable):
        return _labelled(parse_set(asked.text, UNNAMED), asked.name)
    if len(asked.strip().splitlines()) > 1:  # A table has a header and a row at least.
        return parse_set(asked, UNNAMED)
    shipped = shipped_sets()
    if (name := asked.strip().lower()) not in shipped:
        raise ValueError(
            f"there is no set {asked[:30]!r}; choose from {', '.join(shipped)}, "
            "or send a card table's text"
        )
    return shipped[name]


def _labelled(card_set: CardSet, name: str) -> CardSet:
    """A guest trusts a shipped set's name, so other cards cannot go by it."""
    with suppress(ValueError):  # It is only a label.
        name = check_name(name)
        if shipped_sets().get(name.lower(), card_set) != card_set:
            name = f"my {name}"
        return CardSet(card_set.deck, name)
    return card_set


def check_file(data: bytes) -> Record:
    """A file's cards, and its table as clean text to open a table with."""
    with blame("that file"):
        if data[:4].decode("cp1252", "replace") in WORKBOOK_MARKS:
            raise ValueError(EXPORT_ADVICE)
        card_set = parse_set(text_of(data), UNNAMED)
    return {"cards": cards_of(card_set), "text": table_of(card_set)}


@cache
def shipped() -> list[Record]:
    return [
        {"name": name, "summary": describe_shipped(name), "cards": cards_of(card_set)}
        for name, card_set in shipped_sets().items()
    ]


def cards_in_play(rules: Rules) -> Record:
    return {"sets": [each.name for each in rules.sets], "cards": _shown(rules.kinds, rules.sets)}


def cards_of(card_set: CardSet) -> list[Record]:
    return _shown(card_set.copies, (card_set, card_set))


def _shown(kinds: Iterable[Card], sets: Iterable[CardSet]) -> list[Record]:
    """Cards as a record lists them, each with its text."""
    decks = [each.copies for each in sets]
    return [shown_card(card, [deck[card] for deck in decks]) for card in kinds]


def shown_card(card: Card, copies: list[int]) -> Record:
    return entry_of(card) | {"text": card.text, "copies": copies}
