"""Figures as one HTML page that needs no other file."""

import base64
import io
import warnings
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import Any

from matplotlib import rc_context
from matplotlib.figure import Figure

from littlegames.lab.statistics.figures import Run
from littlegames.support.streams import printable

from .plots import Plot, plots_of
from .tables import Page, Table, page_of

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem;
       color: #222; background: #fff }
img { width: 100% } figure { margin: 2rem 0 } figcaption { font-weight: 600 }
div { overflow-x: auto } table { border-collapse: collapse; margin: 1rem 0; min-width: 50% }
th, td { padding: .2rem .8rem; text-align: right; border-bottom: 1px solid #ddd;
         font-variant-numeric: tabular-nums }
tr > :first-child { text-align: left } pre { white-space: pre-wrap }
"""
PLOT_STYLE: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,  # A name between dollar signs is no formula.
    "svg.fonttype": "none",
}


def html_of(runs: Sequence[Run], swept: str | None) -> str:
    return html_page(page_of(runs, swept), plots_of(runs, swept))


def html_page(page: Page, plots: Iterator[Plot]) -> str:
    """`plots` must make its figures as it is read, so that they take the report's style."""
    with rc_context(PLOT_STYLE):
        pictures = [_plot(caption, figure) for caption, figure in plots]
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"{_tags('title', [page.title])}<style>{STYLE}</style><main>",
        _tags("h1", [page.title]),
        _tags("p", page.lines),
        *pictures,
        *map(_table, page.tables),
        _tags("p", page.notes),
        _tags("pre", page.commands),
        "</main></html>\n",
    ]
    return "\n".join(parts)


def _tags(tag: str, texts: Iterable[str]) -> str:
    return "".join(f"<{tag}>{escape(printable(text))}</{tag}>" for text in texts)


def _table(table: Table) -> str:
    rows = "".join(f"<tr>{_tags('td', row)}</tr>" for row in table.rows)
    return f"<div><table><tr>{_tags('th', table.header)}</tr>{rows}</table></div>"


def _plot(caption: str, figure: Figure) -> str:
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        source = _data_address(figure, "png", "image/png")
        if any("missing from" in str(warning.message) for warning in heard):
            # Matplotlib's font lacks a letter, so leave the lettering to the browser.
            source = _data_address(figure, "svg", "image/svg+xml")
    picture = f'<img alt="{escape(printable(caption))}" src="{source}">'
    return f"<figure>{_tags('figcaption', [caption])}{picture}</figure>"


def _data_address(figure: Figure, file_format: str, media_type: str) -> str:
    figure.savefig(image := io.BytesIO(), format=file_format, dpi=160)
    return f"data:{media_type};base64,{base64.b64encode(image.getvalue()).decode()}"
