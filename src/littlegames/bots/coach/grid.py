"""The grid that explains a choice, in a hint, a review or a puzzle.

It has a row for each card that you can play, and a column for each type that they might. All its
words are made here, so the console and the page only lay them out.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from littlegames.mindreader import Card, Side, View
from littlegames.mindreader.cards import TYPES
from littlegames.mindreader.wording import list_cards, listed

from ..outlook import Outlook, Reply
from .cells import Cell, cell_for
from .shares import percent, tell_often, whole_parts

if TYPE_CHECKING:  # `verdict` loads NumPy, which the console's first screen should not wait for.
    from .verdict import Verdict

MOST_ROWS = 3  # to show in full, where the screen does not ask for another number
MOST_NAMED = 4  # A sentence counts more cards than this instead of naming them.
MOST_OTHERS = 5  # More cards than this without a row are summed up together.
LONGEST_KNOWN = 40  # letters for the names of the known cards in a column's head
# The marks that a row can have: for a puzzle's answer, and for a card played in a real game.
BEST, YOUR_CARD, PLAYED = "best", "your card", "played"


class Column(NamedTuple):
    """One thing that the opponent might do."""

    type: str | None  # None for having no legal card
    title: str  # such as "If they block", or "Blocks" if they cannot
    held: str  # such as "they hold 1-3, including Guard", or "banned"
    possible: bool


class Row(NamedTuple):
    """One card that you can play."""

    card: Card
    cells: list[Cell]  # one for each column
    chance: str  # of winning the game, such as "61%"
    tenths: int  # how many times in 10 to play it
    marks: Sequence[str]  # such as "your card"

    @property
    def results(self) -> set[str | None]:
        """How the game may end this turn. None stands for its going on."""
        return {result for cell in self.cells for result in cell.results}

    @property
    def advice(self) -> list[str]:
        """The marks, and how often to play the card."""
        return [*self.marks, f"play it {tell_often(self.tenths)}"] if self.tenths else [*self.marks]

    def in_brief(self) -> str:
        """The row without its cells, such as "Jab 41% to win (play it 2 times in 10)"."""
        notes = self.advice
        if "lost" in self.results:
            notes.append("can lose now")
        told = f"{self.card.label} {self.chance} to win"
        return f"{told} ({'; '.join(notes)})" if notes else told

    def as_json(self) -> dict[str, object]:
        return {
            "card": self.card.id,
            "cells": [
                {"lines": [line._asdict() for line in cell.lines], "tone": cell.tone}
                for cell in self.cells
            ],
            "chance": self.chance,
            "often": tell_often(self.tenths),
            "marks": list(self.marks),
        }


class Grid(NamedTuple):
    """A position explained. It is made from one player's view, so it holds no secret."""

    sentence: str  # empty unless there is a forced win, a risk of losing at once, or a ban
    columns: list[Column]
    rows: list[Row]  # highest chance first
    exact: bool  # whether the chances come from solving the endgame
    banned: list[Card]  # the kinds in your hand that you may not play

    def shown(self, most: int = MOST_ROWS) -> list[Row]:
        """The rows to show in full: the advised cards and then the best, but always your own."""
        in_order = sorted(self.rows, key=lambda row: -row.tenths)
        yours = [row for row in in_order if YOUR_CARD in row.marks or PLAYED in row.marks]
        chosen = [*yours, *(row for row in in_order if row not in yours)][:most]
        return [row for row in in_order if row in chosen]

    def notes(self, most: int = MOST_ROWS) -> list[str]:
        """What goes under the rows: the cards that have none, and how sure the chances are."""
        shown, notes = self.shown(most), []
        others = [row for row in self.rows if row not in shown]
        if len(others) > MOST_OTHERS:
            risky = sum("lost" in row.results for row in others)
            risk = f"; {risky} can lose now" if risky else ""
            notes.append(f"{len(others)} more cards: at best {others[0].chance} to win{risk}.")
        elif others:
            notes.append(f"Also: {', '.join(row.in_brief() for row in others)}.")
        if self.banned:
            notes.append(f"Banned for you: {_name(self.banned)}.")
        if self.exact:
            notes.append("Exact for best play by both. A draw counts as half a win.")
        elif self._has_rivals_for_best():
            notes.append("The highest chances are too close to tell apart.")
        return notes

    def _has_rivals_for_best(self) -> bool:
        """Whether a card is advised, or called best, although another has a higher figure."""
        if any(row.tenths for row in self.rows):
            return not self.rows[0].tenths
        return len({row.chance for row in self.rows if BEST in row.marks}) > 1

    def in_brief(self) -> str:
        """The first cards to consider, for a screen that has no room for cells."""
        return f"{', '.join(row.in_brief() for row in self.shown(2))}."

    def tell_cells(self, row: Row) -> list[str]:
        """A sentence for each cell of a row."""
        return [
            f"{column.title}: {', '.join(line.text for line in cell.lines)}."
            for column, cell in zip(self.columns, row.cells, strict=True)
            if column.possible
        ]

    def told(self) -> list[str]:
        """The whole grid as sentences, for a screen reader."""
        told = [self.sentence] if self.sentence else []
        for row in self.shown():
            told += [f"{row.in_brief()}.", *self.tell_cells(row)]
        return told + self.notes()

    def as_json(self) -> dict[str, object]:
        """The grid as the page draws it, and as `review --json` prints it."""
        shown = self.shown()
        return {
            "sentence": self.sentence,
            "columns": [column._asdict() for column in self.columns],
            "rows": [row.as_json() for row in shown],
            "others": [row._replace(cells=[]).as_json() for row in self.rows if row not in shown],
            "notes": self.notes(),
            "exact": self.exact,
        }

    def marked(self, marks: Mapping[str, Sequence[Card | None]]) -> Grid:
        """The same grid, with each mark put beside its cards."""
        rows = [
            row._replace(marks=[mark for mark, cards in marks.items() if row.card in cards])
            for row in self.rows
        ]
        return self._replace(rows=rows)


