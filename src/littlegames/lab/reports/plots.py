"""Plots for the HTML reports. Importing Matplotlib takes as long as a short run, so do it late."""

import base64
import io
import warnings
from collections.abc import Iterator, Sequence
from math import ceil
from typing import Any

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from littlegames.lab.statistics.intervals import Interval, quantile
from littlegames.lab.statistics.summary import Run, Summary, summary_of
from littlegames.support.names import isolated

from .page import Section
from .simulation import CARD_COLUMNS, cards_played_in, label_of, sides_of

TYPE_COLOURS = {"attack": "#c4443a", "block": "#2f6db3", "throw": "#2e8557"}
INK, FAINT = "#44406b", "#b3afc4"
MOST_BARS, MOST_CURVES, MOST_TICKS = 80, 10, 16
STYLE: Any = {
    "axes.spines.top": False,
    "axes.spines.right": False,
    "text.parse_math": False,  # A name between dollar signs is no formula.
    "svg.fonttype": "none",  # Text stays text, since the browser's fonts cover more scripts.
}

Plot = tuple[str, Figure]  # with its caption


def drawn(plots: Iterator[Plot]) -> list[Section]:
    """Render each plot as a section. `plots` must be lazy, so that STYLE applies to its figures."""
    sections = []
    with rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        for caption, figure in plots:
            image = io.BytesIO()
            figure.savefig(image, format="svg")
            address = f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
            sections.append(Section(caption, picture=address))
    return sections


def plots_of(runs: Sequence[Run], swept: str | None) -> Iterator[Plot]:
    every = [summary_of(*run) for run in runs]
    if swept:
        yield from _sweeps(every, swept)
    else:
        yield "How games end, with 95% intervals", _results(every[0])
    lasted = [run for run in runs if run.tally.lengths]
    if lasted:
        some = lasted[:: ceil(len(lasted) / MOST_CURVES)]  # evenly spaced, and few enough to read
        yield "How long games last (the longest 0.5% are left out)", _lengths(some, swept)
    if "cards" in every[0] and not swept:
        for who, cards in cards_played_in(runs[0]):
            caption = f"Cards of {isolated(who)}, on the turn that each is played (not its worth)"
            yield caption, _cards(cards)


def interval_plot(
    labels: Sequence[str],
    values: Sequence[float],
    intervals: Sequence[Interval],
    colours: Sequence[str] = (),
) -> tuple[Figure, Axes]:
    """A row for each label, first at the top, with a dot on the line of its interval."""
    figure = Figure((9, 0.9 + 0.3 * len(labels)), layout="constrained")
    axes, rows, colours = figure.subplots(), range(len(labels)), colours or [INK] * len(labels)
    axes.hlines(rows, *_ends(intervals), colors=colours, linewidth=2)
    axes.scatter(values, rows, color=colours, zorder=3)
    axes.set_yticks(rows, labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.grid(axis="y", color="#eeeeee")
    axes.set_axisbelow(True)
    return figure, axes


def _ends(intervals: Sequence[Interval]) -> tuple[list[float], list[float]]:
    """The low ends and the high ends. Matplotlib skips those that are missing."""
    known = [interval or [np.nan, np.nan] for interval in intervals]
    return [low for low, _ in known], [high for _, high in known]


def _results(summary: Summary) -> Figure:
    (first, second), (first_wins, second_wins) = sides_of(summary), summary["wins"]
    counts = [first_wins, summary["draws"], second_wins]
    intervals = [summary["wins_ci95"][0], summary["draws_ci95"], summary["wins_ci95"][1]]
    shares = [count / summary["games"] for count in counts]
    figure, axes = interval_plot([f"{first} wins", "draws", f"{second} wins"], shares, intervals)
    axes.barh(range(len(shares)), shares, 0.6, color=FAINT, zorder=1)
    axes.set_xlim(left=0)
    axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure


def _sweeps(every: Sequence[Summary], swept: str) -> Iterator[Plot]:
    every = sorted(every, key=lambda summary: summary["rules"][swept])
    settings = [summary["rules"][swept] for summary in every]

    def trend(values: Sequence[float | None], interval_key: str) -> tuple[Figure, Axes]:
        """The axis fits the figures, so that a small effect can be seen."""
        figure = Figure((9, 3), layout="constrained")
        axes = figure.subplots()
        axes.plot(settings, np.array(values, float), "o-", color=INK, linewidth=1, markersize=4)
        axes.vlines(settings, *_ends([each[interval_key] for each in every]), color=INK, lw=2)
        if len(settings) <= MOST_TICKS:
            axes.set_xticks(settings, [str(setting).lower() for setting in settings])
        axes.set_xlabel(swept)
        return figure, axes

    figure, axes = trend([each["score"] for each in every], "score_ci95")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    low, high = axes.get_ylim()
    if low < 0.5 < high:
        axes.axhline(0.5, color=FAINT, linewidth=1, zorder=0)
    yield f"What {sides_of(every[0])[0]} scores, with 95% intervals", figure
    figure, axes = trend([each["draws"] / each["games"] for each in every], "draws_ci95")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    yield "Games drawn", figure
    figure, _ = trend([each["mean_turns"] for each in every], "mean_turns_ci95")
    yield "Average length in turns", figure


def _lengths(runs: Sequence[Run], swept: str | None) -> Figure:
    figure = Figure((9, 3.4), layout="constrained")
    axes = figure.subplots()
    last = max(quantile(run.tally.lengths, 0.995) or 1 for run in runs)
    # A Silly game's parity tells who won, so bars of an odd width would zigzag.
    width = 1 if last <= MOST_BARS else 2 * ceil(last / (2 * MOST_BARS))
    edges = np.arange(0.5, last + width + 0.5, width)
    for place, run in enumerate(runs):
        lengths = run.tally.lengths
        games, _ = np.histogram(list(lengths), edges, weights=list(lengths.values()))
        shares, label = games / lengths.total(), label_of(run, swept)
        axes.stairs(
            shares, edges, fill=not swept, color=f"C{place}" if swept else INK, label=label, lw=2
        )
    axes.set(xlabel="turns", ylabel="share of games")
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    if swept:
        axes.legend(frameon=False)
    return figure


def _cards(cards: Sequence[Summary]) -> Figure:
    figure = Figure((9, 0.9 + 0.25 * len(cards)), layout="constrained")
    rows, colours = range(len(cards)), [TYPE_COLOURS[card["type"]] for card in cards]
    panels = figure.subplots(1, len(CARD_COLUMNS), sharey=True)
    for axes, (key, title) in zip(panels, CARD_COLUMNS.items(), strict=True):
        axes.barh(rows, [card[key] for card in cards], color=colours)
        axes.set_yticks(rows, [card["name"] for card in cards])
        axes.set(xlabel=title, ylim=(len(cards) - 0.4, -0.6))
        if key != "life_swing":
            axes.xaxis.set_major_formatter(PercentFormatter(1))
    return figure
