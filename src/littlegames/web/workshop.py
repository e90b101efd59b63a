"""A card set as it is being typed: each card that can be drawn, and each cell that is wrong."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from littlegames.mindreader import Card, CardSet
from littlegames.mindreader.card_set import MOST_CARDS, MOST_KINDS
from littlegames.mindreader.cards import FIGURE_COLUMNS, LONGEST_CARD_NAME, spelling_of
from littlegames.records.card_rows import COLUMNS, VALUES, read_row
from littlegames.records.card_sets import table_of
from littlegames.records.sheets import LONGEST_CELL

from .pictures import Picture
from .sets import UNNAMED, shown_card

FIGURES = [each._asdict() | {"values": list(each.values)} for each in FIGURE_COLUMNS.values()]
CARD_LIMITS = {
    **{name: values[-1] for name, values in VALUES.items() if isinstance(values, range)},
    "name": LONGEST_CARD_NAME,
    "kinds": MOST_KINDS,
    "cards": MOST_CARDS,
}
CELL_FAULT = re.compile(r"row \d+, column (\w+): (.*)", re.DOTALL)
STAND_INS = {"name": "Unnamed", "type": "attack"}  # for wrong cells; any other becomes "0"


def check_draft(rows: Sequence[Mapping[str, Any]]) -> Picture:
    shown: list[Picture | None] = []
    problems: list[Picture] = []
    copies: dict[Card, int] = {}
    spellings = set()
    for place, row in enumerate(rows):
        card, count, faults = _read(row)
        if not faults and spelling_of(card.id) in spellings:
            faults = {"name": f"there is already a card called {card.name}"}
        problems += [_problem(why, place, column) for column, why in faults.items()]
        shown.append(None if faults else shown_card(card, [count, count]))
        if not faults:
            spellings.add(spelling_of(card.id))
            copies[card] = count
    text = None
    if not problems:
        try:
            text = _table_of(copies)
        except ValueError as error:
            problems.append(_problem(str(error)))
    return {"cards": shown, "problems": problems, "size": sum(copies.values()), "text": text}


def _read(row: Mapping[str, Any]) -> tuple[Card, int, dict[str, str]]:
    """A card, its copies, and what is wrong by column. Each wrong cell is set aside in turn."""
    cells = {column: _cell(row.get(column)) for column in COLUMNS}
    # In a file, a blank would bring back a classic card's figure. Here what you see is all.
    cells = {
        column: cell or "0" for column, cell in cells.items() if cell or column not in STAND_INS
    }
    faults: dict[str, str] = {}
    while True:
        try:
            return *read_row(0, cells), faults
        except ValueError as error:
            found = CELL_FAULT.fullmatch(str(error))
            if not found or found[1] in faults:
                raise
            column, faults[found[1]] = found[1], found[2]
            cells[column] = STAND_INS.get(column, "0")


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value).strip()[:LONGEST_CELL]


def _table_of(copies: Mapping[Card, int]) -> str:
    if not any(copies.values()):
        raise ValueError("the set has no cards")
    return table_of(CardSet(copies, UNNAMED))


def _problem(why: str, row: int | None = None, column: str | None = None) -> Picture:
    return {"row": row, "column": column, "message": why}
