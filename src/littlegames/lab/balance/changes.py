"""The one-step changes that a card's row in a table allows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from littlegames.mindreader import Card, CardSet, Rules
from littlegames.mindreader.cards import FIGURE_COLUMNS, make_card


class Change(NamedTuple):
    card: Card
    column: str
    new: Any

    @property
    def old(self) -> Any:
        return getattr(self.card.figures, self.column)

    @property
    def changed_card(self) -> Card:
        card = self.card
        figures = card.figures._replace(**{self.column: self.new})
        return make_card(card.name, card.type, figures, card.id)

    def applied_to(self, rules: Rules) -> Rules:
        """The rules with every copy of the card changed."""
        own, usual = rules.sets[0], Rules()
        copies = own.copies
        copies[self.changed_card] = copies.pop(self.card)
        cards = CardSet(copies, own.name)
        return replace(rules, cards=cards, basics=usual.basics, specials=usual.specials)


def changes_to(card: Card) -> Iterator[Change]:
    """A number one up or down, or any other value that its column takes.

    None adds a cost or takes one away, which makes another card altogether.
    """
    for column, old in card.figures._asdict().items():
        values = FIGURE_COLUMNS[column].values
        near = (old - 1, old + 1) if isinstance(values, range) else values
        changes = [Change(card, column, new) for new in near if new in values and new != old]
        yield from (each for each in changes if _costs(each.changed_card) == _costs(card))


def _costs(card: Card) -> set[str]:
    return {effect.cost_text for effect in card.effects if effect.cost_text}
