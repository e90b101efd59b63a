"""One row of a card table: from its cells to a card, and back."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from littlegames.mindreader import Card
from littlegames.mindreader.card_set import MOST_COPIES, check_card
from littlegames.mindreader.cards import (
    FIGURE_COLUMNS,
    LONGEST_CARD_NAME,
    TYPES,
    Figures,
    find_card,
    make_card,
    read_text,
)
from littlegames.mindreader.cards.clauses import RETURNS
from littlegames.mindreader.cards.figures import SWITCH
from littlegames.mindreader.cards.text import phrases_of
from littlegames.support.cells import as_cell, from_cell
from littlegames.support.errors import FieldError, blame
from littlegames.support.names import check_name, isolated

from .card_fields import check_flavor, check_icon, entry_of, tell_values
from .sheets import COMMENT, FAILED_FORMULA, UNCALCULATED

VALUES: dict[str, Sequence[Any]] = {"type": TYPES, "copies": range(MOST_COPIES + 1)}
VALUES |= {name: column.values for name, column in FIGURE_COLUMNS.items()}
# These may hold any text, even what looks like a spreadsheet's error.
FREE_COLUMNS = ("flavor", "notes")
USUAL_COPIES = 3
LONGEST_NOTES = 2_000
# A spreadsheet exports TRUE and FALSE in its own language.
YES = {"yes", "y", "true", "x", "1", "\u2713", "\u2714", "wahr", "vrai", "verdadero", "vero"}
NO = {"no", "n", "false", "none", "0", "falsch", "faux", "falso"}
NUMBER = re.compile(r"\+?[0-9]{1,9}(\.[0-9]*|,[0-9]{1,2})?(e[+-]?0?[0-9])?")


class CardRow(NamedTuple):
    card: Card
    copies: int
    flavor: str = ""
    notes: str = ""  # Notes are private to the designer, so no `CardSet` holds them.
    icon: str = ""


def is_unused(cells: Mapping[str, str]) -> bool:
    """Whether a row holds nothing but, say, unticked boxes."""
    return "name" not in cells and all(_word(cell) in NO for cell in cells.values())


def is_card(cells: Mapping[str, str]) -> bool:
    """Whether a row from outside the table would be a card in it."""
    try:
        read_row(0, cells)
    except ValueError:
        return False
    return True


def read_row(number: int, cells: Mapping[str, str]) -> CardRow:
    """Turn a row's cells into a card. Raises `ValueError`, naming the cell at fault."""
    values: dict[str, Any] = {}
    for column, cell in cells.items():
        with blame(f"row {number}, column {column}", column):
            values[column] = _value(column, cell)
    if "name" not in values:
        raise _bad_cell(number, "name", "the card has no name")
    given = {key: values[key] for key in FIGURE_COLUMNS if key in values}
    classic = find_card(values["name"])
    if classic and values.get("type", classic.type) == classic.type:
        name, card_type, figures = classic.name, classic.type, classic.figures._replace(**given)
    elif "type" in values:
        name, card_type, figures = values["name"], values["type"], Figures(**given)
    else:
        raise _bad_cell(
            number,
            "type",
            f"{isolated(repr(values['name']))} is not a classic card, so it needs a type: "
            "attack, block or throw",
        )
    with blame(f"row {number}, column text", "text"):
        card = make_card(name, card_type, figures, clauses=values.get("text", ()))
    with blame(f"row {number}, column name", "name"):
        check_card(card)
    if classic and card == classic:
        card = classic  # Use the classic card's own object, which is quicker to compare.
    extras = {column: values[column] for column in ("icon", *FREE_COLUMNS) if column in values}
    return CardRow(card, values.get("copies", USUAL_COPIES), **extras)


def cells_of(row: CardRow, *, prefer_text: bool = False) -> list[str | int]:
    """The cells, in the order of `COLUMNS`. Raises `ValueError` for a card with its own code.

    What the card does is said by its figures or by its text, and never by both.
    """
    card = row.card
    classic = find_card(card.name)
    # A row that names a classic card starts with that card's figures, and its text adds to them. So
    # a classic card is written as text only if it must be, and its figures are then cleared.
    as_text = not card.fits_columns or (prefer_text and not classic)
    entry = entry_of(card, as_text=as_text)
    cells: list[str | int] = [name_cell(card.name), card.type, row.copies]
    for key in FIGURE_COLUMNS:
        if entry.get(key):
            cells.append("yes" if entry[key] is True else entry[key])
        # A blank cell would mean the classic figure.
        elif classic and getattr(classic.figures, key):
            cells.append(0 if isinstance(VALUES[key], range) else "no")
        else:
            cells.append("")
    text = _text_to_edit(card) if as_text else ""
    return [*cells, as_cell(text), row.icon, as_cell(row.flavor), as_cell(row.notes)]


def _text_to_edit(card: Card) -> str:
    """A card's text as a designer would type it, without the "returns" that every block has."""
    stated = [clause for clause in card.clauses if (card.type, clause) != ("block", RETURNS)]
    return "; ".join(phrases_of(card.type, stated))


def name_cell(name: str) -> str:
    """A name as a cell. An apostrophe keeps it from being read as a comment or a formula."""
    return f"'{name}" if _reads_as_comment(name) else as_cell(name)


def _reads_as_comment(name: str) -> bool:
    return bool(COMMENT.match(name.lstrip("'")))


def _bad_cell(number: int, column: str, problem: str) -> FieldError:
    return FieldError(f"row {number}, column {column}: {problem}", column, problem)


def _value(column: str, cell: str) -> object:
    if cell == UNCALCULATED:
        raise ValueError(
            "its formula has not been calculated; open the file in a spreadsheet, and save it"
        )
    if column not in FREE_COLUMNS and FAILED_FORMULA.fullmatch(cell):
        raise ValueError(f"{cell} is a spreadsheet's error; mend or recalculate it, and save again")
    if column == "name":
        name = cell.removeprefix("'") if _reads_as_comment(cell) else from_cell(cell)
        return check_name(unicodedata.normalize("NFC", name), LONGEST_CARD_NAME)
    if column == "text":
        return read_text(from_cell(cell))
    if column == "icon":
        return check_icon(cell)
    if column == "flavor":
        return check_flavor(from_cell(cell))
    if column == "notes":
        if len(notes := from_cell(cell)) > LONGEST_NOTES:
            raise ValueError(f"notes have at most {LONGEST_NOTES:,} characters")
        return notes
    word = _word(cell)
    values = VALUES[column]
    if word in NO and not values[0]:
        return values[0]
    if values == SWITCH:
        if word in YES:
            return True
        wanted = "yes or no"
    else:
        value = int(word) if word.isdecimal() else word.removesuffix("s")
        if value in values:
            return value
        wanted = tell_values([*values, "none"] if values[0] is None else values)
    raise ValueError(f"it must be {wanted}, not {cell[:30]!r}")


def _word(cell: str) -> str:
    """One spelling for each value: "2" for 2.0, and "true" for TRUE."""
    word = unicodedata.normalize("NFKC", cell).casefold().strip("' \ufe0f")
    if NUMBER.fullmatch(word) and (number := float(word.replace(",", "."))).is_integer():
        return str(int(number))
    return word
