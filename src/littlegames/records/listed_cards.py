"""The `cards` of a record in format 2 or 3: every card of either deck, so that it needs no file."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from littlegames.card_tables.card_fields import check_flavor, check_icon, entry_of, tell_values
from littlegames.mindreader import CARDS, Card, CardSet, Rules
from littlegames.mindreader.card_set import MOST_COPIES, MOST_KINDS, classic_set
from littlegames.mindreader.cards import (
    FIGURE_COLUMNS,
    LONGEST_CARD_NAME,
    TYPES,
    Figures,
    make_card,
    read_text,
    spelling_of,
)
from littlegames.mindreader.cards.classic import BASICS
from littlegames.mindreader.cards.figures import SWITCH
from littlegames.mindreader.rules import LIMITS
from littlegames.support.errors import blame
from littlegames.support.names import check_name

from .reading import FORMAT_WITH_TEXT, Record, expect, pair

LONGEST_ID = 20 * LONGEST_CARD_NAME  # Unicode normalisation can turn one character into many.
CARD_KEYS = {"id", "name", "type", "copies", "flavor", *FIGURE_COLUMNS}
FORMAT_3_KEYS = CARD_KEYS | {"text", "icon"}


@lru_cache
def classic_shape(rules: Rules) -> dict[str, int] | None:
    """The `basics` and `specials` that give both decks, or None if none do."""
    first, second = rules.sets
    copies = first.copies
    shape = {"basics" if card.id in BASICS else "specials": copies[card] for card in CARDS}
    allowed = all(count <= LIMITS[name][1] for name, count in shape.items())
    return shape if allowed and first == second == classic_set(**shape) else None


def needs_format_3(rules: Rules) -> bool:
    """Whether a card has text or an icon, neither of which format 2 can hold."""
    return rules.needs_text or bool(rules.icons)


def list_cards(rules: Rules) -> list[Record]:
    first, second = (each.copies for each in rules.sets)
    flavors, icons, as_text = rules.flavors, rules.icons, needs_format_3(rules)
    return [
        entry_of(card, flavors.get(card.id, ""), icons.get(card.id, ""), as_text=as_text)
        | {"copies": [first[card], second[card]]}
        for card in rules.kinds
        if first[card] or second[card]
    ]


def sets_in(record: Record) -> tuple[CardSet, CardSet]:
    """Each seat's set. Raises `ValueError`, naming the card at fault."""
    entries = expect(record.get("cards"), list, '"cards"')
    if len(entries) > 2 * MOST_KINDS:
        raise ValueError(f'"cards" lists {len(entries)} kinds; a deck has at most {MOST_KINDS}')
    decks: tuple[Counter[Card], Counter[Card]] = Counter(), Counter()
    spellings, flavors, icons = set(), {}, {}
    known_keys = FORMAT_3_KEYS if record.get("format") == FORMAT_WITH_TEXT else CARD_KEYS
    for number, entry in enumerate(entries, 1):
        with blame(f'"cards", entry {number}'):
            card = _card_in(expect(entry, dict, "a card"), known_keys)
            if spelling_of(card.id) in spellings:
                raise ValueError(f"{card.id} is listed twice")
            spellings.add(spelling_of(card.id))
            flavors[card.id] = check_flavor(expect(entry.get("flavor") or "", str, '"flavor"'))
            icons[card.id] = check_icon(expect(entry.get("icon") or "", str, '"icon"'))
            for deck, copies in zip(decks, pair(entry.get("copies"), '"copies"'), strict=True):
                _check(copies, "copies", range(MOST_COPIES + 1))
                deck[card] = copies
    with blame('"cards"'):
        first, second = (
            CardSet(deck, name, flavors, icons)
            for deck, name in zip(decks, _set_names_in(record), strict=True)
        )
    return first, second


def _set_names_in(record: Record) -> list[str]:
    """The sets' names. They are only labels, so missing or bad ones become "custom"."""
    try:
        return [check_name(expect(name, str, "name")) for name in pair(record.get("sets"), "sets")]
    except ValueError:
        return ["custom", "custom"]


def _card_in(entry: Record, known_keys: set[str]) -> Card:
    if unknown := entry.keys() - known_keys:  # Ignoring it could make this a different card.
        raise ValueError(
            f"a card has no key {min(unknown)[:30]!r}; "
            "correct it, or upgrade littlegames if a newer version wrote this record"
        )
    name = check_name(expect(entry.get("name"), str, '"name"'), LONGEST_CARD_NAME)
    with blame('"id"'):
        card_id = check_name(expect(entry["id"], str, "it"), LONGEST_ID) if "id" in entry else ""
    given = {key: entry[key] for key in FIGURE_COLUMNS if entry.get(key) is not None}
    for key, value in given.items():
        _check(value, key, FIGURE_COLUMNS[key].values)
    _check(entry.get("type"), "type", TYPES)
    with blame('"text"'):
        clauses = read_text(expect(entry.get("text", ""), str, "it"))
        return make_card(name, entry["type"], Figures(**given), card_id, clauses)


def _check(value: object, key: str, values: Sequence[Any]) -> None:
    """Raise `ValueError` unless `value` is one of `values`, and of their type: 1 is not true."""
    if type(value) is not type(values[-1]) or value not in values:
        wanted = "true or false" if values == SWITCH else tell_values(values)
        raise ValueError(f'"{key}" must be {wanted}, not {value!r:.30}')
