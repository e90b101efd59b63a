"""The `cards` of a record in format 2: every card of either deck, so that it needs no file."""

from collections import Counter
from functools import lru_cache

from littlegames.mindreader import CARDS, Card, CardSet, Rules
from littlegames.mindreader.card_set import MOST_COPIES, MOST_KINDS
from littlegames.mindreader.cards import (
    LONGEST_CARD_NAME,
    MOST,
    TYPES,
    Figures,
    make_card,
    spelling_of,
)
from littlegames.mindreader.rules import LIMITS
from littlegames.support.errors import blame
from littlegames.support.names import check_name

from .reading import Record, expect, pair

LONGEST_ID = 20 * LONGEST_CARD_NAME  # Folding can make many characters of one.


@lru_cache
def classic_shape(rules: Rules) -> dict[str, int] | None:
    """The `basics` and `specials` that give both decks, or None if none do."""
    deck = Counter(rules.deck())
    shape = {"basics" if card.basic else "specials": deck[card] for card in CARDS}
    wanted = Counter({card: shape["basics" if card.basic else "specials"] for card in CARDS})
    allowed = all(copies <= LIMITS[name][1] for name, copies in shape.items())
    return shape if allowed and deck == wanted == Counter(rules.swapped().deck()) else None


def entry_of(card: Card) -> Record:
    """A card as a record lists it, but for its copies."""
    if card.has_own_code:
        raise ValueError(f"{card.name} has code of its own, so it cannot be written to a file")
    return {"id": card.id, "name": card.name, "type": card.type, **card.figures._asdict()}


def list_cards(rules: Rules) -> list[Record]:
    first, second = Counter(rules.deck()), Counter(rules.swapped().deck())
    return [
        entry_of(card) | {"copies": [first[card], second[card]]}
        for card in rules.kinds
        if first[card] or second[card]
    ]


def sets_in(record: Record) -> tuple[CardSet, CardSet]:
    """Each seat's set. Raises `ValueError`, naming the card at fault."""
    entries = expect(record.get("cards"), list, '"cards"')
    if len(entries) > MOST_KINDS:
        raise ValueError(f'"cards" lists {len(entries)} kinds of card; the limit is {MOST_KINDS}')
    decks: tuple[Counter[Card], Counter[Card]] = Counter(), Counter()
    spellings = set()
    for number, entry in enumerate(entries, 1):
        with blame(f'"cards", entry {number}'):
            card = _card_in(expect(entry, dict, "a card"))
            if spelling_of(card.id) in spellings:
                raise ValueError(f"{card.id} is listed twice")
            spellings.add(spelling_of(card.id))
            for deck, copies in zip(decks, pair(entry.get("copies"), '"copies"'), strict=True):
                deck[card] = _number(copies, "copies", MOST_COPIES)
    with blame('"cards"'):
        first, second = map(CardSet, decks, _set_names_in(record))
    return first, second


def _set_names_in(record: Record) -> list[str]:
    """They are only labels, so a record opens without them."""
    try:
        return [check_name(expect(name, str, "a set")) for name in pair(record.get("sets"), "sets")]
    except ValueError:
        return ["custom", "custom"]


def _card_in(entry: Record) -> Card:
    name = check_name(expect(entry.get("name"), str, '"name"'), LONGEST_CARD_NAME)
    with blame('"id"'):
        card_id = check_name(expect(entry["id"], str, "it"), LONGEST_ID) if "id" in entry else ""
    given = {key: entry[key] for key in Figures._fields if entry.get(key) is not None}
    for key, value in given.items():
        if key == "ban":
            _type(value, key)
        elif key in MOST:
            _number(value, key, MOST[key])
        elif type(value) is not bool:
            raise ValueError(f'"{key}" must be true or false')
    figures = Figures(**given)
    return make_card(name, _type(entry.get("type"), "type"), figures, card_id)


def _type(value: object, key: str) -> str:
    if (card_type := expect(value, str, f'"{key}"')) not in TYPES:
        raise ValueError(f'"{key}" must be attack, block or throw, not {card_type[:24]!r}')
    return card_type


def _number(value: object, key: str, most: int) -> int:
    if not 0 <= (number := expect(value, int, f'"{key}"')) <= most:
        raise ValueError(f'"{key}" must be from 0 to {most}, not {number!s:.20}')
    return number
