"""The changes that a card's row in a table allows."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from littlegames.mindreader import Card, CardSet, Rules
from littlegames.mindreader.cards import FIGURE_COLUMNS, make_card
from littlegames.mindreader.cards.figures import STAKES_HAND

HEAVY = 4  # A huge figure is tried at this too: half of it may still knock out in one blow.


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

    def made_in(self, deck: CardSet) -> CardSet:
        """The deck with every copy of the card changed."""
        copies = deck.copies
        copies[self.changed_card] = copies.pop(self.card)
        return CardSet(copies, deck.name)


def rules_with(rules: Rules, *sets: CardSet) -> Rules:
    usual = Rules()
    return replace(rules, cards=sets, basics=usual.basics, specials=usual.specials)


def changes_to(card: Card) -> Iterator[Change]:
    """A number one up or down, or any other value that its column takes.

    None adds a cost or takes one away, which makes another card altogether.
    """
    for column, old in card.figures._asdict().items():
        values = FIGURE_COLUMNS[column].values
        near = (old - 1, old + 1) if isinstance(values, range) else values
        changes = [Change(card, column, new) for new in near if new in values and new != old]
        yield from (each for each in changes if _costs(each.changed_card) == _costs(card))


def resizings_of(card: Card, *, stronger: bool) -> Iterator[Change]:
    """More or less of what the card does already. No effect is added, and none falls to 0."""
    for column, old in card.figures._asdict().items():
        values = FIGURE_COLUMNS[column].values
        if old and isinstance(values, range):
            up = stronger != (column == "all_in")  # It counts the cards that one damage takes.
            sizes = (old + 1, old + 2) if up else (old - 1, old // 2, min(old // 2, HEAVY))
            yield from (Change(card, column, n) for n in dict.fromkeys(sizes) if n in values[1:])


def edits_between(deck: CardSet, edited: CardSet) -> list[dict[str, Any]]:
    """The cells that differ between two tables of the same cards."""
    edits = []
    for (card, copies), (new_card, new_copies) in zip(
        deck.copies.items(), edited.copies.items(), strict=True
    ):
        cells = {"copies": copies, **card.figures._asdict()}
        for (column, old), new in zip(cells.items(), (new_copies, *new_card.figures), strict=True):
            if old != new:
                edit = {"column": column, "from": old, "to": new}
                edits.append({"card": card.id, "name": card.name, **edit})
    return edits


def _costs(card: Card) -> set[str]:
    return {str(clause) for clause in card.clauses if clause == STAKES_HAND}
