"""The rules that a class's records are held to."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from littlegames.mindreader import Card, Rules
from littlegames.mindreader.cards import Clause
from littlegames.mindreader.cards.clauses import meaning_of
from littlegames.records import silly

Effect = tuple[str, tuple[Clause, ...]]  # a card's type, and all that it does


class ClassRules(NamedTuple):
    """The assignments' own rules, unless the teacher gives others."""

    silly: Mapping[str, int] = silly.DEFAULT_RULES
    mindreader: Rules = Rules()
    extra_credit: bool = True  # whether each student may choose that tied cards take effect


def tell_differences(stated: Mapping[str, object], wanted: Mapping[str, object]) -> list[str]:
    """Text such as "hand=5 (not 7)", for each rule that a record states otherwise."""
    return [
        f"{name}={value!s:.20} (not {wanted[name]})".lower()
        for name, value in stated.items()
        if value != wanted[name]
    ]


def effect_of(card: Card) -> Effect:
    """What a card is apart from its name, which each student may choose."""
    return card.type, meaning_of(card.clauses)


def have_the_same_decks(first: Rules, second: Rules) -> bool:
    """Whether the decks differ in nothing but the names of their cards."""
    return all(
        one == other or Counter(map(effect_of, one.deck)) == Counter(map(effect_of, other.deck))
        for one, other in zip(first.sets, second.sets, strict=True)
    )
