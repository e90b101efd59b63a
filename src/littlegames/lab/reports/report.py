"""A simulation as one HTML page that needs no other file."""

import base64
import io
from collections.abc import Iterable, Sequence
from html import escape

from matplotlib import rc_context
from matplotlib.figure import Figure

from littlegames.lab.statistics.figures import Run
from littlegames.text.streams import printable

from .plots import plots_of
from .tables import Table, page_of

STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; max-width: 56rem; margin: 2rem auto; padding: 0 1rem;
       color: #222; background: #fff }
img { width: 100% } figure { margin: 2rem 0 } figcaption { font-weight: 600 }
div { overflow-x: auto } table { border-collapse: collapse; margin: 1rem 0; min-width: 50% }
th, td { padding: .2rem .8rem; text-align: right; border-bottom: 1px solid #ddd;
         font-variant-numeric: tabular-nums }
tr > :first-child { text-align: left } pre { white-space: pre-wrap }
"""


def html_of(runs: Sequence[Run], swept: str | None) -> str:
    page = page_of(runs, swept)
    with rc_context(
        {"axes.spines.top": False, "axes.spines.right": False, "text.parse_math": False}
    ):
        plots = [_plot(caption, figure) for caption, figure in plots_of(runs, swept)]
    parts = [
        '<!doctype html><html lang="en"><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f"{_tags('title', [page.title])}<style>{STYLE}</style><main>",
        _tags("h1", [page.title]),
        _tags("p", page.lines),
        *plots,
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
    figure.savefig(image := io.BytesIO(), format="png", dpi=160)
    source = "data:image/png;base64," + base64.b64encode(image.getvalue()).decode()
    picture = f'<img alt="{escape(caption)}" src="{source}">'
    return f"<figure>{_tags('figcaption', [caption])}{picture}</figure>"
