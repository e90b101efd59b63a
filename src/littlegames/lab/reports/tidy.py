"""Figures as tidy CSV: a column for each variable, and a row for each observation."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence

from littlegames.lab.statistics.figures import Figures, Run, figures_of
from littlegames.lab.statistics.intervals import Interval
from littlegames.support.cells import as_cell
from littlegames.support.streams import printable

Row = Mapping[str, object]
CARD_FIGURES = ("played", "won", "play_share", "win_rate", "life_swing")


def csv_of(rows: Iterable[Row]) -> str:
    """The first row's keys are the header. Text never becomes a formula, and None is blank."""
    table = io.StringIO()
    plain = csv.writer(table, lineterminator="\n")
    quoted = csv.writer(table, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for number, row in enumerate(rows):
        if number == 0:
            plain.writerow(row)
        cells = [as_cell(printable(c)) if isinstance(c, str) else c for c in row.values()]
        # Where spreadsheets split at semicolons, the rest of a name could start a formula.
        (quoted if any(";" in str(cell) for cell in cells) else plain).writerow(cells)
    text = table.getvalue()
    return text if text.isascii() else f"\ufeff{text}"  # Excel needs the mark to see UTF-8.


def rows_of(runs: Sequence[Run]) -> Iterator[Row]:
    """A row for each figure of each run, and for each figure of each card."""
    for run in runs:
        figures = figures_of(*run)
        about = dict(zip(("player_a", "player_b"), figures["players"], strict=True))
        about |= zip(("set_a", "set_b"), figures.get("sets", ()), strict=False)
        about |= figures["rules"] | {"seed": figures["seed"], "games": figures["games"]}
        for name, value, interval in _game_figures(figures):
            yield about | _observation(None, name, value, interval)
        for card in figures.get("cards", {}).values():
            for name in CARD_FIGURES:
                yield about | _observation(card["name"], name, card[name], None)


def _observation(
    card: str | None, name: str, value: float | None, interval: Interval
) -> dict[str, object]:
    low, high = interval or (None, None)
    return {"card": card, "figure": name, "value": value, "ci95_low": low, "ci95_high": high}


def _game_figures(figures: Figures) -> Iterator[tuple[str, float | None, Interval]]:
    games = figures["games"]
    yield "score", figures["score"], figures["score_ci95"]
    for side, wins, interval in zip("ab", figures["wins"], figures["wins_ci95"], strict=True):
        yield f"wins_{side}", wins / games, interval
    yield "draws", figures["draws"] / games, figures["draws_ci95"]
    for name, ending in figures["endings"].items():
        yield f"ends_{name.replace('-', '_')}", ending["share"], ending["ci95"]
    if short := figures.get("short_draws"):
        yield "short_draws", short["share"], short["ci95"]
    yield "mean_turns", figures["mean_turns"], figures["mean_turns_ci95"]
    for name, quantile in figures["quantiles"].items():
        yield f"{name}_turns", quantile["turns"], quantile["ci95"]
    for name in ("shortest", "longest"):
        yield f"{name}_turns", figures[name], None
