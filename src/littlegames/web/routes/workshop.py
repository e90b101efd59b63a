"""Card sets for the page: the shipped ones, a loaded file, and a draft as it is being typed."""

from collections.abc import Mapping, Sequence
from typing import Any

from littlegames.card_tables.card_fields import LONGEST_FLAVOR
from littlegames.card_tables.card_rows import LONGEST_NOTES, VALUES, CardRow, name_cell, read_row
from littlegames.card_tables.card_sets import (
    SheetChoiceError,
    describe_shipped,
    read_table,
    set_from,
    shipped_sets,
    table_of,
)
from littlegames.card_tables.sheets import COLUMNS, LONG_COLUMNS, LONGEST_CELL
from littlegames.mindreader.card_set import MOST_CARDS, MOST_KINDS
from littlegames.mindreader.cards import FIGURE_COLUMNS, LONGEST_CARD_NAME, spelling_of
from littlegames.mindreader.cards.clauses import (
    ACTIONS,
    CONDITIONS,
    KEYWORDS,
    MOST_CLAUSES,
    TRIGGERS,
)
from littlegames.support.cells import as_cell
from littlegames.support.errors import FieldError, blame
from littlegames.web.limits import RefusedError
from littlegames.web.tables.views import Json, cards_of, shown_card

MOST_DRAFT_ROWS = 100  # A draft is checked again after each key that is typed.
FIGURES = [each._asdict() | {"values": list(each.values)} for each in FIGURE_COLUMNS.values()]
WORDINGS = {
    "triggers": [wording._asdict() for wording in TRIGGERS.values()],
    "conditions": [wording._asdict() for wording in CONDITIONS.values()],
    "actions": [
        wording._asdict() | {"only_for": KEYWORDS.get(action)}
        for action, wording in ACTIONS.items()
    ],
}
CARD_LIMITS = {
    **{name: values[-1] for name, values in VALUES.items() if isinstance(values, range)},
    "name": LONGEST_CARD_NAME,
    "clauses": MOST_CLAUSES,
    "flavor": LONGEST_FLAVOR,
    "notes": LONGEST_NOTES,
    "kinds": MOST_KINDS,
    "cards": MOST_CARDS,
}
# What takes the place of a wrong cell while the others are checked. Any other becomes "0".
STAND_INS = {"name": "Unnamed", "type": "attack", "text": "", "icon": ""}


def check_file(data: bytes, sheet: str | None) -> Json:
    """A file's cards, its table as clean text to open a table with, and what was read."""
    with blame("cannot use that file"):
        try:
            table = read_table(data, sheet)
        except SheetChoiceError as error:
            sheets = list(error.sheets)
        else:
            return {
                "cards": [_shown(row) for row in table.rows],
                "text": table_of(set_from(table.rows), table.rows),
                "sheet": table.sheet,
                "left_out": table.left_out,
            }
    # The console's cure, BOOK.xlsx#Sheet, would not help here.
    names = ", ".join(map(repr, sheets))
    raise RefusedError(f"choose which sheet of that workbook to read: {names}", sheets=sheets)


def shipped() -> list[Json]:
    return [
        {"name": name, "summary": describe_shipped(name), "cards": cards_of(card_set)}
        for name, card_set in shipped_sets().items()
    ]


def check_draft_size(rows: Sequence[object]) -> None:
    if len(rows) > MOST_DRAFT_ROWS:
        raise RefusedError(
            f"the workshop takes at most {MOST_DRAFT_ROWS} rows of cards, and this deck has "
            f'{len(rows):,}; remove some, or play its file with "From a file…" in a free game'
        )


def check_draft(rows: Sequence[Mapping[str, Any]]) -> Json:
    """Each card that can be drawn, and each cell that is wrong."""
    shown: list[Json | None] = []
    problems: list[Json] = []
    sound: list[CardRow] = []
    spellings = set()
    for place, typed in enumerate(rows):
        row, faults = _read(typed)
        if not faults and spelling_of(row.card.id) in spellings:
            faults = {"name": f"there is already a card called {row.card.label}"}
        problems += [_problem(why, place, column) for column, why in faults.items()]
        shown.append(None if faults else _shown(row))
        if not faults:
            spellings.add(spelling_of(row.card.id))
            sound.append(row)
    text = None
    if not problems:
        try:
            text = table_of(set_from(sound), sound)
        except ValueError as error:
            problems.append(_problem(str(error)))
    return {"cards": shown, "problems": problems, "text": text}


def _shown(row: CardRow) -> Json:
    """A row as the page shows it. It includes the notes, since only their author gets it back."""
    card = shown_card(row.card, [row.copies, row.copies], row.flavor, row.icon)
    return card | {"notes": row.notes} if row.notes else card


def _read(row: Mapping[str, Any]) -> tuple[CardRow, dict[str, str]]:
    """A card's row, and what is wrong by column. Each wrong cell is set aside in turn."""
    typed = {column: _cell(column, row.get(column)) for column in COLUMNS}
    if typed["text"]:  # A card that we sent out has both, and its text already says its figures.
        typed |= dict.fromkeys(FIGURE_COLUMNS, "")
    # In a file, a blank cell means a classic card's own figure. In the workshop it means 0.
    cells = dict.fromkeys(("copies", *FIGURE_COLUMNS), "0")
    cells |= {column: cell for column, cell in typed.items() if cell}
    faults: dict[str, str] = {}
    while True:
        try:
            return read_row(0, cells), faults
        except FieldError as error:
            if error.field in faults:
                raise
            faults[error.field] = error.problem
            cells[error.field] = STAND_INS.get(error.field, "0")


def _cell(column: str, value: object) -> str:
    """A form's value as a table's cell, escaped so that a leading apostrophe is not lost."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    cell = "" if value is None else str(value).strip()
    if column in LONG_COLUMNS:
        return as_cell(cell)
    return (name_cell(cell) if column == "name" else cell)[:LONGEST_CELL]


def _problem(why: str, row: int | None = None, column: str | None = None) -> Json:
    return {"row": row, "column": column, "message": why}
