"""A student's own names for the Mind Reading cards, which the assignment asks them to invent."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product

from littlegames.mindreader import Card, Rules
from littlegames.mindreader.cards import CARDS, find_card
from littlegames.records import Record
from littlegames.records.reading import expect
from littlegames.support.errors import blame

Names = Mapping[str, str]  # what the student calls each card, by its id
Pair = tuple[str, str]  # the names of two cards that met, the first player's first
LifeChanges = tuple[int, int]
MOST_DAMAGE = 20  # of an All-In that discards a whole deck


def names_in(record: Record, rules: Rules) -> Names:
    """The names that the record lists, if any. Raises `ValueError` if they cannot be used."""
    names: dict[str, str] = {}
    by_id = {card.id: card for card in rules.kinds}
    with blame('"card_names"'):
        for key, name in expect(record.get("card_names", {}), dict, "it").items():
            if (card := by_id.get(key) or find_card(key, rules.kinds)) is None:
                ids = ", ".join(by_id)
                raise ValueError(f"each key must be one of {ids}, but one is {key[:24]!r}")
            if expect(name, str, "a name") in names.values():
                raise ValueError(f"two cards are called {name[:24]!r}")
            names[card.id] = name
    return names


def with_ids(record: Record, names: Names) -> Record:
    """The record, with each card's id in place of the student's name for it."""
    ids = {name: card_id for card_id, name in names.items()}

    def translated(value: object) -> object:
        if isinstance(value, list):
            return [translated(each) for each in value]
        if isinstance(value, dict):
            return {key: translated(each) for key, each in value.items()}
        return ids.get(value, value) if isinstance(value, str) else value

    if not ids:
        return record
    return record | {key: translated(record.get(key)) for key in ("draws", "turns")}


def names_drawn(records: Sequence[Record]) -> set[str]:
    """Every name that the records' draws hold."""
    names = set()
    for record in records:
        match record.get("draws"):
            case [list(first), list(second)]:
                names |= {name for name in first + second if isinstance(name, str)}
    return names


def possible_names(records: Sequence[Record], rules: Rules) -> Iterator[Names]:
    """Each way to match the names drawn with the twelve classic cards that suits the lives.

    Only a replay can tell some cards apart, such as Guard and Pickpocket.
    """
    seen = _life_changes_in(records, rules.lives)
    names = sorted(names_drawn(records), key=lambda n: (-sum(n in pair for pair in seen), n))

    def suits(cards: Mapping[str, Card], newest: str) -> bool:
        return all(
            changes <= _possible_changes(cards[first], cards[second])
            for (first, second), changes in seen.items()
            if newest in (first, second) and first in cards and second in cards
        )

    def completions(cards: dict[str, Card]) -> Iterator[Names]:
        if len(cards) == len(names):
            yield {card.id: name for card in CARDS for name in names if cards[name] is card}
            return
        name = names[len(cards)]
        for card in CARDS:
            if card not in cards.values() and suits(cards | {name: card}, name):
                yield from completions(cards | {name: card})

    if len(names) == len(CARDS):
        yield from completions({})


def _life_changes_in(records: Sequence[Record], lives: int) -> dict[Pair, set[LifeChanges]]:
    seen: dict[Pair, set[LifeChanges]] = {}
    for record in records:
        before, turns = (lives, lives), record.get("turns")
        if not isinstance(turns, list):
            continue
        for turn in turns:
            match turn:
                case {"played": played, "life": [int(first_life), int(second_life)]}:
                    change = first_life - before[0], second_life - before[1]
                    before = first_life, second_life
                    match played:
                        # Lives that stop at 0 would hide part of the last blow.
                        case [str(first), str(second)] if min(before) > 0:
                            seen.setdefault((first, second), set()).add(change)
    return seen


@cache
def _possible_changes(first: Card, second: Card) -> set[LifeChanges]:
    """What can happen to each player's lives, under any fair reading."""
    changes = set()
    for tie_effects in (False, True):
        first_does = _blows(first) if first.lands(second, tie_effects) else [(0, 0)]
        second_does = _blows(second) if second.lands(first, tie_effects) else [(0, 0)]
        for (dealt, gained), (taken, other_gained) in product(first_does, second_does):
            changes.add((gained - taken, other_gained - dealt))
    return changes


def _blows(card: Card) -> list[tuple[int, int]]:
    """Each damage that a card may deal as it lands, with the lives that it gains."""
    damages = {"haymaker": range(2, 4), "all-in": range(1, MOST_DAMAGE + 1)}
    return [(damage, card.figures.heal) for damage in damages.get(card.id, [card.figures.damage])]
