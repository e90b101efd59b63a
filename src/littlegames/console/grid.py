"""The coach's grid, as lines of styled text.

A card's name and chance have a line of their own above its cells, so that the cells seldom wrap.
"""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len

from littlegames.bots.coach.cells import Cell
from littlegames.bots.coach.grid import MOST_ROWS, Column, Grid, Row

from .drawing import COLOURS, GAP, Line, paragraph, wrap

TABLE_WIDTH = 60  # A narrower screen gets a list instead of a table.
EMPTY_COLUMN = 14  # the width for a type that they cannot play
WIDEST_COLUMN = 32
KINDS = {"ending": "bold reverse", "life": "bold", "other": ""}
TONES = {"good": "green", "bad": "red", "": ""}

Stack = list[tuple[str, str]]  # the texts of one cell from top to bottom, each with its style


def forms_of(grid: Grid, width: int) -> Iterator[list[Line]]:
    """The grid in ever less room: with fewer rows, and at last without its cells."""
    for most in range(MOST_ROWS, 0, -1):
        yield draw_grid(grid, width, most)
    yield paragraph(f"{grid.sentence} {grid.in_brief()}".strip(), width)


def draw_grid(grid: Grid, width: int, most: int = MOST_ROWS) -> list[Line]:
    """The sentence, up to `most` rows, and the notes."""
    lines = paragraph(grid.sentence, width, "bold yellow") if grid.sentence else []
    lay_out = _table if width >= TABLE_WIDTH else _list
    lines += lay_out(grid, grid.shown(most), width)
    if notes := grid.notes(most):
        lines += paragraph(" ".join(notes), width, "dim")
    return lines


def _table(grid: Grid, rows: Sequence[Row], width: int) -> list[Line]:
    widths = _widths_of(grid.columns, width)
    lines = _side_by_side([_head(column) for column in grid.columns], widths)
    for row in rows:
        lines += _row_head(row, grid.exact, width)
        lines += _side_by_side([_stack(cell) for cell in row.cells], widths)
    return lines


def _widths_of(columns: Sequence[Column], width: int) -> list[int]:
    """Each column's width. One for a type that they cannot play is narrow, to leave room."""
    possible = sum(column.possible for column in columns)
    room = width - len(GAP) * len(columns) - EMPTY_COLUMN * (len(columns) - possible)
    each = min(room // possible, WIDEST_COLUMN)
    return [each if column.possible else EMPTY_COLUMN for column in columns]


def _head(column: Column) -> Stack:
    return [(column.title, "bold" if column.possible else "dim"), (column.held, "")]


def _row_head(row: Row, exact: bool, width: int) -> list[Line]:
    """A line such as "Jab (play it 3 times in 10) ........ 61% to win"."""
    name, style = row.card.label, f"bold {COLOURS[row.card.type]}"
    advice = f" ({'; '.join(row.advice)})" if row.advice else ""
    chance = f"{'exactly ' if exact else ''}{row.chance} to win"
    dots = width - cell_len(f"{name}{advice}  {chance}")
    if dots < 1:
        return paragraph(f"{name}{advice}: {chance}", width, style)
    return [[(name, style), (advice, "cyan"), (f" {'.' * dots} ", "dim"), (chance, "bold")]]


def _stack(cell: Cell) -> Stack:
    return [(line.text, f"{KINDS[line.kind]} {TONES[line.tone]}".strip()) for line in cell.lines]


def _side_by_side(stacks: Sequence[Stack], widths: Sequence[int]) -> list[Line]:
    columns = [
        [(piece, style) for text, style in stack if text for piece in wrap(text, width)]
        for stack, width in zip(stacks, widths, strict=True)
    ]
    lines = []
    for pieces in zip_longest(*columns, fillvalue=("", "")):
        line: Line = []
        for (text, style), width in zip(pieces, widths, strict=True):
            line += [(GAP, ""), (text, style), (" " * (width - cell_len(text)), "")]
        lines.append(line)
    return lines


def _list(grid: Grid, rows: Sequence[Row], width: int) -> list[Line]:
    lines = []
    for column in grid.columns:
        if column.type:
            title = f"Their {column.type}s" if column.possible else column.title
            lines += paragraph(f"{title}: {column.held}.", width, "dim")
    for row in rows:
        lines += _row_head(row, grid.exact, width)
        for told in grid.tell_cells(row):
            lines += paragraph(told, width, indent=2)
    return lines