def grid_for(view: View, verdict: Verdict) -> Grid:
    """Explain the choice in a view that has a legal card."""
    outlook = Outlook(view)
    columns = [_column(outlook, card_type) for card_type in TYPES]
    replies: list[Sequence[Reply]] = [outlook.of_type(card_type) for card_type in TYPES]
    if None in outlook.replies:
        why = "all cards banned" if view.opponent.hand_size else "they hold no cards"
        columns.append(Column(None, "If they can't play", why, possible=True))
        replies.append([None])
    tenths = whole_parts(verdict.mix, 10) if verdict.mix else {}
    rows = []
    for card, chance in verdict.chances.items():
        cells = [cell_for(outlook, card, group) for group in replies]
        row = Row(card, cells, "", tenths.get(card, 0), ())
        if row.results in ({"won"}, {"lost"}):  # The cells leave nothing to estimate.
            told = "100%" if "won" in row.results else "0%"
        else:
            told = percent(chance, verdict.exact or card in verdict.forced_wins)
        rows.append(row._replace(chance=told))
    banned = [card for card in dict.fromkeys(view.hand) if card not in view.legal]
    sentence = _forced_win(rows, verdict) or _risk(rows) or _ban(view, banned)
    return Grid(sentence, columns, rows, verdict.exact, banned)


def _column(outlook: Outlook, card_type: str) -> Column:
    held = _tell_held(outlook.view.opponent, card_type)
    if outlook.of_type(card_type):
        return Column(card_type, f"If they {card_type}", held, possible=True)
    return Column(card_type, f"{card_type.capitalize()}s", held, possible=False)


def _tell_held(them: Side, card_type: str) -> str:
    """How many cards of a type they may hold, and which they are known to."""
    if them.banned == card_type:
        return "banned"
    known = [card for card in them.surely_held if card.type == card_type]
    hidden = them.hand_size - len(them.surely_held)
    unseen = sum(card.type == card_type for card in them.unseen)
    least = len(known) + max(0, hidden - (len(them.unseen) - unseen))
    most = len(known) + min(hidden, unseen)
    if most == 0:
        return "they hold none"
    names = list_cards(known)
    if len(known) == most and len(names) <= LONGEST_KNOWN:
        return f"they hold {names}"
    held = f"they hold {least}" if least == most else f"they hold {least}-{most}"
    return f"{held}, including {names}" if known and len(names) <= LONGEST_KNOWN else held


def _forced_win(rows: Sequence[Row], verdict: Verdict) -> str:
    if at_once := [row.card for row in rows if row.results == {"won"}]:
        return f"{at_once[0].label} wins the game now, whatever they play."
    if later := [row.card for row in rows if row.card in verdict.forced_wins]:
        return f"{later[0].label} forces a win: play on correctly, and they cannot stop you."
    return ""


def _risk(rows: Sequence[Row]) -> str:
    risky = [row for row in rows if "lost" in row.results]
    if not risky:
        return ""
    if all(row.results == {"lost"} for row in rows):
        return "The game is lost this turn, whatever you play."
    if len(risky) == len(rows) > 1:
        return "Whatever you play, you can lose the game this turn."
    told = f"{_name([row.card for row in risky])} can lose you the game this turn"
    # Alone, that would read as a warning against the very card that comes first.
    if rows[0] in risky and len(risky) < len(rows):
        return f"{told}, but no safe card has a better chance."
    return f"{told}."


def _ban(view: View, banned: Sequence[Card]) -> str:
    theirs = view.opponent.banned
    mine = view.me.banned if banned else None  # Your own ban matters only if it stops a card.
    if theirs and mine:
        return f"They may not {theirs} this turn, and you may not {mine}."
    if theirs:
        return f"They may not {theirs} this turn."
    return f"You may not {mine} this turn." if mine else ""


def _name(cards: Sequence[Card]) -> str:
    if len(cards) > MOST_NAMED:
        return f"{len(cards)} different cards"
    return listed([card.label for card in cards])
