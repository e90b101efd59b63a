"""The balance report's plots."""

from collections.abc import Iterator, Sequence

from matplotlib.figure import Figure

from littlegames.lab.reports.plots import FAINT, TYPE_COLOURS, Plot, interval_plot
from littlegames.lab.statistics.figures import Figures

from .figures import FAIR_POINTS
from .showing import ranked, tell_change


def plots_of(figures: Figures) -> Iterator[Plot]:
    cards = ranked(figures)
    names, colours = [card["name"] for card in cards], [TYPE_COLOURS[c["type"]] for c in cards]
    caption = (
        f"What a copy of each card is worth; the band reaches {FAIR_POINTS} points from average"
    )
    yield caption, _values(names, cards, colours)
    for trial in figures["trials"].values():
        tried = sorted(trial["tried"], key=lambda change: -change["value"])
        name = figures["cards"][trial["card"]]["name"]
        caption = f"{name} after each one-step change, roughly measured"
        yield caption, _values([tell_change(change) for change in tried], tried)


def _values(
    labels: Sequence[str], measured: Sequence[Figures], colours: Sequence[str] = ()
) -> Figure:
    values, intervals = ([each[key] for each in measured] for key in ("value", "value_ci95"))
    figure, axes = interval_plot(labels, values, intervals, colours)
    axes.axvspan(-FAIR_POINTS, FAIR_POINTS, color=FAINT, alpha=0.2, linewidth=0, zorder=0)
    axes.axvline(0, color=FAINT, linewidth=1, zorder=0)
    axes.set_xlabel("points of score")
    return figure
