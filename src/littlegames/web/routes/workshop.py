"""Card sets for the page: the shipped ones, a loaded file, and a draft as it is being typed."""

from collections.abc import Mapping, Sequence
from typing import Any

from littlegames.mindreader import Card, CardSet
from littlegames.mindreader.card_set import MOST_CARDS, MOST_KINDS
from littlegames.mindreader.cards import FIGURE_COLUMNS, LONGEST_CARD_NAME, spelling_of
from littlegames.records.card_rows import COLUMNS, VALUES, read_row
from littlegames.records.card_sets import (
    describe_shipped,
    parse_set,
    shipped_sets,
    table_in,
    table_of,
)
from littlegames.records.sheets import LONGEST_CELL
from littlegames.support.errors import FieldError, blame
from littlegames.web.tables.views import Json, cards_of, shown_card

from .requests import UNNAMED

FIGURES = [each._asdict() | {"values": list(each.values)} for each in FIGURE_COLUMNS.values()]
CARD_LIMITS = {
    **{name: values[-1] for name, values in VALUES.items() if isinstance(values, range)},
    "name": LONGEST_CARD_NAME,
    "kinds": MOST_KINDS,
    "cards": MOST_CARDS,
}
STAND_INS = {"name": "Unnamed", "type": "attack"}  # for wrong cells; any other becomes "0"


def check_file(data: bytes) -> Json:
    """A file's cards, and its table as clean text to open a table with."""
    with blame("that file"):
        card_set = parse_set(table_in(data), UNNAMED)
    return {"cards": cards_of(card_set), "text": table_of(card_set)}


def shipped() -> list[Json]:
    return [
        {"name": name, "summary": describe_shipped(name), "cards": cards_of(card_set)}
        for name, card_set in shipped_sets().items()
    ]


def check_draft(rows: Sequence[Mapping[str, Any]]) -> Json:
    """Each card that can be drawn, and each cell that is wrong."""
    shown: list[Json | None] = []
    problems: list[Json] = []
    copies: dict[Card, int] = {}
    spellings = set()
    for place, row in enumerate(rows):
        card, count, faults = _read(row)
        if not faults and spelling_of(card.id) in spellings:
            faults = {"name": f"there is already a card called {card.label}"}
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
        except FieldError as error:
            if error.field in faults:
                raise
            faults[error.field] = error.problem
            cells[error.field] = STAND_INS.get(error.field, "0")


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else str(value).strip()[:LONGEST_CELL]


def _table_of(copies: Mapping[Card, int]) -> str:
    if not any(copies.values()):
        raise ValueError("the set has no cards")
    return table_of(CardSet(copies, UNNAMED))


def _problem(why: str, row: int | None = None, column: str | None = None) -> Json:
    return {"row": row, "column": column, "message": why}
