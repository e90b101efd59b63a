"""What a report is made of, and its three forms: the terminal, HTML and CSV."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from jinja2 import Environment, PackageLoader, StrictUndefined
from rich import box
from rich.table import Table

from littlegames.console.screen import Output
from littlegames.support.cells import as_cell, csv_text, marked_for_excel
from littlegames.support.names import isolated
from littlegames.support.streams import printable

Row = Mapping[str, object]  # of a CSV file, by column
SCORING = (
    "A score is the share of games won, with a draw counting half.\n"
    "Brackets hold the range in which the true figure very likely lies (95% sure)."
)


class Cell(NamedTuple):
    """A cell that is more than text in HTML: a link, a bar, or a tint with its hint."""

    text: str = ""
    hint: str = ""  # shown on pointing at it
    link: str = ""  # a section's anchor
    tint: float | None = None  # a score, which colours it
    bar: tuple[float, float, float] | None = None  # a score between the ends of its interval


class Grid(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str | Cell]]
    style: str = ""  # a class in page.html


class Section(NamedTuple):
    heading: str = ""
    text: str = ""
    grid: Grid | None = None
    picture: str = ""  # a data: URL
    # Pairs of a sentence and the command or message that follows it.
    commands: Sequence[tuple[str, str | None]] = ()
    anchor: str = ""


class Page(NamedTuple):
    title: str
    lines: Sequence[str]
    sections: Sequence[Section]


def percent(share: float | None, interval: Sequence[float] | None = None) -> str:
    if share is None:
        return "-"
    places = 2 if 0 < share < 0.01 else 1
    if not interval:
        return f"{share:.{places}%}"
    low, high = (100 * end for end in interval)
    if high - low <= 1:  # A narrow interval gets one more decimal place.
        places += 1
    return bracketed(100 * share, low, high, places, "%")


def bracketed(value: float, low: float, high: float, places: int, unit: str = "") -> str:
    """Text such as "50.1 [49.8-50.4]", with enough decimal places for the two ends to differ."""
    while low < high and round(low, places) == round(high, places):
        places += 1
    return f"{value:.{places}f}{unit} [{low:.{places}f}-{high:.{places}f}]"


def tell_games(games: int) -> str:
    return "1 game" if games == 1 else f"{games:,} games"


def tell_rules(rules: Mapping[str, object]) -> str:
    return "Rules: " + " ".join(f"{key}={value}".lower() for key, value in rules.items())


def terminal() -> Output:
    return Output(markup=False, emoji=False, highlight=False)


def show(page: Page) -> None:
    """Print a page's tables, notes and commands."""
    out = terminal()
    out.print(printable(page.title), style="bold")
    out.print(printable("\n".join(page.lines)))
    for section in page.sections:
        out.print()
        if section.text:
            out.print(printable(section.text), style="dim")
        if section.grid:
            out.print(rich_table(section.grid))
        for lines in section.commands:  # Commands are never wrapped, so that they can be copied.
            out.print(printable("\n".join(filter(None, lines))), soft_wrap=True)


def rich_table(grid: Grid) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0, 0, 1))
    for place, name in enumerate(grid.header):
        table.add_column(printable(name), justify="right" if place else "left", overflow="fold")
    for row in grid.rows:
        texts = (cell if isinstance(cell, str) else cell.text for cell in row)
        table.add_row(*(isolated(printable(text)) for text in texts))
    return table


def html_of(page: Page, plots: Iterable[Section] = ()) -> str:
    """One page that needs no other file."""
    templates = Environment(
        loader=PackageLoader(__package__, "."),
        autoescape=True,
        finalize=lambda value: printable(str(value)),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    sections = [*plots, *page.sections]
    return templates.get_template("page.html").render(
        page=page, sections=sections, isolated=isolated
    )


def csv_of(rows: Iterable[Row]) -> str:
    """The first row's keys are the header. Text never becomes a formula, and None is blank."""
    lines: list[Sequence[object]] = []
    for row in rows:
        if not lines:
            lines.append(list(row))
        lines.append([as_cell(printable(c)) if isinstance(c, str) else c for c in row.values()])
    return marked_for_excel(csv_text(lines))
