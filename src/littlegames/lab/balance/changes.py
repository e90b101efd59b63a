"""The changes that trials and evening make to a card. None of them takes a clause away."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from littlegames.mindreader import Card, CardSet, Rules
from littlegames.mindreader.cards import FIGURE_COLUMNS, Action, Clause, make_card, read_text
from littlegames.mindreader.cards.clauses import meaning_of

# The actions that make a card worse for its player. Every other action is a gain.
COSTS = {Action.LOSE_LIVES, Action.DISCARD, Action.DISCARD_HAND, Action.NO_RETURN, Action.SLOW}
# What a trial may add to a weak card, and to a strong one.
SMALL_GAINS = read_text(
    "1 damage; gain 1 life; draw a card; opponent discards a random card;"
    "the opposing card joins your hand; see opponent's hand; opponent may not attack next turn;"
    "opponent may not block next turn; opponent may not throw next turn"
)
SMALL_COSTS = read_text("lose 1 life; slow; does not return")
# A huge number is also tried at this size, since half of it may still knock out in one blow.
HEAVY = 4


class Change(NamedTuple):
    """Give a card `clause`, in place of one of its own clauses or after them all."""

    card: Card
    place: int  # among the card's clauses
    clause: Clause

    @property
    def changed_card(self) -> Card:
        """Raises `ValueError` if a card table could not hold it."""
        card = self.card
        clauses = (*card.clauses[: self.place], self.clause, *card.clauses[self.place + 1 :])
        return make_card(card.name, card.type, card_id=card.id, clauses=clauses)

    def made_in(self, deck: CardSet) -> CardSet:
        """The deck with every copy of the card changed."""
        copies = deck.copies
        copies[self.changed_card] = copies.pop(self.card)
        return with_copies(deck, copies)

    def summary(self) -> dict[str, Any]:
        """The change in words, and as a table's column with its old and new values.

        The column is `text` unless the other columns can say both the old card and the new one.
        """
        card, changed, new = self.card, self.changed_card, str(self.clause)
        old = str(card.clauses[self.place]) if self.place < len(card.clauses) else None
        words = f'"{old}" becomes "{new}"' if old else f'add "{new}"'
        if card.fits_columns and changed.fits_columns:
            for column in FIGURE_COLUMNS:
                before, after = getattr(card.figures, column), getattr(changed.figures, column)
                if before != after:
                    return {"column": column, "from": before, "to": after, "words": words}
        return {"column": "text", "from": old, "to": new, "words": words}


def with_copies(deck: CardSet, copies: Mapping[Card, int]) -> CardSet:
    """A deck with these copies, which keeps the name, flavors and icons of `deck`."""
    return CardSet(copies, deck.name, deck.flavors, deck.icons)


def rules_with(rules: Rules, *sets: CardSet) -> Rules:
    usual = Rules()
    return replace(rules, cards=sets, basics=usual.basics, specials=usual.specials)


def changes_to(card: Card, *, stronger: bool) -> list[Change]:
    """What a trial tries: each number one up and one down, and one more small gain or cost.

    Numbers go both ways because a seeming gain, such as a draw, can do some decks harm.
    """
    changes = [
        Change(card, place, _with_number(clause, field, number + step))
        for place, clause, field, number in _numbers_of(card)
        for step in (-1, 1)
    ]
    plain_actions = {clause.action for clause in card.clauses if not clause.opening}
    changes += [
        Change(card, len(card.clauses), clause)
        for clause in (SMALL_GAINS if stronger else SMALL_COSTS)
        if clause.action not in plain_actions
    ]
    return _allowed(changes)


def resizings_of(card: Card, *, stronger: bool) -> list[Change]:
    """What evening tries: more or less of what the card does already."""
    changes = []
    for place, clause, field, old in _numbers_of(card):
        if stronger == _more_is_stronger(clause, field):
            sizes = [old + 1, old + 2]
        else:
            sizes = [old - 1, old // 2, min(old // 2, HEAVY)]
        changes += [Change(card, place, _with_number(clause, field, size)) for size in sizes]
    return _allowed(changes)


def are_alike(card: Card, other: Card) -> bool:
    """Whether two cards differ in nothing but their names."""
    return card.type == other.type and meaning_of(card.clauses) == meaning_of(other.clauses)


def edits_between(deck: CardSet, edited: CardSet) -> list[dict[str, Any]]:
    """A summary of each count of copies and each clause that evening has changed."""
    edits = []
    for (card, copies), (new_card, new_copies) in zip(
        deck.copies.items(), edited.copies.items(), strict=True
    ):
        which = {"card": card.id, "name": card.name}
        if copies != new_copies:
            words = f"{new_copies} {'copy' if new_copies == 1 else 'copies'} instead of {copies}"
            change = {"column": "copies", "from": copies, "to": new_copies, "words": words}
            edits.append(which | change)
        for place, (old, new) in enumerate(zip(card.clauses, new_card.clauses, strict=True)):
            if old != new:
                edits.append(which | Change(card, place, new).summary())
    return edits


def _numbers_of(card: Card) -> Iterator[tuple[int, Clause, str, int]]:
    """Each N in the card's text: its clause's place, the clause, its field there and its value."""
    for place, clause in enumerate(card.clauses):
        for field in ("amount", "threshold"):
            if number := getattr(clause, field):
                yield place, clause, field, number


def _with_number(clause: Clause, field: str, number: int) -> Clause:
    if field == "amount":
        return clause._replace(amount=number)
    return clause._replace(threshold=number)


def _more_is_stronger(clause: Clause, field: str) -> bool:
    """Whether raising this number of a clause helps its player.

    It does not for a cost, or for the N in "+1 per N cards discarded".
    """
    if field == "amount" and clause.action == Action.DAMAGE_PER_DISCARD:
        return False
    return clause.action not in COSTS


def _allowed(changes: Iterable[Change]) -> list[Change]:
    """One change for each different card that these make, if a card table could hold it."""
    by_card: dict[Card, Change] = {}
    for change in changes:
        with suppress(ValueError):  # A number is out of its range, or a clause does not suit.
            by_card.setdefault(change.changed_card, change)
    return list(by_card.values())
